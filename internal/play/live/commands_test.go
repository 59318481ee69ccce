package live

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/session"
)

func TestWhatEditorsSpeak(t *testing.T) {
	r := trackRig(t)
	r.wait(130)
	replies := r.do("watch")
	r.expect(replies, `{"type":"stats","fps":60.0,"frame":16.67,"update":0.00,"physics":0.00,"draw":*,"nodes":4,"drawn":4,"paused":true,"tick":0,*}`,
		`{"type":"tree","scene":"track","nodes":[{"id":"1","name":"track","type":"root","parent":"","visible":true},`+
			`{"id":"2","name":"runner","type":"ball","parent":"1","visible":true},{"id":"3",*},{"id":"c1",*"parent":"",*}]}`)
	r.expect(r.do("select 2"), `{"type":"node","id":"2","name":"runner","properties":[{"name":"position","value":"0, 100",*}],*}`)
	r.expect(r.do("set 2 position 190, 135.12346"), `{"type":"set","ok":true,"id":"2","property":"position"}`, `{"type":"node",*"value":"190, 135.1235"*`)
	r.expect(r.do("set 2 position.x 7"), `{"type":"set","ok":true,"id":"2","property":"position.x"}`, `{"type":"node",*"value":"7, 135.1235"*`)
	r.expect(r.do("set 1 title  two  <words>"), `{"type":"set","ok":true,"id":"1","property":"title"}`)
	r.expect(r.do("select 1"), `*{"name":"title","value":"two  \u003cwords\u003e"*`)
	r.expect(r.do("set 2 position left"), `{"type":"set","ok":false,"id":"2","property":"position","message":"*"}`)
	r.expect(r.do("set 99 hp 1"), `{"type":"set","ok":false,"id":"99","property":"hp","message":"there is no node*"}`)
	r.expect(r.do("select", "step", "step", "step 10"), `{"type":"at","tick":2,"state_hash":"*"}`, `{"type":"at","tick":4,*`, `{"type":"at","tick":24,*`)
	r.expect(r.do("unwatch", "resume"))
	r.expect(r.wait(30))
	r.expect(r.do("pause", "step 0"), `{"type":"at","tick":84,*`)
	r.wait(30)
	r.expect(r.do("step 0"), `{"type":"at","tick":84,*`)
	if r.do("quit"); r.Frame(t.Context(), r.now) != nil {
		t.Error("quit did not end the game")
	}
}

