package iso_test

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/format/vox/voxtest"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/kit/iso"
)

func block(x, y, z int) []byte {
	voxels := make([]byte, 0, 4*x*y*z)
	for i := range x * y * z {
		voxels = append(voxels, byte(i%x), byte(i/x%y), byte(i/x/y), 216)
	}
	return voxtest.Model(x, y, z, voxels...)
}

func farApart(offset string) []byte {
	return voxtest.File(block(2, 2, 2), voxtest.Group(0, 1, 2), voxtest.Transform(1, 2, 0, "_t", offset), voxtest.Shape(2, 0))
}

func save(t *testing.T, data []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "model.vox")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func open(name, duration string) (*session.Session, error) {
	return session.Open(iso.Viewer(), session.Config{Options: map[string]string{"file": name, "duration": duration}})
}

// show starts the viewer, and returns a function that draws it at a tick.
func show(t *testing.T, name string) (*loop.Run, func(tick int, zoom float64) *image.RGBA) {
	t.Helper()
	s, err := open(name, "1")
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(loop.Mode{})
	if err != nil {
		t.Fatal(err)
	}
	return run, func(tick int, zoom float64) *image.RGBA {
		if err := run.StepTo(tick); err != nil {
			t.Fatal(err)
		}
		frame, err := run.Frame(s.NewCanvas(), loop.View{Zoom: zoom}, 0)
		if err != nil {
			t.Fatal(err)
		}
		return frame
	}
}

func checkFit(t *testing.T, name string, frame *image.RGBA) {
	t.Helper()
	var ink image.Rectangle
	for _, p := range pixels(frame.Rect) {
		if frame.RGBAAt(p.X, p.Y) != frame.RGBAAt(0, 0) {
			ink = ink.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	off := ink.Min.Add(ink.Max).Sub(frame.Rect.Max)
	if !ink.In(frame.Rect.Inset(2)) || max(off.X, -off.X, off.Y, -off.Y) > 2 || ink.Dx() < 220 && ink.Dy() < 120 {
		t.Errorf("%s covers %v, so it is cut off, off centre or small", name, ink)
	}
}

func TestTheViewerFitsAndCentresAnyModel(t *testing.T) {
	for name, data := range map[string][]byte{
		"one voxel": voxtest.File(block(1, 1, 1)),
		"a slab":    voxtest.File(block(40, 23, 2)),
		"a tower":   voxtest.File(block(3, 3, 256)),
		"a beam":    voxtest.File(block(256, 1, 1)),
		"far apart": farApart("900000 -5000 0"),
	} {
		_, draw := show(t, save(t, data))
		checkFit(t, name, draw(0, 1))
	}
}

func TestALargeModelKeepsItsThinWalls(t *testing.T) {
	const walls, side = 11, 125
	var voxels []byte
	for i := range walls * side {
		voxels = append(voxels, byte(i/side*3), byte(i%side), 0, 216)
	}
	voxels = append(voxels, side-1, 0, 0, 216)
	_, draw := show(t, save(t, voxtest.File(voxtest.Model(side, side, 1, voxels...))))
	frame := draw(0, 1)
	most, background := 0, frame.RGBAAt(0, 0)
	for x := range frame.Rect.Dx() {
		crossed := 0
		for y := 1; y < frame.Rect.Dy(); y++ {
			if frame.RGBAAt(x, y) != background && frame.RGBAAt(x, y-1) == background {
				crossed++
			}
		}
		most = max(most, crossed)
	}
	if most < walls {
		t.Errorf("%d of %d walls stand apart in %v", most, walls, frame.Rect)
	}
}

func TestTheSunCirclesOnceAndTheVideoLoops(t *testing.T) {
	run, draw := show(t, save(t, voxtest.File(block(8, 8, 8))))
	first := draw(0, 1).Pix
	if bytes.Equal(first, draw(60, 1).Pix) {
		t.Error("the sun has not moved after half a lap")
	}
	if draw(119, 1); run.Ended() {
		t.Error("it ended early")
	}
	if !bytes.Equal(first, draw(120, 1).Pix) || !run.Ended() || !bytes.Equal(first, draw(360, 1).Pix) {
		t.Error("it does not end as it began, both with and without the tail")
	}
}

func TestLoadVoxStandsUprightAndIsNoMirrorImage(t *testing.T) {
	const white, red, green, blue = 1, 216, 226, 236
	files := fstest.MapFS{
		"axes.vox": {Data: voxtest.File(voxtest.Model(2, 2, 2, 0, 0, 0, white, 1, 0, 0, red, 0, 1, 0, green, 0, 0, 1, blue))},
		"wide.vox": {Data: farApart("5000 0 0")},
	}
	m, err := iso.LoadVox(files, "axes.vox")
	if err != nil {
		t.Fatal(err)
	}
	got := []gfx.Color{m.At(iso.P(-1, 0, 0)), m.At(iso.P(0, -1, 0)), m.At(iso.P(-1, -1, -1))}
	if want := []gfx.Color{gfx.RGB(238, 0, 0), gfx.RGB(0, 238, 0), gfx.RGB(0, 0, 238)}; !slices.Equal(got, want) {
		t.Errorf("the axes end in %v, want %v", got, want)
	}
	if lowest, highest := m.Bounds(); lowest != iso.P(-1, -1, -1) || highest != iso.P(0, 0, 0) {
		t.Errorf("it spans %v to %v", lowest, highest)
	}
	if _, err := iso.LoadVox(files, "wide.vox"); err == nil || !strings.Contains(err.Error(), "wide.vox: 2x5002x2 voxels is too large") {
		t.Errorf("got %v", err)
	}
}

func TestViewerErrors(t *testing.T) {
	good := voxtest.File(block(2, 2, 2))
	for _, c := range []struct {
		data           []byte
		duration, want string
	}{
		{good[:50], "6", "model.vox: the file is cut short"},
		{voxtest.File(voxtest.Model(4, 4, 4)), "6", "model.vox: there is nothing to show: its models have no voxels"},
		{voxtest.File(voxtest.Model(1, 1, 1, 0, 0, 0, 0)), "6", "have the colour 0"},
		{voxtest.File(block(1, 1, 1), voxtest.Group(0)), "6", "uses none of the models"},
		{good, "0", `--duration "0"`},
		{good, "NaN", `--duration "NaN"`},
	} {
		if _, err := open(save(t, c.data), c.duration); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// All that is ever allocated is a bound on the peak.
func TestTheLargestModelTakesUnder500MB(t *testing.T) {
	testenv.Heavy(t)
	name := save(t, voxtest.File(block(256, 256, 256)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, draw := show(t, name)
	frame := draw(0, 1)
	draw(0, 4) // every voxel
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) / 1e6; used > 500 {
		t.Errorf("it allocated %d MB", used)
	}
	checkFit(t, "the cube", frame)
}
