package gob_test

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/kit/gob"
)

func open(chase func(string) (gob.Controller, error)) (*capture.Source, error) {
	spec := gob.Spec(gob.Options{Controllers: map[string]func(string) (gob.Controller, error){"Chase": chase}})
	return capture.Open(spec, capture.Config{Options: map[string]string{"file": "testdata/chase.cmd"}})
}

func TestAControllersErrorNamesItsPlace(t *testing.T) {
	for want, err := range map[string]error{"too slow": errors.New("too slow"), "its function": nil} {
		_, got := open(func(string) (gob.Controller, error) { return nil, err })
		if got == nil || !strings.HasPrefix(got.Error(), "testdata/chase.cmd:4:23: chase(128): "+want) {
			t.Errorf("got %v", got)
		}
	}
}

func TestAControllerSeesItsGob(t *testing.T) {
	var seen []int
	source, err := open(func(string) (gob.Controller, error) {
		return func(g *gob.Gob) gob.Result {
			g.SetVar(8, g.Var(8)+1)
			seen = []int{int(g.Var(8)), g.Tile(g.Box().Min), g.Tile(image.Pt(0, 192)), g.Rand().Int(1)}
			return gob.Continue
		}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	err = capture.Simulate(t.Context(), source, capture.SimOptions{To: 1}, func(capture.Outcome) error { return nil })
	if err != nil || !slices.Equal(seen, []int{60, 0, 2, 0}) {
		t.Errorf("saw %v, %v", seen, err)
	}
}
