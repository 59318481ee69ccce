package inspector_test

import (
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

type prompt struct{ Text string }

func (g *prompt) Update(r *retake.Run)        { g.Text += r.Typed() }
func (*prompt) Draw(*gfx.Canvas, retake.View) {}

func TestThePageTypesIntoAGameThatAsks(t *testing.T) {
	testenv.Heavy(t)
	game := retake.Spec{Name: "prompt", Width: 32, Height: 32, New: func(*retake.Run) retake.Game { return &prompt{} }}
	p := openTab(t, inspect(t, game))
	p.Click(`#tree [data-key="1"] .name`)
	p.Until("the game to run", func() bool { return p.Read("#tick") != "0" && p.Read("#state") == "Playing" })
	p.Type(`p, "Q".`) // of which four are shortcuts at other times
	p.Expect(`[name="text"]`, `p, "Q".`)
	p.Expect("#state", "Playing")
}
