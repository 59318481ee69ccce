package editor

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// bench is an editor with no page.
type bench struct {
	testing.TB
	*editor
	stop func()
}

func openBench(t testing.TB, target string) bench {
	t.Helper()
	e, err := open(target, func(string) {})
	testgame.Must(t, err)
	e.link.Host.Close() // no game runs
	t.Cleanup(e.folder.close)
	return bench{t, e, e.folder.close}
}

func (b bench) try(c change) (outcome, error) {
	c.Tab, c.Seen = cmp.Or(c.Tab, "one"), cmp.Or(c.Seen, b.revision)
	return b.carryOut(c)
}

func (b bench) do(c change) outcome {
	b.Helper()
	out, err := b.try(c)
	if err != nil {
		b.Fatalf("%s: %v", c.Do, err)
	}
	return out
}

func (b bench) refuses(c change, why string) {
	b.Helper()
	before := b.all()
	if _, err := b.try(c); err == nil || !strings.Contains(err.Error(), why) || !maps.Equal(before, b.all()) {
		b.Errorf("%s: got %v, want %q and no change", c.Do, err, why)
	}
}

// all returns the files as they are being edited.
func (b bench) all() map[string]string {
	all := map[string]string{}
	for _, name := range b.names(scriptKind, sheetKind, mapKind, "") {
		all[name] = string(b.read(name))
	}
	return all
}

func (b bench) put(name, text string) {
	testgame.Must(b, os.WriteFile(b.path(name), []byte(text), 0o666))
}

func onDisk(t testing.TB, dir string) map[string]string {
	all := map[string]string{}
	entries, err := os.ReadDir(dir)
	testgame.Must(t, err)
	for _, entry := range entries {
		if data, err := fs.ReadFile(os.DirFS(dir), entry.Name()); err == nil {
			all[entry.Name()] = string(data)
		}
	}
	return all
}

