package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/internal/session"
)

// versionedGame has three rules. Unasked it plays by the second, and its first pin engine 1.
func versionedGame() retake.Spec {
	spec := testgame.Spec(func(*testgame.Game, *retake.Run) {}, nil)
	spec.Rules = 3
	spec.Load = func(s *retake.Spec, in retake.Setup) error {
		if !in.RulesFixed {
			s.Rules = 2
		}
		if s.Rules == 1 {
			s.Engine = 1
		}
		return nil
	}
	return spec
}

func TestARunGetsItsRulesAndEngine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		take, flag    string
		rules, engine int
	}{
		{"", "", 2, version.Newest},
		{"", "3", 3, version.Newest},
		{"", "1", 1, 1},
		{`"rules": 3, "engine": 1`, "", 3, 1},
		{`"rules": 3, "engine": 1`, "3", 3, 1},
		{`"rules": 3, "engine": 1`, "2", 2, version.Newest},
		{`"rules": 1, "engine": 2`, "", 1, 2},
		{`"seed": 4`, "", 2, 1},
	} {
		config := session.Config{Options: map[string]string{"rules": c.flag}}
		if c.take != "" {
			config.Take = "in.json"
			write(t, config.Take, `{"format": 1, `+c.take+`}`)
		}
		s, err := testgame.Open(t, versionedGame(), config).Reload(nil)
		testgame.Must(t, err)
		run := testgame.Start(t, s, loop.Mode{})
		written := s.Take(run, ".")
		got := fmt.Sprint(written.Rules, written.Engine, version.Of(run.World()), version.Of(run.Root()), written.Options)
		if want := fmt.Sprint(c.rules, c.engine, c.engine, c.engine, map[string]string{}); got != want {
			t.Errorf("take {%s}, --rules %q: got %s, want %s", c.take, c.flag, got, want)
		}
	}
}

func TestASpecIsCheckedByField(t *testing.T) {
	for want, change := range map[string]func(*retake.Spec){
		"error: Spec.Name is empty":       func(s *retake.Spec) { s.Name = "" },
		"error: Spec.New is nil":          func(s *retake.Spec) { s.New = nil },
		"error: Spec.Height is 5000":      func(s *retake.Spec) { s.Height = 5000 },
		"error: Spec.Engine is 99":        func(s *retake.Spec) { s.Engine = 99 },
		"error: Spec.Options[0].Name is":  func(s *retake.Spec) { s.Options = []retake.Option{{Name: "--a"}} },
		"error: Load set Spec.Rules to 2": func(s *retake.Spec) { s.Load, s.Rules = versionedGame().Load, 1 },
		"note: Spec.Options[1].Name":      func(s *retake.Spec) { s.Options = []retake.Option{{Name: "a"}, {Name: "A"}} },
		"note: Spec.Options[0].Excludes":  func(s *retake.Spec) { s.Options = []retake.Option{{Name: "a", Excludes: "b"}} },
		"note: Spec.Options[0].Default":   func(s *retake.Spec) { s.Options = []retake.Option{{Name: "a", Choices: []string{"b"}, Default: "c"}} },
		"note: Spec.Actions[0].Name":      func(s *retake.Spec) { s.Actions = []retake.Action{{Name: "Pointer"}} },
	} {
		spec, got := testgame.Spec(nil, nil), ""
		change(&spec)
		if _, err := session.Open(spec, session.Config{Note: func(message string) { got = "note: " + message }}); err != nil {
			got = "error: " + err.Error()
		}
		if kind, text, _ := strings.Cut(want, " "); !strings.HasPrefix(got, kind) || !strings.Contains(got, text) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReplayHasTheOptionsThatItsRunHad(t *testing.T) {
	t.Chdir(t.TempDir())
	var got string
	spec := testgame.Spec(nil, nil)
	spec.Options = []retake.Option{{Name: "title", Default: "hello"}, {Name: "pilot", PlayDefault: "person"}}
	spec.Load = func(_ *retake.Spec, in retake.Setup) error {
		got = in.Options["title"] + "/" + in.Options["pilot"]
		return nil
	}
	s := testgame.Open(t, spec, session.Config{Options: map[string]string{"title": ""}})
	save(t, s, testgame.Start(t, s, loop.Mode{}), "a.json")
	if testgame.Open(t, spec, session.Config{Take: "a.json", Playing: true}); got != "/" {
		t.Errorf("the replay has %q", got)
	}
	if testgame.Open(t, spec, session.Config{Playing: true}); got != "hello/person" {
		t.Errorf("a new play has %q", got)
	}
}
