package platformer

import (
	"image"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/engine/loop"
)

const hall = "................ ................ ................ ................ ################"

func TestAGobCreatesOthers(t *testing.T) {
	tr := play(t, project(t, hall, `anim0 0 { spr0 0 delay 9 }  anim1 0 { bbox 0 0 2 2 spr0 1 }
		state0 :anim0  state1 :anim1 { using freemove }
		state0->state0 on done (v8 ++ :8) create state1 at 16 4 (512 :0)
		state1->nil on fail
		gob0 :state0 (8, 16)`))
	tr.until("a shot", func() bool { return len(tr.gobs) == 2 })
	shot := tr.gobs[1]
	same(t, "its start", shot.at, image.Pt(24, 20))
	same(t, "its copy of v8", shot.env.Vars[8], 1)
	tr.frames(3)
	same(t, "its place", shot.at, image.Pt(30, 20))
	tr.frames(600)
	if report := tr.Report(); len(tr.gobs) > 7 || len(tr.everyGob) != 1 || tr.count("create") < 60 || report.Score != 0 || len(tr.level.Warnings) > 0 {
		t.Errorf("%d gobs, %+v, %v", len(tr.gobs), report, tr.level.Warnings)
	}
}

func TestGobsThatNeverGoFailTheRun(t *testing.T) {
	tr := play(t, project(t, hall, "anim0 0 { spr0 0 } state0 :anim0 state0->state0 on done create state0 gob0 :state0 (8, 16)"))
	if err := tr.core.StepTo(200); err == nil || !strings.Contains(err.Error(), "level.cmd:2:64: this would pass the limit of 10000 gobs") {
		t.Errorf("got %v", err)
	}
}

func TestAWinLeadsToTheNextLevel(t *testing.T) {
	const winner = "anim0 0 { spr0 0 delay 9 } state0 :anim0 state0->self on done win gob0 :state0 (8, 16) h "
	files := project(t, hall, winner+`next "two.cmd" timeout 1`, "two.cmd", prelude+winner+"gob1 :state0 (40, 16)")
	tr := play(t, files)
	tr.until("the second level", func() bool { return tr.count("level") == 1 })
	same(t, "the tick, which is past the first one's timeout", tr.core.Tick(), ticksPerFrame*(10+cheerFrames))
	same(t, "its gobs", len(tr.gobs), 2)
	same(t, "an end", tr.core.Ended(), false)
	tr.until("the end", tr.core.Ended)
	same(t, "the score", tr.Report().Score, 100)

	old, err := Load(files, "level.cmd", Options{Rules: 1})
	same(t, "an error", err, nil)
	tr = start(t, old, loop.Mode{})
	tr.frames(12)
	same(t, "the outcome under rules 1", tr.outcome, won)

	for second, want := range map[string]string{
		prelude + winner + `next "level.cmd"`: "", prelude + winner + `next "three.cmd"`: "two.cmd:2:90: three.cmd",
		prelude + winner + "screen 64 64": "give it: screen 256 192", "end": "it is no level", "oops": "two.cmd:1:1",
	} {
		files["two.cmd"].Data = []byte(second)
		if _, err := Load(files, "level.cmd", Options{}); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
