package player

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// visits adds one to a saved count in its second tick.
func visits() retake.Spec {
	return testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		if r.Tick() == 1 {
			r.Saved("visits", &g.State)
			r.Save("visits", g.State+1)
		}
	}, nil)
}

// savedFile gives the test a home of its own, and returns where the game saves in it.
func savedFile(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	dir, err := os.UserConfigDir()
	testgame.Must(t, err)
	return filepath.Join(dir, "retake", "test.saved.json")
}

func play(t *testing.T, spec retake.Spec, config session.Config) *Player {
	t.Helper()
	config.Playing = true
	p, err := New(testgame.Open(t, spec, config))
	testgame.Must(t, err)
	p.Saving = p.Session().HasOwnSaves()
	return p
}

func TestOnlyLivePlayWritesAndATakeHoldsTheStart(t *testing.T) {
	file := savedFile(t)
	holds := func(p *Player, when, want string) {
		t.Helper()
		testgame.Must(t, p.WriteSaves())
		if got, _ := os.ReadFile(file); strings.TrimSpace(string(got)) != want {
			t.Fatalf("%s the file holds %q, want %q", when, got, want)
		}
	}
	p := play(t, visits(), session.Config{})
	p.Seek(t.Context(), 10)
	p.Step(t.Context(), 1)
	holds(p, "after a seek", "")
	p.Restart()
	p.Step(t.Context(), 1)
	p.Restart()
	p.Step(t.Context(), 1)
	p.Advance(time.Now())
	if _, err := os.Stat(file); err != nil {
		t.Fatal("play did not write until its end")
	}
	holds(p, "after two plays", `{"visits":2}`)

	p = play(t, visits(), session.Config{})
	testgame.Must(t, os.WriteFile(file, []byte("\ufeff"+`{"visits": 2, "other": "kept"}`), 0o600))
	p.Step(t.Context(), 5)
	holds(p, "after another window wrote", `{"other":"kept","visits":3}`)
	if asked := p.Session().Files().Asked(); len(asked) > 0 {
		t.Errorf("saving would reload the game, which watches %v", asked)
	}

	path, err := p.Session().SaveTake(p.Run(), filepath.Join(t.TempDir(), "run.json"))
	testgame.Must(t, err)
	testgame.Must(t, os.WriteFile(file, []byte(`{"visits":50}`), 0o600))
	replay := play(t, visits(), session.Config{Take: path})
	replay.Step(t.Context(), 5)
	testgame.Must(t, replay.Err())
	holds(replay, "after a replay", `{"visits":50}`)

	unplayed := testgame.Start(t, testgame.Open(t, visits(), session.Config{}), loop.Mode{})
	testgame.Must(t, unplayed.StepTo(5))
	if outcome, _ := unplayed.Outcome(); outcome.Score != 0 {
		t.Errorf("a run that nobody plays saw %v visits", outcome.Score)
	}
}

func TestDamagedSavedDataIsReportedAndKept(t *testing.T) {
	file := savedFile(t)
	p := play(t, visits(), session.Config{})
	testgame.Must(t, os.MkdirAll(filepath.Dir(file), 0o700))
	for _, damaged := range []string{`{"visits": 4`, `[4]`, "\x00\x00"} {
		testgame.Must(t, os.WriteFile(file, []byte(damaged), 0o600))
		if _, err := session.Open(visits(), session.Config{Playing: true}); err == nil || !strings.Contains(err.Error(), "test.saved.json") {
			t.Errorf("%q: got %v", damaged, err)
		}
		p.Step(t.Context(), 1)
		err := p.WriteSaves()
		if now, _ := os.ReadFile(file); err == nil || string(now) != damaged {
			t.Errorf("%q became %q, with the error %v", damaged, now, err)
		}
	}
	testgame.Must(t, os.WriteFile(file, []byte(`{"visits": "many"}`), 0o600))
	p = play(t, visits(), session.Config{})
	if p.Step(t.Context(), 1); p.Err() == nil || !strings.Contains(p.Err().Error(), `"visits" in `+file+" cannot be read") {
		t.Errorf("got %v", p.Err())
	}
}

func TestTextIsLoggedInOrderWhileTheGameAsksForIt(t *testing.T) {
	var text string
	spec := testgame.Spec(func(g *testgame.Game, r *retake.Run) {
		if r.Tick() >= 2 {
			text += r.Typed()
		}
		if g.State = len(text); strings.HasSuffix(text, "\n") {
			r.Quit()
		}
	}, nil)
	savedFile(t)
	p := play(t, spec, session.Config{})
	p.Step(t.Context(), 1)
	if p.Type("early") {
		t.Error("the game took text that it had not asked for")
	}
	p.Step(t.Context(), 1)
	for _, typed := range []string{"Zoé", "\bë", "\n"} {
		p.Type(typed)
	}
	p.Step(t.Context(), 1)
	path, err := p.Session().SaveTake(p.Run(), filepath.Join(t.TempDir(), "run.json"))
	testgame.Must(t, err)
	played := text
	text = ""
	testgame.Must(t, testgame.Open(t, spec, session.Config{Take: path}).Confirm(t.Context()))
	if played != "Zoé\bë\n" || text != played || !p.Quit() {
		t.Errorf("played %q and replayed %q; quit %v", played, text, p.Quit())
	}
}