func TestWatchKeepsItsPaceWhilePaused(t *testing.T) {
	r := trackRig(t)
	r.do("select 2", "watch")
	got := r.wait(10*60 + 5)
	if stats, trees, nodes := count(got, "stats"), count(got, "tree"), count(got, "node"); stats != 40 || trees != 20 || nodes != 20 {
		t.Errorf("in 10 s: %d stats, %d trees and %d nodes", stats, trees, nodes)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	r := trackRig(t)
	for line, want := range map[string]string{
		"wacth": `did you mean*watch`, "pause now": "usage: pause", "set 2": "usage: set ID PROPERTY", "seek": "usage: seek TICK",
		"seek -1": "from 0 to 5184000", "seek 5184001": "from 0 to 5184000", "step 1.5": "whole number", "step 9999999": "from 0 to 2592000",
		"select 99": "there is no node", "disable 99": "there is no node", "press fly": "unknown action", "press pointer": "unknown action",
		"break": "usage: break", "break overlap": "usage: break overlap ID", "break overlap 1": "has no boxes", "unbreak lap": "no breakpoint",
		"speed NaN": "from 0.01 to 8", "show all": "choose from", "shot": "usage: shot PATH", "key KeyQ 1": "KeyQ", "pick 1 Inf": "not a number",
	} {
		r.expect(r.do(line), `{"type":"error","command":"`+line+`","message":"*`+want+`*"}`)
	}
	r.expect(r.do("step 0"), `{"type":"at","tick":0,*`)
}

func TestBreakpoints(t *testing.T) {
	r := trackRig(t)
	r.do("break LAP", "resume")
	r.expect(r.wait(60), `{"type":"break","tick":41,"reason":"lap"}`)
	r.expect(r.do("step 100"), `{"type":"break","tick":91,"reason":"lap"}`, `{"type":"at","tick":91,*`)
	r.expect(r.do("unbreak event lap", "break event overlap", "unbreak overlap", "break event lap"))
	r.expect(r.do("seek 0", "seek 60"), `{"type":"at","tick":0,*`, `{"type":"at","tick":60,*`)
	r.expect(r.do("unbreak", "break overlap 2", "step 100"), `{"type":"break","tick":91,"reason":"overlap 2","node":"3"}`, `{"type":"at","tick":91,*`)
	r.expect(r.do("step 100"), `{"type":"at","tick":291,*`)
	// Arriving in the middle of an overlap is not the start of one.
	r.expect(r.do("seek 100", "step 5", "seek 90", "step 5")[1:], `{"type":"at","tick":110,*`, `*`, `{"type":"break","tick":91,*`, `*`)
}

func TestInputsEditsAndBranches(t *testing.T) {
	r := trackRig(t)
	value := func(id, want string) {
		t.Helper()
		r.expect(r.do("select "+id, "select"), "*"+want+"*")
	}
	r.do("step 5", "press JUMP", "step 5", "release jump", "disable 2", "step 5", "enable 2", "press jump", "step 5", "seek 0", "seek 40")
	value("1", `"jumps","value":"2"`)
	value("2", `"30, 100"`)
	r.expect(r.do("source"), `{"type":"source","text":"runner 30, 100\n","left":["enabled on runner #2"]}`)
	r.expect(r.do("seek 100", "seek 26", "timeline")[2:], `{"type":"timeline","reset":*,"reached":100,"events":[{"tick":40,"type":"lap"},{"tick":90,"type":"lap"}],"cues":[],"edits":[20,30]}`)
	r.expect(r.do("set 2 position bad", "timeline")[1:], `{"type":"timeline","reset":false,"reached":100,"events":[],"cues":[],"edits":[20,30]}`)
	r.expect(r.do("set 1 title new", "timeline")[1:], `{"type":"timeline","reset":true,"reached":26,"events":[],"cues":[],"edits":[20,26]}`)
	r.do("seek 40")
	value("1", `"jumps","value":"1"`)
	value("2", `"20, 100"`)
	r.do("restart", "seek 40")
	value("2", `"40, 100"`)
}

func TestShotAndSave(t *testing.T) {
	r, dir := trackRig(t), filepath.ToSlash(t.TempDir())
	hash := r.do("press jump", "step 5", "set 2 position 50, 20", "step 5")[2]
	r.expect(r.do("shot "+dir+"/my shot.png", `save "`+dir+`\run.json"`),
		`{"type":"shot","ok":true,"path":"`+dir+`/my shot.png"}`, `{"type":"save","ok":true,"path":"*run.json"}`)
	r.expect(r.do("save "+dir+"/no/such/folder.json"), `{"type":"error",*`)

	replay := newRig(t, newHost(t, trackGame(), session.Config{Take: dir + "/run.json"}, Options{}))
	replay.do("resume")
	replay.wait(60)
	replay.expect(replay.do("step 0"), hash)
	replay.expect(replay.do("save "+dir+"/run.json"), `{"type":"error",*this run reads it*`)
	shot, err := asset.Image(os.DirFS(dir), "my shot.png")
	if err != nil || !bytes.Equal(shot.Pix, replay.player.Picture().Pix) {
		t.Errorf("the shot is not the replay's picture (%v)", err)
	}
}

func TestShapesAndOverlay(t *testing.T) {
	r := trackRig(t)
	plain := r.do("step 10")[0]
	grey := color.RGBA{200, 200, 200, 255}
	for _, c := range []struct {
		what        string
		at          image.Point
		hidden, lit color.RGBA
	}{
		{"test", image.Pt(20, 100), color.RGBA{255, 255, 255, 255}, color.RGBA{255, 40, 40, 255}},
		{"area", image.Pt(100, 95), grey, color.RGBA{255, 210, 0, 255}},
		{"debug", image.Pt(205, 105), grey, color.RGBA{80, 255, 120, 255}},
	} {
		for command, want := range map[string]color.RGBA{"show ": c.lit, "hide ": c.hidden} {
			r.do(command + c.what)
			if got := r.Frame(t.Context(), r.now).RGBAAt(c.at.X, c.at.Y); got != want {
				t.Errorf("%s%s: the pixel is %v, want %v", command, c.what, got, want)
			}
		}
	}
	r.do("show overlay")
	if r.Frame(t.Context(), r.now).RGBAAt(5, 5).R > 60 || r.player.Picture().RGBAAt(5, 5) != grey {
		t.Error("the overlay is missing from the window, or has reached the screenshot")
	}
	r.expect(r.do("step 0"), plain)
}

func TestFrameIsSentOnlyWhenItChanges(t *testing.T) {
	r := trackRig(t)
	r.expect(r.do("pick 5 105", "frame"), `{"type":"node","id":"2",*`, `{"type":"pick","id":"2"}`)
	r.expect(r.wait(3), `{"type":"frame","tick":0,"paused":true,*"boxes":[{"rect":[0.00,100.00,10.00,110.00],"kind":"test"}]}`)
	r.do("frame")
	r.expect(r.wait(3))
	r.expect(r.do("pick 50 50"), `{"type":"pick","id":""}`)
	r.expect(r.wait(3), `{"type":"frame",*"node":null,*`)
	r.expect(r.do("set 2 visible false", "pick 5 105"), `{"type":"set","ok":true,*`, `{"type":"pick","id":""}`)
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		name, property, message string
		options                 Options
		survives                bool
	}{
		{"a panic under play", "panic_at", "the game panicked at tick 31 of seed 1: tripped", Options{}, false},
		{"a panic under inspect", "panic_at", "the game panicked at tick 31 of seed 1: tripped", Options{Inspecting: true}, true},
		{"a script's mistake", "fail_at", "track.txt:3: no such lane", Options{}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t, newHost(t, trackGame(), session.Config{}, c.options))
			r.do("set 1 "+c.property+" 31", "resume")
			r.expect(r.wait(30), `{"type":"error","command":"","message":"`+c.message+`"*}`)
			if r.quit == c.survives {
				t.Fatalf("quit is %v", r.quit)
			} else if r.quit {
				return
			}
			r.expect(r.do("step", "set 1 jumps 3"), `{"type":"error",*seek back first"}`, `{"type":"set","ok":false,*`)
			r.expect(r.do("seek 100"), `{"type":"at","tick":31,"state_hash":""}`)
			r.expect(r.do("back", "set 1 "+c.property+" -1", "step 5"), `{"type":"at","tick":29,*`, `{"type":"set","ok":true,*`, `{"type":"at","tick":39,*`)
		})
	}
}

