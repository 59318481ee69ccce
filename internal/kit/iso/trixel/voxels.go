package trixel

import (
	"image"
	"sync"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// MaxSplits is how often a voxel can be split in two: a subdivision of 16.
const MaxSplits = 4

// Sprite is a grid as the eye sees it. The view never turns, so one sprite
// serves at every place, zoom and subdivision. It never changes.
type Sprite struct {
	// Ink is the smallest rectangle round the cells that are not empty.
	Ink image.Rectangle

	rect   image.Rectangle
	keys   []lattice.Key
	voxels []solid.Voxel
}

// NewSprite writes each voxel of a grid to its six cells, and keeps the nearest in each.
func NewSprite(g *solid.Grid) *Sprite {
	s := &Sprite{rect: g.Box().Cells()}
	width := s.rect.Dx()
	s.keys, s.voxels = make([]lattice.Key, width*s.rect.Dy()), make([]solid.Voxel, width*s.rect.Dy())
	for i := range s.keys {
		s.keys[i] = lattice.NoKey
	}
	for p := range g.Box().All() {
		if !g.Has(p) || g.Has(p.Sub(lattice.Diagonal(1))) {
			continue
		}
		base := p.Cell()
		s.Ink = s.Ink.Union(image.Rectangle{base, base.Add(image.Pt(2, 3))})
		base = base.Sub(s.rect.Min)
		for n := range 6 {
			column, row := n%2, n/2
			i := (base.Y+row)*width + base.X + column
			if key := lattice.KeyOf(p.Depth(), lattice.SideAt(column, row)); key < s.keys[i] {
				s.keys[i], s.voxels[i] = key, g.At(p)
			}
		}
	}
	return s
}

// A sliver is one of the fine cells that a cell is subdivided into.
type sliver struct {
	offset image.Point // from the coarse cell's place times the subdivision
	key    lattice.Key // to add to the key of the coarse depth times the subdivision
}

// slivers holds them by splits, by side, and by whether the coarse cell is odd.
var slivers = sync.OnceValue(func() *[MaxSplits + 1][3][2][]sliver {
	table := new([MaxSplits + 1][3][2][]sliver)
	for splits := range table {
		n := 1 << splits
		for p := range (lattice.Box{Max: lattice.Diagonal(n)}).All() {
			for i := range 6 {
				side := lattice.SideAt(i%2, i/2)
				if out := p.Add(side.Normal()); min(out.X, out.Y, out.Z) >= 0 {
					continue
				}
				fine := p.Cell().Add(image.Pt(i%2, i/2))
				coarse := coarseCell(fine, n)
				list := &table[splits][side][(coarse.X+coarse.Y)&1]
				*list = append(*list, sliver{fine.Sub(coarse.Mul(n)), lattice.KeyOf(p.Depth(), side)})
			}
		}
	}
	return table
})

// coarseCell returns the cell of voxel (0, 0, 0) that holds the middle of one of
// its fine cells. Both hexagons have their centre at (1, 2), in their own cells.
func coarseCell(fine image.Point, n int) image.Point {
	// In thirds of a fine cell. An even triangle points left, so its middle is on the right.
	x, y := 3*fine.X+2-(fine.X+fine.Y)&1-3, 3*(fine.Y-1)
	unit := 3 * n
	x, y = x+unit, y+2*unit
	return cellUnder(image.Pt(x/unit, y/unit), x%unit, y%unit, unit)
}

// stripWidth is in coarse cells. Drawing strip by strip lists faces next to
// their neighbours, which lets the lighting skip many at a time.
const stripWidth = 16

// DrawGrid draws a body that is a grid, given the grid's sprite.
func (c *Canvas) DrawGrid(b *solid.Body, s *Sprite) {
	// A coarse cell's slivers lie within this many of its own size from its place.
	const spill = 3
	view := c.rect.Sub(b.Origin.Cell())
	coarse := image.Rect(view.Min.X>>b.Splits, view.Min.Y>>b.Splits, view.Max.X>>b.Splits, view.Max.Y>>b.Splits)
	area := coarse.Inset(-spill).Intersect(s.Ink)
	for x := area.Min.X; x < area.Max.X; x += stripWidth {
		c.drawStrip(b, s, image.Rect(x, area.Min.Y, min(x+stripWidth, area.Max.X), area.Max.Y), coarse.Inset(spill))
	}
}

// drawStrip draws an area of a sprite. The cells within inner need no clipping.
func (c *Canvas) drawStrip(b *solid.Body, s *Sprite, area, inner image.Rectangle) {
	n, shift, depth := 1<<b.Splits, b.Origin.Cell(), b.Origin.Depth()
	table := &slivers()[b.Splits]
	middle := b.Origin.Add(lattice.Diagonal(n / 2))
	var faces [stripWidth]int32
	var lastRow []lattice.Key
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := (y-s.rect.Min.Y)*s.rect.Dx() + area.Min.X - s.rect.Min.X
		row := s.keys[first:][:area.Dx()]
		place := image.Pt(area.Min.X, y).Mul(n).Add(shift)
		at, whole := c.index(place), image.Rect(area.Min.X, y, area.Max.X, y+1).In(inner)
		for i, key := range row {
			if key == lattice.NoKey {
				continue
			}
			p, left, above := image.Pt(area.Min.X+i, y), lattice.NoKey, lattice.NoKey
			if i > 0 {
				left = row[i-1]
			}
			if lastRow != nil {
				above = lastRow[i]
			}
			face := sharedFace(faces[:], i, p, key, left, above)
			if face == 0 {
				voxel, side := lattice.Unproject(p, key.Depth())
				face = c.addFace(middle.Add(voxel.Mul(n)), side, s.voxels[first+i], n, b.Owner)
			}
			faces[i] = face
			base := cell(lattice.KeyOf(key.Depth()*n+depth, 0))<<32 | cell(face)
			if parts := table[key.Side()][(p.X+p.Y)&1]; whole {
				stamp(c.cells, at+i*n, c.rect.Dx(), parts, base)
			} else {
				c.stampClipped(place.Add(image.Pt(i*n, 0)), parts, base)
			}
		}
		lastRow = row
	}
}

//go:noinline
func stamp(cells []cell, at, width int, parts []sliver, base cell) {
	// Inlined, this loop runs out of registers.
	for i := range parts {
		part := &parts[i]
		to := &cells[at+part.offset.Y*width+part.offset.X]
		*to = min(*to, base+cell(part.key)<<32)
	}
}

func (c *Canvas) stampClipped(place image.Point, parts []sliver, base cell) {
	for _, part := range parts {
		if p := place.Add(part.offset); p.In(c.rect) {
			to := &c.cells[c.index(p)]
			*to = min(*to, base+cell(part.key)<<32)
		}
	}
}
