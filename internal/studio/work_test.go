//go:build !release

package studio

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
)

// interrupted stops a long call at its third report, and returns that.
func interrupted[In, Out any](t *testing.T, do func(context.Context, In, func(Out)) (Out, error), in In) Out {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reports := 0
	out, err := do(ctx, in, func(Out) {
		if reports++; reports == 3 {
			cancel()
		}
	})
	if err == nil {
		t.Fatal("the call went on to its end")
	}
	return out
}

func TestSearchesThatGaveWayEndAsTheCommandLinesDo(t *testing.T) {
	s := start(t)
	source, err := capture.Open(ebb.Spec(), capture.Config{Options: map[string]string{"match": s.folder.path(duel.Name)}})
	must(t, err)
	all, err := capture.Search(t.Context(), source.WithSeed(1), capture.SearchOptions{SimOptions: capture.SimOptions{Runs: mostRuns}, Top: mostRuns})
	must(t, err)

	chances, err := s.odds(t.Context(), oddsRequest{seen(s), interrupted(t, s.odds, oddsRequest{ref: seen(s)})}, func(odds) {})
	must(t, err)
	wins := slices.DeleteFunc(slices.Clone(all), func(o capture.Outcome) bool { return !strings.Contains(string(o.Result), `"winner":0`) })
	if chances.Runs != mostRuns || chances.Sides[0].Wins != len(wins) || chances.Sides[1].Wins != mostRuns-len(wins) {
		t.Errorf("the odds are %+v; the first wins %d", chances, len(wins))
	}

	found, err := s.fights(t.Context(), fightsRequest{ref: seen(s), SoFar: interrupted(t, s.fights, fightsRequest{ref: seen(s)})}, func(fights) {})
	must(t, err)
	best := slices.DeleteFunc(all, func(o capture.Outcome) bool { return o.Seed > uint64(found.Total) })[:shownFights]
	if !slices.EqualFunc(found.Best, best, func(c candidate, o capture.Outcome) bool { return c.Seed == o.Seed }) {
		t.Errorf("the best are %+v; want %+v", found.Best, best)
	}
}

func TestAShowHasCandidatesAndPreviewsItsStart(t *testing.T) {
	s := start(t)
	must(t, s.folder.write(duel.Name, "format = 'knockout'\n"+shortDuel+"[[fighter]]\nweapon = 'bow'\nhp = 2\n"))
	found, err := s.fights(t.Context(), fightsRequest{ref: seen(s)}, func(fights) {})
	if must(t, err); len(found.Best) != shownFights {
		t.Fatalf("found %+v", found)
	}
	for _, c := range found.Best {
		var standing []int
		for _, l := range c.Chart {
			if l.Shares[len(l.Shares)-1] > 0 {
				standing = append(standing, l.Side)
			}
		}
		if c.Fights != 2 || len(c.Chart) != 2 || !reflect.DeepEqual(standing, []int{c.Winner}) {
			t.Errorf("seed %d has %d fights and winner %d, and its chart leaves %v", c.Seed, c.Fights, c.Winner, standing)
		}
	}

	request := previewRequest{ref: seen(s)}
	interrupted(t, s.preview, request)
	if left, _ := os.ReadDir(s.folder.path(scratchFolder)); len(left) > 0 {
		t.Errorf("a cancelled preview leaves %v", left)
	}
	p, err := s.preview(t.Context(), request, func(preview) {})
	if must(t, err); !p.Partial || !strings.Contains(textOf(t, s, stemOf(p.File)+".json"), fmt.Sprint(`"ticks": `, startSeconds*retake.TickRate)) {
		t.Errorf("the preview is %+v", p)
	}
	g, err := s.gameOf(s.read(duel.Name))
	must(t, err)
	if runs, err := capture.Search(t.Context(), g.source, capture.SearchOptions{}); err != nil || runs[0].Ticks > (startSeconds+2)*retake.TickRate {
		t.Errorf("a preview's show goes on past its start: %+v, %v", runs, err)
	}
}
