package stage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

func staged(t *testing.T, count int, place *arena.Def, title string, style *Style) *Stage {
	plan, err := project.Parse(strings.Repeat("boomerang,", count), project.Request{Rules: 2})
	if err != nil {
		t.Fatal(err)
	}
	plan.Title = title
	return New(plan.Match(plan.Entries, place), theme.All()[0], style)
}

func TestUprightTextIsLargeAndInsideTheSafeArea(t *testing.T) {
	for _, count := range []int{2, 3, 5, 8, 128} {
		for _, place := range arena.All() {
			s := staged(t, count, place, "A title that is long enough for two lines", &Style{Portrait: true})
			if len(s.title) != 2 || s.title[1].Size < phoneText || s.top < phoneTop+2*phoneText || s.top+panelHeight > 240 {
				t.Errorf("%d in %s: the title is %v, and the panel starts at %v", count, place.Name, s.title, s.top)
			}
			if s.frame.Min.Y < s.top+panelHeight || s.frame.Min.X < wallWidth || s.frame.Max.Y > 480 || s.frame.Size().Y < 240 {
				t.Errorf("%d in %s: the arena is at %v", count, place.Name, s.frame)
			}
			if corner := (&view{Stage: s}).cardCenter().Add(fmath.V(cardWidth/2, cardHeight/2)); !s.Safe().Contains(corner) {
				t.Errorf("%d in %s: the winner's card reaches %v", count, place.Name, corner)
			}
			if r, ok := s.panel().(*ranking); ok && (r.teams[0]().name != Label{"Boomerang", phoneText} || r.pitch*float64(r.rows) > panelHeight+2) {
				t.Errorf("%d in %s: the ranking is %+v, with %v", count, place.Name, r, r.teams[0]().name)
			}
		}
	}
}

func TestTextIsCutBetweenCharacters(t *testing.T) {
	style := &Style{}
	for _, character := range []string{"🇧🇷", "👩🏽‍🚀", "e\u0301\u0323"} {
		for width := 30.0; width < 70; width += 3 {
			cut := style.Fit(strings.Repeat(character, 20), width, 0)
			if rest := strings.ReplaceAll(cut.Text, character, ""); rest != "…" || cut.Text == rest || style.Width(cut) > width {
				t.Errorf("in %v px, %s is cut to %q", width, character, cut.Text)
			}
		}
	}
}

func TestTextThatIsCutGetsANote(t *testing.T) {
	var notes []string
	style := &Style{Portrait: true, Note: func(note string) { notes = append(notes, note) }}
	s := staged(t, 2, arena.Box(), strings.Repeat("Wide ", 30), style)
	if last := s.title[1]; !strings.HasSuffix(last.Text, "…") || style.Width(last) > 270 || len(notes) != 1 || !strings.Contains(notes[0], fmt.Sprintf("drawn as %q", last.Text)) {
		t.Errorf("the title is %v, with the notes %q", s.title, notes)
	}
}

func TestLargeNumbersStayShort(t *testing.T) {
	for n, want := range map[int]string{0: "0", 9999: "9999", 10_000: "10k", 12_345: "12.3k", -250_999: "-250k", 999_999: "999k", 1_000_000: "1M", 1_259_000: "1.25M"} {
		if got := Short(n); got != want {
			t.Errorf("%d is %s, want %s", n, got, want)
		}
	}
}
