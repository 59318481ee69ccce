package scene_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/scene"
)

type everything struct {
	HP       int
	V0       int16
	TopSpeed float64
	On       bool
	Label    string
	Position fmath.Vec
	Box      fmath.Rect
	Tint     gfx.Color
	Skipped  *int
}

func TestEachPropertyTakesTextAndMovesTheState(t *testing.T) {
	root := scene.NewRoot("root", "")
	root.ExposeFields(&everything{})
	for _, c := range []struct{ name, text, shown string }{
		{"hp", " 5 ", "5"}, {"v0", "-100", "-100"}, {"top_speed", "0.123456", "0.1235"}, {"on", "true", "true"},
		{"label", "a b", "a b"}, {"position", "10,20", "10, 20"}, {"Position.X", "-0.00001", "0, 20"},
		{"box", "1 2 3 4", "1, 2, 3, 4"}, {"tint", "#FF8000", "#ff8000"},
	} {
		before := property.Of(root).AppendState(nil)
		if err := property.Of(root).Set(c.name, c.text); err != nil {
			t.Fatal(err)
		}
		base, _, _ := strings.Cut(strings.ToLower(c.name), ".")
		i := slices.IndexFunc(property.Of(root).Describe(), func(p property.Info) bool { return p.Name == base })
		if got := property.Of(root).Describe()[i].Value; got != c.shown || bytes.Equal(before, property.Of(root).AppendState(nil)) {
			t.Errorf("%s = %q shows %q, want %q and a changed state", c.name, c.text, got, c.shown)
		}
	}
}

func TestRefusedValuesChangeNothing(t *testing.T) {
	root := scene.NewRoot("root", "")
	root.ExposeFields(&everything{})
	scene.ExposeFunc(root, "fixed", func() int { return 1 }, nil)
	before := property.Of(root).AppendState(nil)
	for _, c := range [][3]string{
		{"hp", "1.5", "whole number"}, {"v0", "40000", "32767"}, {"top_speed", "NaN", "not a number"}, {"top_speed", "1,5", "not a number"},
		{"position", "3, x", "not a number"}, {"position", "3", "2 numbers"}, {"position.z", "3", "x and y"}, {"tint", "red", "#ff8000"},
		{"on", "maybe", "true"}, {"fixed", "2", "read-only"}, {"posit", "1, 2", `did you mean "position"`},
	} {
		if err := property.Of(root).Set(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s = %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
	if !bytes.Equal(before, property.Of(root).AppendState(nil)) {
		t.Error("a refused value changed the state")
	}
}

func TestOtherPlainFieldsMoveTheStateToo(t *testing.T) {
	type cell struct {
		lit   bool
		below []cell
	}
	var g struct {
		Seed  uint64
		Speed float32
		Cells []cell
		Node  *scene.Node
	}
	root := scene.NewRoot("root", "")
	root.ExposeFields(&g)
	for i, change := range []func(){
		func() { g.Seed++ }, func() { g.Speed++ }, func() { g.Cells = []cell{{below: []cell{{}}}} }, func() { g.Cells[0].below[0].lit = true },
	} {
		before := property.Of(root).AppendState(nil)
		if change(); bytes.Equal(before, property.Of(root).AppendState(nil)) {
			t.Errorf("change %d leaves the state alone", i)
		}
	}
	if all := property.Of(root).Describe(); len(all) != 3 || all[0].Value != "1" || property.Of(root).Set("seed", "2") == nil {
		t.Errorf("properties %v", all)
	}
}
