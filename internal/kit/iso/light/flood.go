package light

import (
	"slices"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// How far light travels, in steps between voxels.
const (
	MaxReach  = 64
	GlowReach = 12
)

// Lamp is a point of light. It shines through its owner's body.
type Lamp struct {
	At       lattice.Point
	Reach    int
	Color    solid.Voxel
	Strength int // of 256
	Owner    int
}

// A spot of a field holds a colour, above a flag and the steps that its light has left.
type spot uint32

const (
	blocked   spot = 1 << 7
	stepsLeft      = blocked - 1
)

// source is a lamp's place, or a body's glowing voxels.
type source struct {
	seeds   lattice.Box
	reach   int
	glowing solid.Body // zero for a lamp
}

// field is the light from one source. It is flooded again only when the source or
// something in its reach moves, so a lamp can flicker for nothing.
type field struct {
	source source
	near   solid.Obstacles
	box    lattice.Box // near.Box, with a blocked border
	spots  []spot
}

// flood gives each face the strongest light that reaches it.
func (l *Lighter) flood(w *World) {
	world, used := solid.Bounds(w.Whole), 0
	shine := func(src source, lamp Lamp) {
		if used++; used > len(l.fields) {
			l.fields = append(l.fields, field{})
		}
		// The shortest way round anything stays within a voxel of everything.
		box := src.seeds.Grow(src.reach - 1).Intersect(world.Union(src.seeds).Grow(1))
		l.shine(w, &l.fields[used-1], src, box, lamp)
	}
	for i := range w.Whole {
		if b := &w.Whole[i]; !b.Glow().Empty() {
			shine(source{b.Glow(), GlowReach, *b}, Lamp{Strength: 256, Owner: solid.Nobody})
		}
	}
	for _, lamp := range w.Lamps {
		shine(source{seeds: lattice.BoxAt(lamp.At), reach: min(lamp.Reach, MaxReach)}, lamp)
	}
	clear(l.fields[used:])
}

func (l *Lighter) shine(w *World, f *field, src source, box lattice.Box, lamp Lamp) {
	scale := 1 << w.Splits
	near := lattice.Box{Min: box.Min.Mul(scale), Max: box.Max.Mul(scale)}.Grow(scale)
	var strengths [stepsLeft + 1]uint16
	ready := false
	for j := range l.batches {
		b := &l.batches[j]
		if !near.Overlaps(&b.box) {
			continue
		}
		if !ready {
			ready = true
			if f.near.Gather(w.Whole, box, lamp.Owner) || f.source != src {
				f.source = src
				l.queue = f.fill(l.queue[:0])
			}
			for left := range src.reach + 1 {
				strengths[left] = uint16(lamp.Strength * left / src.reach)
			}
		}
		f.read(b.samples, w.Splits, &strengths, lamp.Color)
	}
}

// read gives the field's light to the samples that have none stronger.
func (f *field) read(samples []sample, splits uint, strengths *[stepsLeft + 1]uint16, color solid.Voxel) {
	half := 1 << splits / 2
	for k := range samples {
		s := &samples[k]
		p := s.out
		if extra := half - int(s.span); extra > 0 {
			// A fine voxel may lie well inside the whole voxel that stands for it.
			p = p.Add(s.side.Normal().Mul(extra))
		}
		if p = p.Coarse(splits); !f.near.Box.Contains(p) {
			continue
		}
		found := f.spots[f.box.Index(p)]
		if strength := strengths[found&stepsLeft]; strength > s.strength {
			s.strength, s.lamp = strength, color|solid.Voxel(found>>8)
		}
	}
}

// fill floods the field breadth first. Light enters a solid voxel but never leaves it,
// unless it starts there. The queue is returned for its memory.
func (f *field) fill(queue []int32) []int32 {
	f.box = f.near.Box.Grow(1)
	n, size := f.box.Volume(), f.box.Size()
	f.spots = slices.Grow(f.spots[:0], n)[:n]
	spots, queue := f.spots, slices.Grow(queue, n)
	spots[0] = blocked
	for done := 1; done < n; done *= 2 {
		copy(spots[done:], spots[:done])
	}
	rows := f.near.Box
	rows.Max.X = rows.Min.X + 1
	for p := range rows.All() {
		clear(spots[f.box.Index(p):][:size.X-2])
	}
	solid.Fill(&f.near, f.box, spots, blocked)

	seed := func(p lattice.Point, color solid.Voxel) {
		i := f.box.Index(p)
		spots[i] = spot(color)<<8 | spot(f.source.reach)
		queue = append(queue, int32(i))
	}
	if body := &f.source.glowing; body.Bounds.Empty() {
		seed(f.source.seeds.Min, 0)
	} else {
		for p := range f.source.seeds.All() {
			if v := body.At(p); v&solid.Glowing != 0 {
				seed(p, v)
			}
		}
	}

	steps := [...]int32{-1, 1, int32(-size.X), int32(size.X), int32(-size.X * size.Y), int32(size.X * size.Y)}
	for next := 0; next < len(queue); next++ {
		at := queue[next]
		dimmer := spots[at] - 1
		if dimmer&stepsLeft == 0 {
			break
		}
		for _, step := range steps {
			switch to := &spots[at+step]; *to {
			case 0:
				*to, queue = dimmer, append(queue, at+step)
			case blocked:
				*to |= dimmer
			}
		}
	}
	return queue
}
