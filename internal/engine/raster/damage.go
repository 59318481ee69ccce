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
	if !last.valid || last.background != f.Background {
		f.damage.setTotal()
	} else {
		f.comparePasses(passes)
	}
	if f.smooth {
		if f.damage.isTotal() {
			f.dirty.add(f.image.Rect)
		}
		f.dirty.finish()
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

// lookAhead is how many operations that came or went in a row still let the rest be paired.
const lookAhead = 6

// comparePasses pairs the passes with the old ones, in order, and damages what
// differs. A layer that came or went, as for a flash, costs only what it covers.
func (f *Frame) comparePasses(passes []pass) {
	old := f.painted.passes
	for _, p := range passes {
		l := &f.layers[p.layer]
		i := slices.IndexFunc(old, func(was paintedPass) bool {
			same := l.Style == was.Style || p.shadow && l.Shadow == was.Shadow && l.Bounds == was.Bounds
			return same && p.shadow == was.isShadow && f.sameStencil(l.Stencil, was.Stencil)
		})
		if i < 0 {
			f.spoilPass(p)
			continue
		}
		f.spoilOldPasses(old[:i])
		if !p.shadow {
			f.compare(l, f.painted.ops[old[i].first:old[i].end])
		}
		old = old[i+1:]
	}
	f.spoilOldPasses(old)
}

func (f *Frame) spoilPass(p pass) {
	for i := range f.layers {
		if l := &f.layers[i]; i == p.layer || p.shadow && l.Shadow == f.layers[p.layer].Shadow {
			f.spoil(&l.Style, l.ops, f.points)
		}
	}
}

func (f *Frame) spoilOldPasses(gone []paintedPass) {
	last := &f.painted
	for i := range gone {
		p := &gone[i]
		f.spoil(&p.Style, last.ops[p.first:p.end], last.points)
		for j := 0; p.isShadow && j < len(last.passes); j++ {
			if caster := &last.passes[j]; caster.Shadow == p.Shadow {
				f.spoil(&caster.Style, last.ops[caster.first:caster.end], last.points)
			}
		}
	}
}

// compare pairs a layer's operations with the old ones, in order, and damages
// those that differ. Pairing from both ends copes with many that came or went.
func (f *Frame) compare(l *layer, old []op) {
	now := l.ops
	for len(now) > 0 && len(old) > 0 && f.unchanged(&now[len(now)-1], &old[len(old)-1]) {
		now, old = now[:len(now)-1], old[:len(old)-1]
	}
	for len(now) > 0 && len(old) > 0 && !f.damage.isTotal() {
		came, went := f.nextPair(now, old)
		if came*went == 0 || !f.spoilTurn(&l.Style, &now[0], &old[0]) {
			f.spoil(&l.Style, now[:came], f.points)
			f.spoil(&l.Style, old[:went], f.painted.points)
		}
		if came == went {
			came, went = 1, 1
		}
		now, old = now[came:], old[went:]
	}
	f.spoil(&l.Style, now, f.points)
	f.spoil(&l.Style, old, f.painted.points)
}

// nextPair returns how many operations at the start of each list have no equal in the other.
func (f *Frame) nextPair(now, old []op) (came, went int) {
	for skip := range lookAhead + 1 {
		if skip < len(now) && f.unchanged(&now[skip], &old[0]) {
			return skip, 0
		}
		if skip > 0 && skip < len(old) && f.unchanged(&now[0], &old[skip]) {
			return 0, skip
		}
	}
	return 1, 1
}

// minTracedDamage is the box, in pixels, from which a path is worth tracing to
// see what it damages: a ring or a trail touches little of its box.
const minTracedDamage = 1 << 15

// spoil damages all that some operations can affect. The points are those of their frame.
func (f *Frame) spoil(s *Style, ops []op, points []fmath.Vec) {
	for i := 0; i < len(ops) && !f.damage.isTotal(); i++ {
		switch o := &ops[i]; {
		case !f.smooth:
			f.damage.add(s.influence(o.box))
		case o.kind != opFill || area(o.box) < minTracedDamage || f.dirty.fills(s.influence(o.box)):
			f.dirty.add(s.influence(o.box))
		default:
			f.areas.eachReached(points, o.path, o.box, func(box image.Rectangle) { f.dirty.add(s.influence(box)) })
		}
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
