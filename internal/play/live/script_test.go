package live

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/kit/gob"
)

// school is a copy of the example level. Node 3 is a star, and node 5 an eraser that walks left.
type school struct {
	*rig
	dir string
}

func newSchool(t *testing.T) school {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "examples", "school", "level"))); err != nil {
		t.Fatal(err)
	}
	return openSchool(t, filepath.ToSlash(dir))
}

func openSchool(t *testing.T, dir string) school {
	s := school{newRig(t, newHost(t, gob.Spec(gob.Options{Level: dir + "/school.cmd"}), session.Config{Silent: true}, Options{})), dir}
	s.do("show solid", "show test", "show area")
	return s
}

func (s school) read(name string) string {
	data, err := os.ReadFile(s.dir + "/" + name)
	if err != nil {
		s.Fatal(err)
	}
	return string(data)
}

func (s school) change(name, old, text string) {
	if err := os.WriteFile(s.dir+"/"+name, []byte(strings.Replace(s.read(name), old, text, 1)), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s school) picture() []byte { return slices.Clone(s.player.Picture().Pix) }

func (s school) shows(what string, want []byte) {
	s.Helper()
	if !bytes.Equal(s.picture(), want) {
		s.Errorf("%s, the picture is another", what)
	}
}

func TestASavedEditGivesTheSamePicture(t *testing.T) {
	for _, c := range []struct {
		seek       string
		edits      []string
		file, want string
	}{
		{"seek 456", []string{"grab 5 area0", "drag 0 -2", "drag 0 -4"}, "eraser.cmd", "area 0 (-5,-4)-(17,3) 0002"},
		{"seek 0", []string{"grab 5 solid", "drag 4 0"}, "eraser.cmd", "anim1 = anim0 flip bbox 6 1 12 19\n"},
		{"seek 456", []string{"grab 3", "drag 5 -20"}, "desk.tmx", `x="85" y="108"`},
		{"seek 0", []string{"set 5 state ER1", "set 5 v0 100"}, "desk.tmx", `"state" value="2"/><property name="cast" value="evil"/><property name="init" value="100 :0"`},
		{"seek 0", []string{"remove 3", "add state1 100 140", "select", "set 4 position 50, 50"}, "school.cmd", "gob11 :state1 (94, 125) e\ngob11 := (100 ~ :0)\nend"},
	} {
		s := newSchool(t)
		s.do(c.seek)
		plain, original := s.picture(), s.read(c.file)
		s.do(c.edits...)
		edited := s.picture()
		s.expect(s.do("diff"), `{"type":"diff",*"hunks":[{"line":*"left":[],*`)
		if bytes.Equal(edited, plain) || s.read(c.file) != original {
			t.Fatalf("%v: nothing shows, or a file was written too soon", c.edits)
		}
		s.expect(s.do("write", "timeline"), `{"type":"write","ok":true,*`, `{"type":"at",*`, `*"edits":[]}`)
		if !strings.Contains(s.read(c.file), c.want) {
			t.Errorf("%v: %s lacks %q:\n%s", c.edits, c.file, c.want, s.read(c.file))
		}
		s.shows("once saved", edited)
		s.expect(s.wait(30))
		s.do("undo")
		if s.shows("with the save undone", edited); s.read(c.file) != original {
			t.Errorf("undo left %s changed", c.file)
		}
		s.do("redo", "restart", c.seek)
		s.shows("after a restart", edited)
		again := openSchool(t, s.dir)
		again.do(c.seek)
		again.shows("in a new program", edited)
	}
}

func TestEditsThatStayFollowTheirGob(t *testing.T) {
	s := newSchool(t)
	s.do("seek 50", "disable 5", "remove 3", "select 5", "seek 0")
	s.expect(s.do("diff", "write")[:1], `*"changes":["gob1 (ST0) is removed"],*"left":["enabled on ER0 #5"]*`)
	s.do("seek 50", "frame")
	s.expect(s.wait(1), `*"node":{"type":"node","id":"4","name":"ER0",*"enabled":false*`)
}

func TestAPastedEditIsNotMadeTwice(t *testing.T) {
	s := newSchool(t)
	s.do("seek 20", "grab 5 area0", "drag 0 -4")
	s.expect(s.do("source"), `{"type":"source","text":"# eraser.cmd:26, in statL0\narea 0 (-5,-4)-(17,3) 0002\n"}`)
	edited := s.picture()
	s.change("eraser.cmd", "(-5,0)-(17,7)", "(-5,-4)-(17,3)")
	s.expect(s.wait(30), `{"type":"reload","ok":true,*`)
	s.expect(s.do("timeline", "source"), `*"edits":[]}`, `{"type":"source","text":""}`)
	s.shows("after the reload", edited)
}

func TestWhatCannotBeSavedIsRefused(t *testing.T) {
	s := newSchool(t)
	s.expect(s.do("write", "set 5 state ER9", "set 5 area0 1, 1, 1, 1", "add state9 1 1", "remove 1"),
		`*no edit has a place*`, `*"ok":false*unknown state*`, `*"ok":false*at least a pixel*`, `*no state*`, `*cannot be removed*`)
	s.do("set 3 position 5, 5")
	s.expect(s.do("write 0123"), `*changed since that was shown*`)
	s.change("desk.tmx", `name="gobs"`, `name="cast"`)
	s.expect(s.do("write"), `*desk.tmx has changed on disk*`)
	s.wait(30)
	s.expect(s.do("write")[:1], `{"type":"write","ok":true,*`)
	s.change("desk.tmx", `name="cast">`, `name="actors">`)
	s.expect(s.do("undo"), `*cannot undo the save to script*desk.tmx has changed on disk*`)
	if text := s.read("desk.tmx"); !strings.Contains(text, `"actors"`) || !strings.Contains(text, `x="5" y="5"`) {
		t.Error("a change was lost")
	}

	s.change("school.cmd", "timeout", "gob3.palette = 1 timeout")
	s.wait(30)
	s.expect(s.do("remove 3", "write"), `*object 4 would get another number*`)

	builtIn := gob.Spec(gob.Options{Files: os.DirFS(s.dir), Level: "school.cmd"})
	r := newRig(t, newHost(t, builtIn, session.Config{Silent: true}, Options{}))
	r.expect(r.do("remove 3", "write"), `*built into the program*`)
	r = trackRig(t)
	r.expect(r.do("diff"), `*this game has no script*`)
}

func TestABreakOnOverlapSeesAStompAndStaysWithItsGob(t *testing.T) {
	s := newSchool(t)
	s.do("seek 280", "press right", "seek 366", "press a", "seek 410", "release a", "break overlap 5")
	if got := strings.Join(s.do("step 16"), ""); !strings.Contains(got, `"type":"break","tick":442`) {
		t.Errorf("the stomp gave %s", got)
	}
	s.do("restart", "break overlap 3", "remove 3", "write")
	if list := s.breaks.list; len(list) != 1 || list[0].node != "4" {
		t.Errorf("the breakpoints are now %v", list)
	}
}

func TestAnAddedGobMovesAndIsCopied(t *testing.T) {
	s := newSchool(t)
	s.do("remove 2", "write", "add state0 40 100", "add state2 120 100")
	text, left := s.sourceText(t.Context())
	if !strings.Contains(text, ") h\n") || !strings.Contains(text, ":state2") || !strings.Contains(text, ":= (100 :0)") || len(left) > 0 {
		t.Errorf("the text is\n%s\nwithout %v", text, left)
	}
}
