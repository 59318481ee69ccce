package gobscript

import (
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/format/rewrite"
)

const walk = `anim0 1 {   # a walk
  bbox 0 0 8 8
  spr0 1 at 0 1    spr1 $2    delay 3   move 2 0   # down
  # the other foot
  spr0 1 at 0 2               delay 3   move 2 0   # up
  loop
}
`

func editorOf(t rapid.TB, text string) (Editor, *Anim) {
	file, err := rewrite.Open(fstest.MapFS{"a.cmd": {Data: []byte(text)}}, "a.cmd")
	if err != nil {
		t.Fatal(err)
	}
	b, err := Editor{file}.body(0)
	if err != nil {
		t.Fatal(err)
	}
	return Editor{file}, b.Anim
}

func TestSetPosesTouchesOnlyWhatChanged(t *testing.T) {
	for _, c := range []struct {
		edit     func([]Pose) []Pose
		old, new string
	}{
		{func(p []Pose) []Pose { return p }, "", ""},
		{func(p []Pose) []Pose { p[1].Limbs[0].Offset.X = -4; return p }, "at 0 2", "at -4 2"},
		{func(p []Pose) []Pose { p[1].Limbs[1].FlipX = true; return p }, "     delay 3   move 2 0   # up", "     spr1 4002   delay 3   move 2 0   # up"},
		{func(p []Pose) []Pose { p[0].Frames = 9; return p }, "delay 3   move 2 0   # down", "delay 8   move 2 0   # down"},
		{func(p []Pose) []Pose { return append(p, p[1]) }, "# up\n", "# up\n  delay 3   move 2 0\n"},
	} {
		e, a := editorOf(t, walk)
		if err := e.SetPoses(0, c.edit(a.Poses()), true); err != nil || e.File.Text() != strings.Replace(walk, c.old, c.new, 1) {
			t.Errorf("for %q: %v\n%s", c.new, err, e.File.Text())
		}
	}
}

func TestAnyAnimationCanBeGivenAnyPoses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(hi int) int { return rapid.IntRange(0, hi).Draw(t, "") }
		words := []string{"spr0 1", "spr1 2 at 1 1", "spr1 off", "delay 0", "delay 2", "move 1 0", "move 0 0", "# kept\n", "\n"}
		text := "anim0 {" + []string{" ", "\n  "}[number(1)] + "spr0 0 " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 9).Draw(t, ""), " ") + []string{" }", " loop }", " done bbox 0 0 1 1 }"}[number(2)]
		e, a := editorOf(t, text)
		poses, loops := a.Poses(), number(1) == 1
		for range number(3) {
			switch i := number(len(poses) - 1); number(4) {
			case 0:
				poses = slices.Insert(poses, number(len(poses)), poses[i])
			case 1:
				poses = slices.Delete(poses, i, i+min(1, len(poses)-1))
			case 2:
				poses[i].Frames, poses[i].Step = 1+number(2), image.Pt(number(1), 0)
			default:
				poses[i].Limbs[number(2)] = Look{Shown: true, Block: number(2)}
			}
		}
		if err := e.SetPoses(0, poses, loops); err != nil {
			t.Fatal(text, err)
		}
		if _, a = editorOf(t, e.File.Text()); !slices.Equal(a.Poses(), poses) || a.Loop != loops || strings.Count(e.File.Text(), "# kept") != strings.Count(text, "# kept") {
			t.Fatalf("%s\nbecame\n%s", text, e.File.Text())
		}
	})
}