func copyOf(t testing.TB, dir string) string {
	to := t.TempDir()
	testgame.Must(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

func school(t testing.TB) string {
	return filepath.Join(copyOf(t, filepath.Join(testenv.Root(t), "examples", "school", "level")), "school.cmd")
}

func picture(t testing.TB, width, height int) []byte {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(255 - (3-i%4)*(i/4%61))
	}
	var file bytes.Buffer
	testgame.Must(t, png.Encode(&file, img))
	return file.Bytes()
}

var block16 = bytes.Repeat([]byte{3}, 256)

func TestEveryChangeIsUndoneAndRedoneAndOutlastsTheProgram(t *testing.T) {
	dir := t.TempDir()
	b := openBench(t, dir)
	if len(b.describe().Mistakes) > 0 || len(b.outline.Gobs) != 3 {
		t.Fatalf("the first level has %v", b.describe().Mistakes)
	}
	blob := b.outline.Scripts[2].Anims[0]
	blob.Poses[1].Limbs[0].Offset.X = 3
	size := image.Pt(16, 16)
	changes := []change{
		{Do: "pixels", File: "sprites.spr", Data: block16}, {Do: "add-block", File: "sprites.spr", Data: block16}, {Do: "remove-block", File: "sprites.spr"},
		{Do: "add-page", File: "sprites.spr", Set: 3, Size: image.Pt(32, 32)}, {Do: "copy-page", File: "sprites.spr"}, {Do: "compact", File: "sprites.spr"},
		{Do: "move-page", File: "sprites.spr", Page: 2, Set: 2}, {Do: "resize-page", File: "sprites.spr", Page: 1, Size: size}, {Do: "remove-page", File: "sprites.spr"},
		{Do: "import", File: "tiles.spr", Name: "a.png", Data: picture(t, 40, 16), Size: size}, {Do: "color", File: "tiles.spr", Palette: 2, Index: 40, Color: [3]uint8{9, 9, 9}},
		{Do: "replace", File: "tiles.spr", Index: 14, To: 2}, {Do: "cycle", File: "sprites.spr", Index: 2, To: 5, Frames: 4}, {Do: "new-sheet", Name: "Zoë", Set: 1, Size: size},
		{Do: "cells", File: "level.map", Rect: image.Rect(1, 1, 2, 2), Data: []byte{4, 0x20}}, {Do: "resize-map", File: "level.map", Rect: image.Rect(-2, -2, 80, 24)},
		{Do: "poses", File: "blob.cmd", Script: 2, Poses: blob.Poses, Rect: blob.Solid, Loops: true},
		{Do: "boxes", File: "blob.cmd", Script: 2, Boxes: []gobscript.Box{{Number: 3, Rect: image.Rect(0, 0, 2, 2), Mask: 8}}},
		{Do: "masks", File: "hero.cmd", Text: "1 ouch"}, {Do: "add-anim", File: "blob.cmd", Script: 2}, {Do: "mirror-anim", File: "blob.cmd", Script: 2, Anim: 2},
		{Do: "add-state", File: "blob.cmd", Script: 2, Anim: 3}, {Do: "new-monster", Name: "bat", File: "sprites.spr", Block: 2}, {Do: "use", File: "flag.cmd"},
		{Do: "place", Gob: platformer.Start{Number: -1, State: 4, At: image.Pt(90, 150)}}, {Do: "remove", Gob: platformer.Start{Number: 1}},
		{Do: "backdrop", Color: [3]uint8{1, 2, 3}}, {Do: "new-level", Name: "cave"}, {Do: "next", File: "level.cmd"},
		{Do: "text", File: "flag.cmd", Text: "oops"}, {Do: "take-theirs", File: "flag.cmd"},
	}
	versions, untried := []map[string]string{b.all()}, operations()
	for _, c := range changes {
		b.do(c)
		if delete(untried, c.Do); maps.Equal(b.all(), versions[len(versions)-1]) {
			t.Errorf("%s changed nothing", c.Do)
		}
		versions = append(versions, b.all())
	}
	if len(untried) > 0 || b.problem != nil || !maps.Equal(onDisk(t, dir), versions[0]) {
		t.Fatalf("untried: %v; the level's mistake: %v; or else the disk has changed", untried, b.problem)
	}
	for i := range slices.Backward(changes) {
		if b.do(change{Do: "undo"}); !maps.Equal(b.all(), versions[i]) {
			t.Fatalf("%s is not undone", changes[i].Do)
		}
	}
	for i := range changes {
		if b.do(change{Do: "redo"}); !maps.Equal(b.all(), versions[i+1]) {
			t.Fatalf("%s is not redone", changes[i].Do)
		}
	}
	if _, err := open(dir, nil); err == nil || !strings.Contains(err.Error(), "another retake edit") {
		t.Errorf("a second editor got %v", err)
	}
	b.stop()
	b = openBench(t, dir)
	if b.do(change{Do: "save"}); !maps.Equal(onDisk(t, dir), versions[len(changes)]) {
		t.Error("the unsaved work was not all there to save")
	}
}

func TestAFileThatChangedOnDiskIsNotOverwritten(t *testing.T) {
	b := openBench(t, t.TempDir())
	mine, theirs := b.all()["flag.cmd"]+"# mine\n", b.all()["flag.cmd"]+"# theirs, and longer\n"
	b.do(change{Do: "pixels", File: "sprites.spr", Data: block16})
	b.do(change{Do: "text", File: "flag.cmd", Text: mine})
	b.put("flag.cmd", theirs)
	before := onDisk(t, b.dir)
	if b.refuses(change{Do: "save"}, "flag.cmd has changed on disk"); !maps.Equal(before, onDisk(t, b.dir)) {
		t.Error("a part was saved")
	}
	b.do(change{Do: "keep-mine", File: "flag.cmd"})
	b.do(change{Do: "save"})
	if now := onDisk(t, b.dir); now["flag.cmd"] != mine || now["flag-2.cmd"] != theirs {
		t.Errorf("the files are %v", slices.Sorted(maps.Keys(now)))
	}
	b.put("flag.cmd", theirs)
	b.refuses(change{Do: "undo"}, "another program has changed flag.cmd")
}

func TestRefusals(t *testing.T) {
	outside := t.TempDir()
	b := openBench(t, t.TempDir())
	testgame.Must(t, os.WriteFile(filepath.Join(outside, "x.cmd"), []byte("end"), 0o666))
	_ = os.Symlink(filepath.Join(outside, "x.cmd"), b.path("link.cmd")) // Windows may have none
	seen := b.revision
	b.do(change{Do: "text", File: "flag.cmd", Text: b.all()["flag.cmd"] + " "})
	b.refuses(change{Do: "text", File: "flag.cmd", Tab: "two", Seen: seen}, "changed elsewhere")
	b.refuses(change{Do: "text", File: "link.cmd", Text: "x"}, "link.cmd")
	b.refuses(change{Do: "text", File: "../" + filepath.Base(outside) + "/x.cmd", Text: "x"}, "not in the folder")
	b.refuses(change{Do: "new-level", Name: "../up"}, "cannot name a file")
	b.refuses(change{Do: "new-level", Name: "LEVEL"}, "already a file level.cmd")
	b.refuses(change{Do: "remove-block", File: "sprites.spr"}, "would break the level: hero.cmd:")
	b.refuses(change{Do: "pixels", File: "sprites.spr", Block: 99, Data: block16}, "no block 99")
	b.refuses(change{Do: "cells", File: "level.map", Rect: image.Rect(63, 0, 65, 1), Data: make([]byte, 4)}, "outside the map")
	b.refuses(change{Do: "resize-map", File: "level.map", Rect: image.Rect(0, 0, 8000, 8000)}, "at most")
	b.refuses(change{Do: "import", File: "tiles.spr", Name: "a.png", Data: []byte("no"), Size: image.Pt(8, 8)}, "a.png")
	b.do(change{Do: "text", File: "flag.cmd", Text: "\n  stat0"})
	if m := b.describe().Mistakes; len(m) != 1 || m[0].File != "flag.cmd" || m[0].Line != 2 || b.outline == nil {
		t.Errorf("the mistakes are %+v", m)
	}
	b.refuses(change{Do: "remove"}, "first mend this")
}

func TestTypingKeepsAFilesEncodingAndLineEndings(t *testing.T) {
	b := openBench(t, t.TempDir())
	text := b.all()["flag.cmd"]
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	b.put("flag.cmd", windows(text))
	b.refresh()
	if b.do(change{Do: "text", File: "flag.cmd", Text: "# é\n" + text}); b.all()["flag.cmd"] != windows("# é\n"+text) {
		t.Errorf("it became %q", b.all()["flag.cmd"])
	}
}

func TestAMapFollowsItsTiles(t *testing.T) {
	b := openBench(t, t.TempDir())
	look := func() []byte {
		img, _ := b.level.Scenery(image.Rectangle{Max: b.outline.Size}).(*image.RGBA)
		return img.Pix
	}
	before := look()
	for _, c := range []change{{Do: "compact"}, {Do: "resize-page", Size: image.Pt(32, 32)}, {Do: "move-page", Set: spr.Draft}} {
		c.File = "tiles.spr"
		if b.do(c); !bytes.Equal(before, look()) {
			t.Errorf("%s changed the picture", c.Do)
		}
	}
}

func TestSavingWarnsOfTilesOutOfReach(t *testing.T) {
	b := openBench(t, t.TempDir())
	b.do(change{Do: "import", File: "sprites.spr", Name: "a.png", Data: picture(t, 256, 256), Set: spr.Sprites, Size: image.Pt(32, 32)})
	if got := b.do(change{Do: "save"}).Warning; !strings.Contains(got, "Page 1 of sprites.spr passes tile 1,023 from block 3e on") {
		t.Errorf("the warning is %q", got)
	}
}

func TestATiledLevelsGobsAreEditedInItsMap(t *testing.T) {
	b := openBench(t, school(t))
	before, moved := b.all(), b.outline.Gobs[1].Start
	moved.At.X += 5
	b.do(change{Do: "place", Gob: moved})
	if now := b.all(); b.outline.Gobs[1].Start != moved || now["school.cmd"] != before["school.cmd"] || len(now["desk.tmx"])-len(before["desk.tmx"]) > 1 {
		t.Errorf("the gob is now %+v", b.outline.Gobs[1])
	}
}

func TestOtherPeoplesFilesKeepEveryByte(t *testing.T) {
	dir := copyOf(t, testenv.Samples(t, "geds"))
	before := onDisk(t, dir)
	for name := range before {
		b := openBench(t, filepath.Join(dir, name))
		file, err := b.contents(name)
		testgame.Must(t, cmp.Or(err, b.problem))
		if b.do(change{Do: "save"}); !maps.Equal(before, onDisk(t, dir)) {
			t.Fatalf("opening and saving %s changed something", name)
		}
		c := change{Do: "cells", File: name, Rect: image.Rect(0, 0, 1, 1)}
		if kindOf(name) == mapKind {
			c.Data = []byte{file.Planes[0][0] ^ 1, file.Planes[0][1]}
		} else {
			f, _ := spr.Decode([]byte(before[name]))
			c.Do, c.Data = "pixels", f.Block(f.AllPages(0)[0], 0)
			c.Data[5] ^= 1
		}
		b.do(c)
		differing := 0
		for i, now := range b.read(name) {
			differing += int(gobscript.Truth(now != before[name][i]))
		}
		if b.do(change{Do: "undo"}); differing != 1 {
			t.Errorf("one dot changed %d bytes of %s", differing, name)
		}
		b.stop()
	}
}
