// Package light is the lighting stage of the isometric renderer. It recolours
// the faces of a canvas by ambient occlusion, sun shadow, flood-fill light, a
// palette table and the fog of war, in whole numbers throughout.
//
// It imports fog, trixel, solid, lattice and fmath.
package light

import (
	"github.com/retake-engine/retake/internal/kit/iso/fog"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
)

// World is all that the lighting reads besides the canvas.
type World struct {
	// Splits is the canvas's subdivision, and Fine the bodies at that subdivision.
	// Whole is the same bodies in whole voxels, which is how lamplight travels.
	Splits      uint
	Fine, Whole []solid.Body

	Occlusion bool
	Sun       [3]float64 // toward the sun; zero casts no shadow
	Ambient   trixel.Pixel
	Lamps     []Lamp
	Palette   *Palette // optional
	Fog       *fog.Map // optional
}

// sample is what the stages find out about one face.
type sample struct {
	out      lattice.Point // one step out from the face
	face     int32
	lamp     solid.Voxel // the colour of the strongest lamplight
	strength uint16      // and its strength, of 256
	side     lattice.Side
	span     uint8
	crowded  uint8 // a bit for each solid neighbour of out
	shadowed bool
	dim      bool // explored, but out of sight
}

// batchSize is how many samples share a bounding box. Faces that follow each
// other lie close together, so most bodies and lamps skip most batches.
const (
	batchSize = 32
	batchJump = 16 // voxels
)

type batch struct {
	box     lattice.Box // round each sample's out
	samples []sample
}

// Lighter lights canvases. What it keeps between them never changes the result.
type Lighter struct {
	samples []sample
	batches []batch
	fields  []field
	queue   []int32
}

// Light recolours a canvas's faces as a mode shows them.
func (l *Lighter) Light(c *trixel.Canvas, w *World, mode *Mode) {
	var mist *fog.Map
	if mode.fog {
		mist = w.Fog
	}
	l.gather(c, w.Splits, mist)
	if mode.occlusion && w.Occlusion {
		l.occlude(w)
	}
	if mode.shadow {
		l.castShadows(w)
	}
	if mode.lamps {
		l.flood(w)
	}
	depths := solid.Bounds(w.Fine)
	p := painter{World: w, near: depths.Min.Depth(), far: depths.Max.Depth()}
	for i := range l.samples {
		s := &l.samples[i]
		c.Colors[s.face] = mode.paint(&p, &c.Faces[s.face], s)
	}
}

// gather lists the faces that need light. Those in unexplored columns are black at once.
func (l *Lighter) gather(c *trixel.Canvas, splits uint, mist *fog.Map) {
	l.samples, l.batches = l.samples[:0], l.batches[:0]
	for i := 1; i < len(c.Faces); i++ {
		f, state := &c.Faces[i], fog.Visible
		if mist != nil {
			column := f.At.Coarse(splits)
			state = mist.At(column.X, column.Y)
		}
		if state == fog.Unexplored {
			c.Colors[i] = trixel.Black
			continue
		}
		l.samples = append(l.samples, sample{})
		s := &l.samples[len(l.samples)-1]
		s.out = f.At.Add(f.Side.Normal().Mul(int(f.Span)))
		s.face, s.side, s.span, s.dim = int32(i), f.Side, f.Span, state == fog.Explored
	}
	for rest := l.samples; len(rest) > 0; {
		// A batch also ends where the next face is far off, as at the end of a strip.
		jump := batchJump << splits
		lo, hi, n := rest[0].out, rest[0].out, 1
		for ; n < min(batchSize, len(rest)); n++ {
			p := rest[n].out
			if gap := p.X - rest[n-1].out.X; max(gap, -gap) > jump {
				break
			}
			lo, hi = lattice.Min(lo, p), lattice.Max(hi, p)
		}
		l.batches = append(l.batches, batch{lattice.Box{Min: lo, Max: hi.Add(lattice.Diagonal(1))}, rest[:n]})
		rest = rest[n:]
	}
}
