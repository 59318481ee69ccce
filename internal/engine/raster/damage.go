package raster

import (
	"bytes"
	"image"
	"slices"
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
	return box.Union(box.Add(s.Shadow.Offset))
}

// findDamage compares the frame with the one before, and then records it for the next.
func (f *Frame) findDamage(passes []pass) {
	f.damage.picture, f.damage.boxes = f.image.Rect, f.damage.boxes[:0]
	last := &f.painted
	sameLayers := slices.EqualFunc(passes, last.passes, func(p pass, was paintedPass) bool {
		return p.shadow == was.isShadow && f.layers[p.layer].Style == was.Style
	})
	if !last.valid || !sameLayers || last.background != f.Background {
		f.damage.setTotal()
	}
	for i, p := range passes {
		if !p.shadow && !f.damage.isTotal() {
			f.compare(&f.layers[p.layer], last.ops[last.passes[i].first:last.passes[i].end])
		}
	}

	if f.scroll = (image.Point{}); last.valid {
		f.scroll = f.Camera.Sub(last.camera)
	}
	last.valid, last.background, last.camera = true, f.Background, f.Camera
	last.passes, last.ops, last.spans = last.passes[:0], last.ops[:0], append(last.spans[:0], f.spans...)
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
			f.damage.add(l.influence(now[i].box))
		}
		if i < len(old) {
			f.damage.add(l.influence(old[i].box))
		}
	}
}

func (f *Frame) unchanged(now, old *op) bool {
	switch {
	case now.box != old.box || now.kind != old.kind:
		return false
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
