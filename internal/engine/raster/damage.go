package raster

import (
	"bytes"
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

const (
	// maxDamage is the most boxes worth repainting one by one.
	maxDamage = 24
	// boxCost is what repainting one more box costs, in pixels.
	boxCost = 1024
)

// painted records what the picture shows now. Comparing a frame with it, exactly
// and not by hashes, finds the boxes outside which painting would change nothing.
type painted struct {
	valid      bool
	background Pixel
	camera     image.Point
	passes     []paintedPass
	ops        []op
	spans      []span
	points     []fmath.Vec
	shades     []shade
	stencils   []stencil
}

type paintedPass struct {
	Style
	isShadow   bool
	first, end int // in ops
}

// damage is the boxes to repaint. They may overlap, since each is painted from the background up.
type damage struct {
	picture image.Rectangle
	boxes   []image.Rectangle
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func (d *damage) isTotal() bool { return len(d.boxes) == 1 && d.boxes[0] == d.picture }

func (d *damage) setTotal() { d.boxes = append(d.boxes[:0], d.picture) }

func (d *damage) add(box image.Rectangle) {
	if box = box.Intersect(d.picture); box.Empty() {
		return
	}
	total := 0
	for i := 0; i < len(d.boxes); i++ {
		old := d.boxes[i]
		total += area(old) + boxCost
		if both := box.Union(old); both == old {
			return
		} else if area(both) <= area(box)+area(old)+boxCost {
			d.boxes = slices.Delete(d.boxes, i, i+1)
			box, i, total = both, -1, 0 // it may now be worth joining to an earlier one
		}
	}
	if d.boxes = append(d.boxes, box); len(d.boxes) > maxDamage || total+area(box) > area(d.picture) {
		d.setTotal()
	}
}

func (d *damage) touches(box image.Rectangle) bool { return slices.ContainsFunc(d.boxes, box.Overlaps) }

// influence returns the pixels that drawing in box on this layer can affect.
func (s *Style) influence(box image.Rectangle) image.Rectangle {
	box = box.Inset(-s.OutlineWidth)
	return box.Union(s.Shadow.of(box))
}

// findDamage compares the frame with the one before, and then records it for the next.
func (f *Frame) findDamage(passes []pass) {
	f.damage.picture, f.damage.boxes = f.image.Rect, f.damage.boxes[:0]
	if f.smooth {
		f.dirty.reset(f.image.Rect)
	}
	last := &f.painted
	sameLayers := slices.EqualFunc(passes, last.passes, func(p pass, was paintedPass) bool {
		l := &f.layers[p.layer]
		return p.shadow == was.isShadow && l.Style == was.Style && f.sameStencil(l.Stencil, was.Stencil)
	})
	if !last.valid || !sameLayers || last.background != f.Background {
		f.damage.setTotal()
	}
	for i, p := range passes {
		if !p.shadow && !f.damage.isTotal() {
			f.compare(&f.layers[p.layer], last.ops[last.passes[i].first:last.passes[i].end])
		}
	}
	if f.smooth {
		if f.damage.isTotal() {
			f.dirty.add(f.image.Rect)
		}
		f.dirty.finish(f.image.Rect)
		f.damage.boxes = f.dirty.appendBoxes(f.damage.boxes[:0])
	}
	f.remember(passes)
}

// remember records the frame, for the next to be compared with.
func (f *Frame) remember(passes []pass) {
	last := &f.painted
	if f.scroll = (image.Point{}); last.valid {
		f.scroll = f.Camera.Sub(last.camera)
	}
	last.valid, last.background, last.camera = true, f.Background, f.Camera
	last.passes, last.ops, last.spans = last.passes[:0], last.ops[:0], append(last.spans[:0], f.spans...)
	last.points, last.shades = append(last.points[:0], f.points...), append(last.shades[:0], f.shades...)
	last.stencils = append(last.stencils[:0], f.stencils...)
	for _, p := range passes {
		l, first := &f.layers[p.layer], len(last.ops)
		if !p.shadow {
			last.ops = append(last.ops, l.ops...)
		}
		last.passes = append(last.passes, paintedPass{l.Style, p.shadow, first, len(last.ops)})
	}
}

// compare pairs a layer's operations with the old ones, in order, and damages
// those that differ. Pairing from both ends copes with one that came or went.
func (f *Frame) compare(l *layer, old []op) {
	now := l.ops
	for len(now) > 0 && len(old) > 0 && f.unchanged(&now[len(now)-1], &old[len(old)-1]) {
		now, old = now[:len(now)-1], old[:len(old)-1]
	}
	for i := 0; i < max(len(now), len(old)) && !f.damage.isTotal(); i++ {
		if i < len(now) && i < len(old) && f.unchanged(&now[i], &old[i]) {
			continue
		}
		if i < len(now) {
			f.spoil(l, &now[i])
		}
		if i < len(old) {
			f.spoil(l, &old[i])
		}
	}
}

// spoil damages all that an operation can affect.
func (f *Frame) spoil(l *layer, o *op) {
	if f.smooth {
		f.dirty.add(l.influence(o.box))
	} else {
		f.damage.add(l.influence(o.box))
	}
}

func (f *Frame) isDamaged(box image.Rectangle) bool {
	if f.smooth {
		return f.dirty.touches(box)
	}
	return f.damage.touches(box)
}

func (f *Frame) unchanged(now, old *op) bool {
	switch {
	case now.box != old.box || now.kind != old.kind || !f.sameStencil(now.stencil, old.stencil):
		return false
	case now.kind == opFill:
		return now.color == old.color && f.samePath(now.path, old.path)
	case now.kind == opShade:
		return now.corner == old.corner && f.shades[now.first] == f.painted.shades[old.first]
	case now.kind == opSpans:
		return bytes.Equal(bytesOf(f.spans[now.first:now.end]), bytesOf(f.painted.spans[old.first:old.end]))
	case now.src != old.src || now.src.reused || now.tone != old.tone:
		return false
	case now.kind == opBlit:
		return now.first == old.first
	default:
		return now.warp == old.warp
	}
}
