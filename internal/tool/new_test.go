package tool

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestGameName(t *testing.T) {
	for folder, want := range map[string]string{"mygame": "mygame", `My "Game" 2`: "my-game-2", "v1": "v1-game", "CON": "con-game", "ゲーム": "game"} {
		if got := gameName(folder); got != want {
			t.Errorf("%s: got %s, want %s", folder, got, want)
		}
	}
}

func TestNewReplacesNothing(t *testing.T) {
	root := testenv.Root(t)
	r := &newcomer{T: t, dir: t.TempDir()}
	t.Chdir(r.dir)
	mine := fstest.MapFS{}
	for _, name := range []string{"file", "full/notes.txt", "ignoring/.gitignore", "repository/.git/HEAD", "other/go.mod", "other/go.sum"} {
		mine[name] = &fstest.MapFile{Data: []byte("module mine")}
	}
	if err := os.CopyFS(".", mine); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"a"}, 2, "add --engine FOLDER"},
		{[]string{"a", "--engine", "other"}, 2, "--engine other: this is not a clone of Retake"},
		{[]string{"--engine", root}, 2, "new needs one folder"},
		{[]string{"file", "--engine", root}, 2, "file is a file"},
		{[]string{"full", "--engine", root}, 2, "full already holds notes.txt"},
		{[]string{"ignoring", "--engine", root}, 2, "ignoring already holds .gitignore"},
		{[]string{"repository", "--engine", root}, 0, "cd repository"},
		{[]string{"repository", "--engine", root}, 2, "already holds"},
	} {
		var out bytes.Buffer
		if status := App().Run(t.Context(), append([]string{"new"}, step.args...), nil, &out, &out); status != step.status || !strings.Contains(out.String(), step.says) {
			t.Errorf("%v: status %d: %s", step.args, status, &out)
		}
	}
	for name := range mine {
		if r.read(name) != "module mine" {
			t.Errorf("%s was changed", name)
		}
	}
	if _, err := os.Stat("a"); err == nil {
		t.Error("a failure left a folder")
	}
	if code := r.read("repository/main.go"); !strings.Contains(code, `"repository"`) || strings.Contains(code, "starter") {
		t.Error("the game does not have its own name")
	}
}

func TestNewOnAPublishedVersion(t *testing.T) {
	testenv.UsesSource(t)
	const version = "v0.3.0"
	const mod = "module " + enginePath + "\n\ngo 1.26.0\n\nrequire example.com/a v1.0.0\n\nrequire (\n\texample.com/b v0.2.0 // indirect\n)\n"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, text := range map[string]string{"go.mod": mod, "go.sum": "example.com/a v1.0.0 h1:a=\n"} {
		f, _ := w.Create(enginePath + "@" + version + "/" + name)
		_, _ = f.Write([]byte(text))
	}
	_ = w.Close() // into memory, so none of these fails
	proxy, stem := t.TempDir(), enginePath+"/@v/"+version
	if err := os.CopyFS(proxy, fstest.MapFS{
		stem + ".info": {Data: []byte(`{"Version": "` + version + `"}`)}, stem + ".mod": {Data: []byte(mod)}, stem + ".zip": {Data: archive.Bytes()},
	}); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "file:///"+strings.TrimPrefix(filepath.ToSlash(proxy), "/"))
	t.Setenv("GONOPROXY", "none")
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")

	e, err := fetchEngine(t.Context(), version)
	if err != nil {
		t.Fatal(err)
	}
	want := "module example.com/g\n\ngo 1.26.0\n\nrequire " + enginePath + " v0.3.0\n\n" +
		"require (\n\texample.com/a v1.0.0 // indirect\n\texample.com/b v0.2.0 // indirect\n)\n"
	if got := e.goMod("example.com/g"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for _, line := range []string{"example.com/a v1.0.0 h1:", enginePath + " v0.3.0 h1:", enginePath + " v0.3.0/go.mod h1:"} {
		if !strings.Contains(e.sums, line) {
			t.Errorf("go.sum lacks %s", line)
		}
	}
	if _, err := fetchEngine(t.Context(), "v0.4.0"); err == nil || !strings.Contains(err.Error(), "cannot get Retake v0.4.0") {
		t.Errorf("got %v", err)
	}
}
