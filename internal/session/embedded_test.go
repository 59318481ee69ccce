package session_test

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/session"
)

//go:embed embedded.go
var built embed.FS

func TestEmbeddedFilesAreReadFromTheSourceOnlyInPlay(t *testing.T) {
	source := t.TempDir()
	save := func(name, text string) {
		testgame.Must(t, os.WriteFile(filepath.Join(source, name), []byte(text), 0o666))
	}
	save("embedded.go", "edited")
	save("forgotten.txt", "not embedded")
	var read string
	spec := testgame.Spec(nil, nil)
	spec.Embedded, spec.Load = built, func(_ *retake.Spec, in retake.Setup) error {
		data, err := fs.ReadFile(in.Embedded, "embedded.go")
		if _, err := fs.Stat(in.Embedded, "forgotten.txt"); err == nil {
			t.Error("a file is found that a release would lack")
		}
		read = string(data[:6])
		return err
	}
	for _, config := range []session.Config{{Source: source}, {Playing: true}, {Playing: true, Source: t.TempDir()}} {
		if s := testgame.Open(t, spec, config); read != "packag" || len(s.Watched()) > 0 {
			t.Errorf("%+v: it read %q, and watches %q", config, read, s.Watched())
		}
	}
	s := testgame.Open(t, spec, session.Config{Playing: true, Source: filepath.ToSlash(source)})
	if read != "edited" || !slices.Equal(s.Watched(), []string{filepath.Join(source, "embedded.go")}) || len(s.ListFiles(".")) > 0 {
		t.Errorf("in play it read %q, watches %q and lists %v", read, s.Watched(), s.ListFiles("."))
	}
	save("embedded.go", "again!")
	if _, err := s.Reload(nil); err != nil || read != "again!" {
		t.Errorf("after a reload it read %q: %v", read, err)
	}
}

func TestSourceFolder(t *testing.T) {
	here, _ := filepath.Abs(".")
	here = filepath.ToSlash(here)
	for file, want := range map[string]string{here + "/embedded.go": here, "example.com/game/embedded.go": ".", here + "/gone/embedded.go": "", "": ""} {
		if got := session.SourceFolder(file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