func TestAnInspectedGameRestsAfterItsEnd(t *testing.T) {
	r := newRig(t, newHost(t, trackGame(), session.Config{}, Options{Inspecting: true}))
	r.do("set 1 end_at 9", "resume")
	r.wait(300)
	r.expect(r.do("step 0", "resume"), `{"type":"at","tick":370,*`)
	r.wait(10)
	r.expect(r.do("step 0"), `{"type":"at","tick":390,*`)
}

func TestEveryCommandIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "live-link.md"))
	if err != nil {
		t.Fatal(err)
	}
	missing := slices.DeleteFunc(commands(), func(c command) bool { return regexp.MustCompile("`" + c.name + "[ `]").Match(page) })
	for _, c := range missing {
		t.Errorf("docs/live-link.md lacks %s", c.name)
	}
}

func TestAKeyDoesNotUndoAPress(t *testing.T) {
	r := trackRig(t)
	// Were jump let go by the key's coming up, its going down would be a second jump.
	r.do("press jump", "step 2", "key Space 0", "step 2", "key Space 1", "step 2")
	r.expect(r.do("select 1", "select"), `*"jumps","value":"1"*`)
	r.do("key Space 0", "release jump", "step 2", "key Space 1", "step 2")
	r.expect(r.do("select 1", "select"), `*"jumps","value":"2"*`)
	r.expect(r.do("HELP"), `{"type":"help","commands":[*{"usage":"seek TICK","about":"Goes to a tick"}*`)
}
