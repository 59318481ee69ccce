package live

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/session"
)

// titledGame reads its title from a file, which may say "see OTHER-FILE" or "fail TICK".
func titledGame(path string) retake.Spec {
	spec := trackGame()
	spec.Load = func(s *retake.Spec, in retake.Setup) error {
		title, err := asset.Text(in.Files, path)
		if other, ok := strings.CutPrefix(title, "see "); ok {
			title, err = asset.Text(in.Files, asset.Resolve(path, other))
		}
		s.New = func(r *retake.Run) retake.Game {
			g := newTrack(r)
			if g.Title = title; strings.HasPrefix(title, "fail ") {
				g.FailAt, _ = strconv.Atoi(title[len("fail "):])
			}
			return g
		}
		return err
	}
	return spec
}

func TestSavedFilesAreReloaded(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	save := func(name, text string) { // as editors do, by renaming
		t.Helper()
		if err := os.WriteFile(dir+"/swap", []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(dir+"/swap", dir+"/"+name); err != nil {
			t.Fatal(err)
		}
	}
	save("title.txt", "one")
	r := newRig(t, newHost(t, titledGame(dir+"/title.txt"), session.Config{}, Options{}))
	r.do("step 5", "press jump", "step 20")
	stands := func(title string, banner bool) {
		t.Helper()
		r.expect(r.do("step 0", "select 1", "select"), `{"type":"at","tick":50,*`, `*"jumps","value":"1"*"title","value":"`+title+`"*`)
		if corner := r.Frame(t.Context(), r.now).RGBAAt(0, 119); (corner.G < 100) != banner {
			t.Errorf("the corner is %v, and a banner should be there: %v", corner, banner)
		}
	}
	r.expect(r.wait(30))

	save("title.txt", "two")
	r.expect(r.wait(30), `{"type":"reload","ok":true,"path":"*title.txt"}`)
	stands("two", false)

	save("title.txt", "fail 20")
	r.expect(r.wait(30), `{"type":"reload","ok":false,"path":"*title.txt","message":"track.txt:3: no such lane"}`)
	stands("two", true)

	save("title.txt", "see other.txt")
	r.expect(r.wait(30), `{"type":"reload","ok":false,*other.txt: file does not exist"}`)
	r.do("seek 0", "seek 50")
	stands("two", true)

	save("other.txt", "three")
	r.expect(r.wait(30), `{"type":"reload","ok":true,"path":"*other.txt"}`)
	stands("three", false)

	// A mistake that shows only later stops the run, until a save mends it.
	save("other.txt", "fail 50")
	r.wait(30)
	r.expect(r.do("step"), `{"type":"error",*no such lane"}`, `{"type":"at","tick":50,*`)
	save("other.txt", "four")
	r.expect(r.wait(30), `{"type":"reload","ok":true,*`)
	stands("four", false)
}
