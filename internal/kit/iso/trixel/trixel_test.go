package trixel

import (
	"bytes"
	"encoding/binary"
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

func drawPoint(t *rapid.T, lo, hi int) lattice.Point {
	n := rapid.IntRange(lo, hi)
	return lattice.Point{X: n.Draw(t, "x"), Y: n.Draw(t, "y"), Z: n.Draw(t, "z")}
}

func drawBody(t *rapid.T, splits uint, owner int) solid.Body {
	origin := drawPoint(t, -6, 6)
	if rapid.Bool().Draw(t, "shape") {
		shape := solid.Shape{Kind: solid.Kind(rapid.IntRange(1, 9).Draw(t, "kind")), Size: drawPoint(t, 1, 16>>splits), Hollow: rapid.Bool().Draw(t, "hollow")}
		return solid.PlaceShape(shape, solid.Paint{Voxel: solid.RGB(200, 90, 40), Checker: true}, origin, splits, owner)
	}
	g := solid.NewGrid(lattice.Box{Min: lattice.Diagonal(-2), Max: lattice.Diagonal(2)})
	for i := range rapid.IntRange(0, 20>>splits).Draw(t, "voxels") {
		g.Set(drawPoint(t, -2, 1), solid.RGB(uint8(10*i), 100, 200))
	}
	return solid.PlaceGrid(g, origin, splits, owner)
}

func (c *Canvas) draw(b *solid.Body) {
	if b.Grid != nil {
		c.DrawGrid(b, NewSprite(b.Grid))
	} else {
		c.DrawShape(b, new(Tiles))
	}
}

// The slow twin writes every fine voxel of every body to its six cells.
func TestDrawingEqualsWritingEveryVoxel(t *testing.T) {
	type written struct {
		key   lattice.Key
		voxel solid.Voxel
		owner int32
	}
	rapid.Check(t, func(t *rapid.T) {
		splits := uint(rapid.IntRange(0, MaxSplits).Draw(t, "splits"))
		corner, size := drawPoint(t, -40, 5), drawPoint(t, 1, 70)
		var c Canvas
		c.Reset(image.Rect(corner.X, corner.Y, corner.X+size.X, corner.Y+size.Y))
		want := map[image.Point]written{}
		for owner := range 3 {
			b := drawBody(t, splits, owner)
			c.draw(&b)
			for p := range b.Bounds.All() {
				for n := 0; n < 6 && b.Has(p); n++ {
					side, at := lattice.SideAt(n%2, n/2), p.Cell().Add(image.Pt(n%2, n/2))
					if old, ok := want[at]; !ok || lattice.KeyOf(p.Depth(), side) < old.key {
						want[at] = written{lattice.KeyOf(p.Depth(), side), b.At(p).Scaled(sideShade[side]), int32(owner)}
					}
				}
			}
		}
		for i := range c.cells {
			at := c.rect.Min.Add(image.Pt(i%size.X, i/size.X))
			key, face := c.At(at)
			w, filled := want[at]
			if got := (written{key, c.Faces[face].Voxel, c.Faces[face].Owner}); filled != (face != 0) || filled && got != w {
				t.Fatalf("cell %v holds %+v, want %+v", at, got, w)
			}
		}
	})
}

func drawScreen(t *rapid.T) (Screen, image.Rectangle) {
	zoom := 1 << rapid.IntRange(0, 6).Draw(t, "zoom")
	origin, spare := drawPoint(t, -300, 300), drawPoint(t, 0, 9)
	s := Screen{zoom, image.Pt(origin.X, origin.Y)}
	return s, image.Rect(-spare.X, -spare.Y, 4*zoom+spare.Z, 4*zoom+spare.X).Add(s.Origin)
}

func TestPresentEqualsLookingUpEveryPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, area := drawScreen(t)
		area = area.Inset(-7)
		var c Canvas
		c.Reset(s.Cells(area))
		for i := range c.cells {
			c.cells[i], c.Colors = cell(i+1), append(c.Colors, Pixel(i+1))
		}
		got, want := image.NewRGBA(area), image.NewRGBA(area)
		c.Present(got, s)
		for i := range area.Dx() * area.Dy() {
			_, face := c.At(s.CellAt(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))))
			binary.LittleEndian.PutUint32(want.Pix[4*i:], uint32(c.Colors[face]))
		}
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("the pictures differ")
		}
	})
}

// isHexagon checks a picture of one grey voxel against the plane geometry of a cube.
func isHexagon(picture *image.RGBA, s Screen) bool {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			// From the centre, in half pixels.
			dx, dy := 2*(x-s.Origin.X)+1-4*s.Zoom, 2*(y-s.Origin.Y)+1-4*s.Zoom
			across, want := max(dx, -dx), uint8(100)
			switch {
			case across > 4*s.Zoom || across+2*max(dy, -dy) > 8*s.Zoom:
				want = 0
			case -2*dy > across:
				want = 125
			case dx < 0:
				want = 75
			}
			if picture.RGBAAt(x, y).R != want {
				return false
			}
		}
	}
	return true
}

func TestAVoxelIsAHexagonAndTheWrongParityIsCaught(t *testing.T) {
	g := solid.NewGrid(lattice.BoxAt(lattice.Point{}))
	g.Set(lattice.Point{}, solid.RGB(100, 100, 100))
	rapid.Check(t, func(t *rapid.T) {
		s, area := drawScreen(t)
		var c Canvas
		c.Reset(s.Cells(area))
		body := solid.PlaceGrid(g, lattice.Point{}, 0, 0)
		c.draw(&body)
		picture := image.NewRGBA(area)
		if c.Present(picture, s); !isHexagon(picture, s) {
			t.Fatal("the voxel is not a hexagon")
		}
		if c.present(picture, s, (c.rect.Min.X+c.rect.Min.Y+1)&1); isHexagon(picture, s) {
			t.Fatal("the bowtie passed for a hexagon")
		}
	})
}
