package live

import (
	"path/filepath"
	"testing"

	"github.com/retake-engine/retake/internal/session"
)

func TestUndoBringsBackTheWholeRun(t *testing.T) {
	for _, slip := range [][]string{
		{"set 2 position 1, 1"}, {"disable 2"}, {"restart"}, {"key Space 1", "key Space 0"}, {"pointer 3 4", "press jump"},
		{"grab 2", "drag 1 0", "drag 2 5"},
	} {
		r := trackRig(t)
		end := r.do("step 5", "set 1 title kept", "step 20", "press jump", "step", "release jump", "step", "press jump", "step 23")[5]
		middle := r.do("seek 20")[0]
		r.do(slip...)
		r.do("frame")
		r.expect(r.wait(1), `{"type":"frame",*"undo":{"number":2,"what":"the *","dropped":*0}*`)
		slipped := r.do("seek 100")[0]
		if slipped == end {
			t.Fatalf("%v changed nothing", slip)
		}
		r.expect(r.do("undo", "timeline", "seek 100"), `{"type":"undo","what":"the *"}`, middle, `*"reached":100,"events":[{"tick":40,*},{"tick":90,*}],*"edits":[10]}`, end)
		r.expect(r.do("redo", "redo"), `{"type":"redo",*`, slipped, `{"type":"error",*nothing to redo"}`)
		r.expect(r.do("undo", "undo", "undo")[2:], `{"type":"undo","what":"the edit of title on track"}`, `{"type":"at","tick":10,*`, `*nothing to undo"}`)
	}
}

func TestPlayAndRefusedEditsAreNothingToUndo(t *testing.T) {
	r := trackRig(t)
	r.do("press jump", "step 5", "release jump", "set 2 position bad", "grab 2", "drag 0.2 0")
	r.expect(r.do("undo"), `*nothing to undo"}`)
}

func TestAnEditThatTheGameUndoesCanBeHeld(t *testing.T) {
	r := newRig(t, newHost(t, trackGame(), session.Config{}, Options{Inspecting: true}))
	r.do("set 2 position 50, 50", "step", "frame") // it moves on from there, so the edit counts
	r.expect(r.wait(1), `{"type":"frame",*"dropped":0},"node":null*`)
	r.expect(r.do("set 3 lane 9"), `{"type":"set","ok":true,*"note":"lane: the game made that 3"}`)
	r.do("step", "frame")
	r.expect(r.wait(1), `*"overwritten":{"id":"3","property":"lane","value":"3"}*`)
	r.do("hold 3 lane 3", "seek 0", "seek 50", "select 3", "frame")
	r.expect(r.wait(1), `*"dropped":0},"held":[{"id":"3","property":"lane","value":"3"}],*"lane","value":"3"*`)
	path := filepath.ToSlash(filepath.Join(t.TempDir(), "run.json"))
	held := r.do("step 0", "save "+path)[0]
	replay := newRig(t, newHost(t, trackGame(), session.Config{Take: path}, Options{}))
	replay.expect(replay.do("seek 50"), held)
	r.expect(r.do("set 3 lane 3", "step", "select 3")[3:], `*"lane","value":"0"*`)
}

func TestAFarJumpIsForgotten(t *testing.T) {
	r := trackRig(t)
	r.expect(r.do("seek 100", "seek 50000", "seek 20", "timeline")[3:], `*"reset":true,"reached":100,*`)
}

func TestASaveAfterARewindSaysWhereItStops(t *testing.T) {
	r := trackRig(t)
	r.expect(r.do("seek 100", "seek 20", "save "+filepath.ToSlash(t.TempDir())+"/a.json")[2:], `*"note":"the take stops at tick 20, and the run is known up to tick 100"}`)
}

func TestAPageThatGoesAwayLetsGoOfItsKeys(t *testing.T) {
	r := trackRig(t)
	page := r.Connect(Browser)
	page.Do("key Space 1")
	r.do("step")
	page.Close()
	if r.do("step"); r.player.Run().Held("jump") {
		t.Error("the key is still down")
	}
}

func TestSourceHasTheEditsOfANodeThatIsGone(t *testing.T) {
	r := trackRig(t)
	r.do("step 5", "set 2 position 990, 7", "set 1 title x", "step 50")
	r.expect(r.do("select 2", "source"), `*no node*`, `{"type":"source","text":"runner 990, 7\n","left":["title on track #1"]}`)
}
