package picture

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/gfx"
)

func TestArtIsTurnedToPointOutward(t *testing.T) {
	if got := TipAngle(Emoji("🔨")); math.Abs(math.Sin(got)+0.75) > 0.25 {
		t.Errorf("a hammer's head is taken to lie at %.2f radians, which is not upward", got)
	}
}

func near(a, b gfx.Color) bool {
	return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B)) < 70
}

func TestAFlagFillsItsBallAndGivesItsColour(t *testing.T) {
	blue, yellow := gfx.RGB(0, 90, 190), gfx.RGB(255, 210, 0)
	ukraine := Emoji("🇺🇦")
	s := ukraine.Sprite(40)
	for x := 2; x < 38; x++ { // the waving cloth has been ironed flat
		if above, below := s.At(x, 17), s.At(x, 22); !near(above, blue) || !near(below, yellow) || above.A < 250 {
			t.Fatalf("column %d has %v above %v", x, above, below)
		}
	}
	if !ukraine.Fills() || Emoji("🐸").Fills() || Colors(Emoji("🐸")) != nil || s.At(0, 0).A != 0 {
		t.Error("only a flag is a disc")
	}
	for text, want := range map[string]gfx.Color{"🇧🇷": gfx.RGB(0, 150, 60), "🇯🇵": gfx.RGB(190, 0, 45), "🇬🇷": gfx.RGB(15, 95, 175)} {
		if got := Colors(Emoji(text))[0]; !near(got, want) {
			t.Errorf("%s has the colour %v", text, got)
		}
	}
}
