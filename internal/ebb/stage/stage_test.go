package stage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/engine/glyph"
)

func styled(portrait bool) *Style {
	s := &Style{Portrait: portrait, Channel: &project.Channel{}, Font: (*gfx.Font)(glyph.NewFonts(nil, nil))}
	s.Lay("")
	return s
}

// matchOf has teams of some sizes.
func matchOf(t *testing.T, place *arena.Def, name string, teams ...int) *contest.Match {
	plan, err := project.Parse(strings.Repeat("boomerang,", len(teams)), project.Request{})
	if err != nil {
		t.Fatal(err)
	}
	for i, count := range teams {
		plan.Entries[i].Name, plan.Entries[i].Count = name, count
	}
	return plan.Match(plan.Entries, place)
}

func TestTheArenaIsAboutHalfOfThePicture(t *testing.T) {
	for _, portrait := range []bool{false, true} {
		for _, place := range arena.All() {
			s := New(matchOf(t, place, "A", 1, 1), &theme.All()[0], styled(portrait))
			share, least := s.frame.Size().X*s.frame.Size().Y/(480*270), 0.45
			if place.Half.Y > place.Half.X && !portrait { // it has the whole height
				least = 0.35
			}
			if share < least || within(s.window, s.Arena) != s.window {
				t.Errorf("upright %v: %s takes %.2f of the picture, at %v", portrait, place.Name, share, s.window)
			}
		}
	}
}

func TestPostersShowEveryoneAndKeepTextOffFaces(t *testing.T) {
	used := map[int]bool{}
	for _, teams := range [][]int{{1, 1}, {1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1, 1}, slices.Repeat([]int{1}, 8), slices.Repeat([]int{1}, 80), {1, 100}, {2, 1}, {3, 3}, {50, 50}, {2, 2, 2}, {4, 4, 4, 4, 4, 4}} {
		for _, name := range []string{"Al", "Wolfgang Amadeus the Magnificent, of Salzburg"} {
			for pick := range 6 {
				m, s := matchOf(t, arena.Box(), name, teams...), styled(pick >= 3)
				var boxes []fmath.Rect
				(*glyph.Fonts)(s.Font).Watch(func(_ string, box fmath.Rect) { boxes = append(boxes, box) })
				p := &poster{Style: s, c: gfx.NewCanvas(s.Size.X, s.Size.Y), theme: &theme.All()[0], match: m}
				p.c.SetFont(s.Font)
				if p.draw(uint64(pick)); len(p.faces) != len(m.Entrants) || len(boxes) == 0 {
					t.Errorf("%v, pick %d: %d faces and %d lines", teams, pick, len(p.faces), len(boxes))
				}
				for i, box := range boxes {
					onFace := func(d disc) bool { return within(around(d.at, fmath.Vec{}), box).Min.Sub(d.at).Len() < d.radius }
					if slices.ContainsFunc(p.faces, onFace) || slices.ContainsFunc(boxes[:i], box.Overlaps) || within(box, p.picture()) != box {
						t.Errorf("%v, pick %d, %.2s: line %d, in %v, lies on something", teams, pick, name, i, box)
					}
				}
				for i, l := range posters {
					if l.suits(&m.Match) {
						used[i] = true
					}
				}
			}
		}
	}
	if len(used) != len(posters) || len(used) < 6 {
		t.Errorf("only the layouts %v were tried", used)
	}
}

func TestTextIsCutBetweenCharacters(t *testing.T) {
	style := styled(false)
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
	style := styled(true)
	style.Note = func(note string) { notes = append(notes, note) }
	lines := style.Wrap(strings.Repeat("Wide ", 30), fmath.V(200, 40), 20)
	if last := lines[1]; !strings.HasSuffix(last.Text, "…") || style.Width(last) > 200 || len(notes) != 1 || !strings.Contains(notes[0], fmt.Sprintf("drawn as %q", last.Text)) {
		t.Errorf("the lines are %v, with the notes %q", lines, notes)
	}
}

func TestLargeNumbersStayShort(t *testing.T) {
	for n, want := range map[int]string{0: "0", 9999: "9999", 10_000: "10k", 12_345: "12.3k", -250_999: "-250k", 999_999: "999k", 1_000_000: "1M", 1_259_000: "1.25M"} {
		if got := Short(n); got != want {
			t.Errorf("%d is %s, want %s", n, got, want)
		}
	}
}
