package trixel

import (
	"image"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

const (
	tileBits = 5
	tileSide = 1 << tileBits // cells
	maxTiles = 1024          // kept for one shape: 4 MB
)

type tile [tileSide * tileSide]lattice.Key

// Tiles remembers where the rays met one shape. A finely subdivided shape can be
// far larger than the picture, so they are cast only as tiles come into view.
type Tiles struct {
	form  solid.Form
	tiles map[image.Point]*tile
}

func (t *Tiles) tile(form *solid.Form, at image.Point) *tile {
	if t.tiles == nil || t.form != *form || len(t.tiles) > maxTiles {
		t.form, t.tiles = *form, map[image.Point]*tile{}
	}
	keys := t.tiles[at]
	if keys == nil {
		keys = new(tile)
		for i := range keys {
			keys[i] = castRay(form, at.Mul(tileSide).Add(image.Pt(i%tileSide, i/tileSide)))
		}
		t.tiles[at] = keys
	}
	return keys
}

// castRay returns the key of the nearest voxel in a cell. The voxels that cover
// it lie on three diagonals, along each of which the depth goes in steps of 3.
func castRay(form *solid.Form, at image.Point) lattice.Key {
	best, box := lattice.NoKey, form.Box()
	for depth := range 3 {
		p, side := lattice.Unproject(at, depth)
		enter, leave := box.Min.Sub(p), box.Max.Sub(p)
		for step := max(enter.X, enter.Y, enter.Z); step < min(leave.X, leave.Y, leave.Z); step++ {
			key := lattice.KeyOf(depth+3*step, side)
			if key > best {
				break
			}
			if form.Encloses(p.Add(lattice.Diagonal(step))) {
				best = key
			}
		}
	}
	return best
}

// DrawShape draws a body that is a shape.
func (c *Canvas) DrawShape(b *solid.Body, t *Tiles) {
	shift := b.Origin.Cell()
	area := c.rect.Sub(shift).Intersect(b.Form.Box().Cells())
	if area.Empty() {
		return
	}
	for y := area.Min.Y >> tileBits; y <= (area.Max.Y-1)>>tileBits; y++ {
		for x := area.Min.X >> tileBits; x <= (area.Max.X-1)>>tileBits; x++ {
			corner := image.Pt(x, y).Mul(tileSide)
			part := area.Intersect(image.Rectangle{corner, corner.Add(image.Pt(tileSide, tileSide))})
			c.drawTile(b, t.tile(&b.Form, image.Pt(x, y)), part)
		}
	}
}

func (c *Canvas) drawTile(b *solid.Body, keys *tile, area image.Rectangle) {
	shift, depth := b.Origin.Cell(), lattice.KeyOf(b.Origin.Depth(), 0)
	var faces [tileSide]int32
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := y&(tileSide-1)*tileSide + area.Min.X&(tileSide-1)
		cells := c.cells[c.index(image.Pt(area.Min.X, y).Add(shift)):][:area.Dx()]
		for i, key := range keys[first:][:area.Dx()] {
			if key == lattice.NoKey || cell(key+depth)<<32 > cells[i] {
				faces[i] = 0
				continue
			}
			p, left, above := image.Pt(area.Min.X+i, y), lattice.NoKey, lattice.NoKey
			if i > 0 {
				left = keys[first+i-1]
			}
			if y > area.Min.Y {
				above = keys[first+i-tileSide]
			}
			face := sharedFace(faces[:], i, p, key, left, above)
			if face == 0 {
				voxel, side := lattice.Unproject(p, key.Depth())
				face = c.addFace(voxel.Add(b.Origin), side, b.Paint.At(voxel.Coarse(b.Splits)), 1, b.Owner)
			}
			faces[i] = face
			cells[i] = min(cells[i], cell(key+depth)<<32|cell(face))
		}
	}
}
