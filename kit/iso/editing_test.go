package iso_test

import (
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/kit/iso"
)

func TestADraggedEntityFollowsThePointer(t *testing.T) {
	for _, subdivision := range []int{1, 4} {
		s, _ := newScene()
		s.Zoom, s.Subdivision = 4, subdivision
		e := s.Add("crate", iso.Entity{Position: iso.V(1, 2, -1), Shape: box(1, 1, 1)})
		picture(s, view)
		from, by := s.Project(e.Position, view), fmath.V(24, -4)
		for _, setting := range property.EditingOf(e.Node()).Grab()(by) {
			if err := property.Of(e.Node()).Set(setting.Property, setting.Value); err != nil {
				t.Fatal(err)
			}
		}
		if moved := s.Project(e.Position, view).Sub(from); moved != by || e.Position.Z != -1 {
			t.Errorf("split in %d, it moved by %v to %v, want by %v", subdivision, moved, e.Position, by)
		}
	}
}

func TestTheSunReadsLikeAVector(t *testing.T) {
	_, root := newScene()
	for node := range root.All() {
		if got := property.Of(node).Get("sun"); node.Kind() == "iso" && got != "-0.7, 0.45, -1" {
			t.Errorf("the sun shows as %q", got)
		}
	}
}
