package session_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// listGame reads the document "list", then the file that it names, whose length becomes its state.
func listGame() retake.Spec {
	return retake.Spec{
		Name:    "test",
		Options: []retake.Option{{Name: "list", Kind: retake.Document}, {Name: "look", Cosmetic: true, Choices: []string{"a", "b"}, Default: "a"}},
		Load: func(s *retake.Spec, in retake.Setup) error {
			name, err := asset.Text(in.Files, in.Options["list"])
			if err != nil {
				return err
			}
			data, err := fs.ReadFile(in.Files, asset.Resolve(in.Options["list"], name))
			s.New = testgame.Spec(func(g *testgame.Game, _ *retake.Run) { g.State += len(data) }, nil).New
			return err
		},
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	testgame.Must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
}

func save(t *testing.T, s *session.Session, run *loop.Run, path string) string {
	t.Helper()
	used, err := s.SaveTake(run, path)
	testgame.Must(t, err)
	return used
}

// record leaves a take at project/out/run.json, in a new working folder.
func record(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "project/lists/main.txt", `..\ART\cat.png`)
	write(t, "project/art/cat.png", "four")
	s := testgame.Open(t, listGame(), session.Config{Options: map[string]string{"list": "project/lists/main.txt"}})
	run := testgame.Start(t, s, loop.Mode{})
	testgame.Must(t, run.StepTo(10))
	save(t, s, run, "project/out/run.json")
}

func replay(config session.Config) (notes string, err error) {
	config.Note = func(message string) { notes += message }
	s, err := session.Open(listGame(), config)
	if err != nil {
		return notes, err
	}
	run, err := s.Start(loop.Mode{})
	if err == nil {
		err = run.StepTo(s.Limit())
	}
	return notes, err
}

func TestATakeMovesWithItsFilesAndNeedsNoDocument(t *testing.T) {
	record(t)
	testgame.Must(t, errors.Join(os.RemoveAll("project/lists"), os.Rename("project", "moved")))
	t.Chdir("moved/art")
	if notes, err := replay(session.Config{Take: "../out/run.json", Options: map[string]string{"look": "B"}}); err != nil || notes != "" {
		t.Errorf("notes %q, error %v", notes, err)
	}
}

func TestAChangedOrMissingFileIsNamed(t *testing.T) {
	record(t)
	write(t, "project/art/cat.png", "five!")
	if _, err := replay(session.Config{Take: "project/out/run.json"}); err == nil || !strings.Contains(err.Error(), "cat.png has changed") {
		t.Errorf("got %v", err)
	}
	notes, err := replay(session.Config{Take: "project/out/run.json", Options: map[string]string{"list": "project/lists/main.txt"}})
	if err != nil || !strings.Contains(notes, "--list can change the outcome") {
		t.Errorf("with the document given anew: notes %q, error %v", notes, err)
	}
	testgame.Must(t, os.Remove("project/art/cat.png"))
	if _, err := replay(session.Config{Take: "project/out/run.json"}); err == nil || !strings.Contains(err.Error(), "cat.png, which is missing") {
		t.Errorf("got %v", err)
	}
}

func TestFilesNeverChangeUntilAReload(t *testing.T) {
	record(t)
	s := testgame.Open(t, listGame(), session.Config{Options: map[string]string{"list": "project/lists/main.txt"}})
	write(t, "project/lists/main.txt", "main.txt")
	fresh, err := s.Reload(nil)
	testgame.Must(t, err)
	old, _ := asset.Text(s.Files(), "project/lists/main.txt")
	now, _ := asset.Text(fresh.Files(), "project/lists/main.txt")
	if old != `..\ART\cat.png` || now != "main.txt" {
		t.Errorf("read %q, and after the reload %q", old, now)
	}
}

func TestALabelCannotSteerAPath(t *testing.T) {
	spec := testgame.Spec(nil, nil)
	spec.Label = `../..\Zoë vs /etc:動画`
	if got := testgame.Open(t, spec, session.Config{}).FileStem(); got != "zoë-vs-etc-動画-1" {
		t.Errorf("got %q", got)
	}
}

func TestATakeWorksThroughALinkedFolder(t *testing.T) {
	record(t)
	testenv.Symlink(t, filepath.Join("project", "out"), "link")
	s := testgame.Open(t, listGame(), session.Config{Take: "link/run.json"})
	save(t, s, testgame.Start(t, s, loop.Mode{}), "link/again.json")
	t.Chdir("link")
	if _, err := replay(session.Config{Take: "again.json"}); err != nil {
		t.Error(err)
	}
}
