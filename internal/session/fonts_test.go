package session_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// gopher is a private character that only the Go fonts have.
const gopher = "\uf800"

// drawText returns a frame of a game that draws text, and leaves its take at the path given, if any.
func drawText(t *testing.T, text string, config session.Config, takePath string) ([]byte, error) {
	s, err := session.Open(testgame.Spec(nil, func(_ *testgame.Game, c *gfx.Canvas) {
		c.Text(text, fmath.V(2, 2), gfx.TextOptions{Size: 12})
	}), config)
	if err != nil {
		return nil, err
	}
	run := testgame.Start(t, s, loop.Mode{})
	frame, err := run.Frame(s.NewCanvas(), loop.View{}, 0)
	if err == nil && takePath != "" {
		testgame.Must(t, os.MkdirAll(filepath.Dir(takePath), 0o777))
		save(t, s, run, takePath)
	}
	return frame.Pix, err
}

func fonts(names ...string) map[string]string {
	return map[string]string{"font": strings.Join(names, "\n")}
}

func TestEachSessionHasItsOwnFonts(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.ttf", string(gomono.TTF))
	write(t, "b.ttf", string(gobold.TTF))
	lists := [][]string{nil, {"a.ttf"}, {"b.ttf"}, {"a.ttf", "b.ttf"}}
	frames := make([][]byte, len(lists))
	var group sync.WaitGroup
	for i, list := range lists {
		group.Go(func() { frames[i], _ = drawText(t, "Frog", session.Config{Options: fonts(list...)}, "") })
	}
	group.Wait()
	for i, want := range []int{0, 1, 2, 1} {
		if got := slices.IndexFunc(frames, func(f []byte) bool { return bytes.Equal(f, frames[i]) }); got != want {
			t.Errorf("%v looks like %v", lists[i], lists[got])
		}
	}
}

func TestSessionsShareTheMemoryOfAFont(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.ttf", string(gomono.TTF))
	var sessions []*session.Session
	heapAfter := func(n int) int {
		for range n {
			sessions = append(sessions, testgame.Open(t, testgame.Spec(nil, nil), session.Config{Options: fonts("a.ttf")}))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	first := heapAfter(1)
	if each := (heapAfter(40) - first) / 40; each > len(gomono.TTF)/4 {
		t.Errorf("each further session holds %d bytes", each)
	}
	runtime.KeepAlive(sessions)
}

func TestATakeRepeatsWithItsGivenFonts(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "old/a.ttf", string(gomono.TTF))
	write(t, "old/b.ttf", string(gobold.TTF))
	want, err := drawText(t, "Frog", session.Config{Options: fonts("old/a.ttf", "old/b.ttf")}, "old/out/run.json")
	testgame.Must(t, err)
	testgame.Must(t, os.Rename("old", "new"))
	replay := session.Config{Take: "new/out/run.json"}
	if got, err := drawText(t, "Frog", replay, ""); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the moved take draws another frame, or fails: %v", err)
	}
	testgame.Must(t, os.Remove("new/b.ttf"))
	notes := ""
	replay.Note = func(note string) { notes += note }
	if _, err := drawText(t, "Frog", replay, ""); err != nil || !strings.Contains(notes, "b.ttf, which is not here") {
		t.Error(err, notes)
	}
	replay.Options = fonts("new/a.ttf")
	_, err = drawText(t, "Frog", replay, "")
	testgame.Must(t, err)
	for name, want := range map[string]string{"none.ttf": "no such file", "new": "a folder", "new/out/run.json": "not a TTF"} {
		if _, err := drawText(t, "", session.Config{Options: fonts(name)}, ""); !strings.HasPrefix(fmt.Sprint(err), "--font "+name) || !strings.Contains(fmt.Sprint(err), want) {
			t.Error(err)
		}
	}
}

func TestATakeRepeatsWithItsSystemFonts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("installs a font through XDG_DATA_HOME")
	}
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("XDG_DATA_HOME", home)
	notes := ""
	if _, err := drawText(t, gopher, session.Config{Note: func(note string) { notes += note }}, ""); err != nil || notes == "" {
		t.Skip("the system has a font with a gopher", err)
	}
	if !strings.Contains(notes, "no font has \"\\uf800\"") {
		t.Error(notes)
	}
	write(t, "fonts/regular.ttf", string(goregular.TTF))
	want, err := drawText(t, gopher, session.Config{}, "out/run.json")
	testgame.Must(t, err)
	testgame.Must(t, os.Rename("out/run.json", "run.json"))

	write(t, "notes.txt", "read after the font")
	spec := testgame.Spec(nil, nil)
	spec.Load = func(_ *retake.Spec, in retake.Setup) error {
		testgame.Must(t, in.Font.Check(gopher))
		_, err := fs.ReadFile(in.Files, "notes.txt")
		return err
	}
	s, err := session.Open(spec, session.Config{})
	testgame.Must(t, err)
	if files := s.ListFiles("."); len(files) != 2 || files[0].Path != "notes.txt" || !files[1].SystemFont {
		t.Errorf("the system's font is not listed last: %v", files)
	}

	write(t, "fonts/bold.ttf", string(gobold.TTF))
	replay := session.Config{Take: "run.json"}
	if fresh, _ := drawText(t, gopher, session.Config{}, ""); bytes.Equal(fresh, want) {
		t.Error("a new run does not use a better font")
	}
	if got, err := drawText(t, gopher, replay, ""); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the take draws another frame, or fails: %v", err)
	}
	if text, _ := os.ReadFile("run.json"); bytes.Contains(text, []byte("fonts/")) {
		t.Errorf("the take holds the font's folder:\n%s", text)
	}
	notes, replay.Note = "", func(note string) { notes += note }
	testgame.Must(t, os.Rename("fonts/regular.ttf", "fonts/moved.ttf"))
	if got, err := drawText(t, gopher, replay, ""); err != nil || !bytes.Equal(got, want) || notes != "" {
		t.Errorf("a font is not found by its content: %v, %q", err, notes)
	}
	testgame.Must(t, os.Remove("fonts/moved.ttf"))
	if _, err := drawText(t, gopher, replay, ""); err != nil || !strings.Contains(notes, "regular.ttf, which is not here") {
		t.Error(err, notes)
	}
	write(t, "fonts/regular.ttf", string(gomono.TTF))
	if _, err := drawText(t, gopher, replay, ""); err != nil || !strings.Contains(notes, "another version of the font regular.ttf") {
		t.Error(err, notes)
	}
}
