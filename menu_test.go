package retake_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/take"
)

func TestAMenuFollowsKeysAndThePointer(t *testing.T) {
	menu, chosen := retake.Menu{Items: []string{"a", "b", "c"}, Box: fmath.R(0, 0, 16, 12), Focus: 1}, 0
	spec := testgame.Spec(func(_ *testgame.Game, r *retake.Run) { chosen = menu.Update(r) }, nil)
	if err := begin(t, spec).Step(); err == nil || !strings.Contains(err.Error(), "retake.MenuActions") {
		t.Errorf("without its actions: %v", err)
	}
	if spec.Actions = retake.MenuActions(retake.Action{Name: "Menu_Up"}); len(spec.Actions) != 4 {
		t.Errorf("a game's own action is declared twice: %v", spec.Actions)
	}
	run := begin(t, spec)
	for i, step := range []struct {
		action string
		y      float64
		want   string
	}{
		{"pointer", 0, "1 -1"}, // where it lies at first does not count
		{"menu_down", 0, "2 -1"}, {"menu_down", 0, "0 -1"}, {"menu_up", 0, "2 -1"}, {"menu_choose", 0, "2 2"},
		{"menu_click", 0, "0 0"}, {"pointer", 5, "1 -1"}, {"pointer", 14, "1 -1"}, {"menu_click", 0, "1 -1"},
	} {
		if step.action == take.Pointer {
			testgame.Must(t, run.Send(take.Input{Action: take.Pointer, X: new(0.0), Y: &step.y}))
		} else {
			testgame.Must(t, errors.Join(run.Send(take.Input{Action: step.action, Down: new(true)}), run.Send(take.Input{Action: step.action, Down: new(false)})))
		}
		if testgame.Must(t, run.Step()); fmt.Sprint(menu.Focus, chosen) != step.want {
			t.Errorf("step %d, %s: the focus and the choice are %d %d, want %s", i, step.action, menu.Focus, chosen, step.want)
		}
	}
}
