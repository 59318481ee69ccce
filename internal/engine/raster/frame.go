// Package raster turns a frame's shapes and bitmaps into pixels, for package gfx.
//
// Drawing calls are reduced at once to whole-pixel operations, listed by layer.
// [Frame.Render] then paints them straight onto the picture: a layer has no
// buffer of its own, and its outline and shadow come from a mask of one bit a
// pixel. Only the boxes whose operations differ from the last frame's are repainted.
//
// In the smooth look a shape stays a polygon until it must be painted. Its exact
// coverage, and the outlines and shadows that follow from that, are then worked
// out in small tiles, for the cells of the picture that changed: see smooth.go.
//
// It imports only fmath and large.
package raster

import (
	"cmp"
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// Limits of a layer's effects, in the game's pixels. Larger values are cut down to them.
const (
	MaxOutline = 16
	MaxShadow  = 64
)

// maxBlur is the widest whose sums fit 16 bits.
const maxBlur = 64

// guard is the pixels before the picture, which a mask that starts left of it may touch.
const guard = wordBits

// Style is how a layer joins the picture.
type Style struct {
	Order        int
	OutlineWidth int
	OutlineColor Pixel
	Shadow       Shadow
	Group        int // from Split; 0 is the frame's own
	// Nothing of the layer is painted outside these, not even its effects.
	Bounds  image.Rectangle
	Stencil Stencil
	// AboveEffects puts it, and every later pass, over the screen effects.
	AboveEffects bool
}

// Shadow is cast once by all the layers that share it. It is absent if it has no Color.
type Shadow struct {
	Offset image.Point
	Color  Pixel
	Order  int

	group int
	blur  int // how far its edge spreads each way
}

// of returns the pixels that the shadow of a box can affect.
func (s *Shadow) of(box image.Rectangle) image.Rectangle { return box.Add(s.Offset).Inset(-s.blur) }

func (s *Style) hasEffects() bool { return s.OutlineWidth > 0 || s.Shadow.Color != 0 }

// reach is how far outside the picture a pixel of the layer can still matter.
func (s *Style) reach() int {
	o := s.Shadow.Offset
	return s.OutlineWidth + s.Shadow.blur + max(o.X, -o.X, o.Y, -o.Y)
}

// Pen says where a drawing call lands and how it is coloured.
type Pen struct {
	Layer int // from AddLayer
	// Matrix maps the call's coordinates to the plane in which they are rounded
	// to pixels. Shift then moves those pixels to the picture, so changing it
	// cannot change their pattern.
	Matrix  Matrix
	Shift   image.Point
	Clip    image.Rectangle // in the plane; within Visible
	Stencil Stencil
	Tone    Tone
}

type opKind uint8

const (
	opSpans opKind = iota // spans[first:end]
	opBlit                // src, one to one, starting at pix[first]
	opWarp                // src, sampled through warp
	opShade               // shades[first], from its pixel at corner on
	opFill                // path, in one color; only in the smooth look
)

// op is one drawing call in the picture's pixels, already clipped.
type op struct {
	kind       opKind
	box        image.Rectangle
	first, end int
	src        *Bitmap
	tone       Tone
	warp       warp
	corner     image.Point
	path       path
	color      Pixel
	stencil    Stencil                  // only in the smooth look
	pieces     struct{ first, end int } // where Render keeps them
	kept       int                      // where Render keeps its finished pixels, or -1
}

// span is a box of one colour, often one row high. It excludes x1 and y1.
type span struct {
	x0, y0, x1, y1 int32
	color          Pixel
}

func (s *span) box() image.Rectangle { return image.Rect(int(s.x0), int(s.y0), int(s.x1), int(s.y1)) }

type layer struct {
	Style
	rest       int // the layer that Split made of it, or 0
	isRest     bool
	ops        []op
	shapes     []scanned
	shapesUsed int
	// Render sets these.
	live                    []*op // the ones that can affect the damage
	outline                 []strip
	shadow                  []strip // only in the first layer to cast it
	softOutline, softShadow []piece // likewise, in the smooth look
}

// pass paints either one layer or, before the first layer that casts it, a shadow.
type pass struct {
	order, layer int
	shadow       bool
}

// Frame records drawing and renders it. It reuses its memory from frame to frame.
type Frame struct {
	Background Pixel
	Camera     image.Point // where the world's origin is, for Hints

	smooth  bool
	density int         // pixels to each of the game's
	scroll  image.Point // of the camera, between the last two pictures
	levels  levels
	size    image.Point
	pix     []Pixel // the picture starts at pix[guard]
	image   image.RGBA
	layers  []layer
	spans   []span
	points  []fmath.Vec // of paths
	shades  []shade
	passes  []pass
	sorted  []pass // by order alone

	stencils    []stencil
	stencilRows []columns
	knots       []knot

	number    uint64 // counts Resets
	lastSpans []span // of the frame before

	copies     []*Bitmap // of the pictures given to Image
	copiesUsed int
	scanner    scanner
	painted    painted
	damage     damage
	screen     screen
	scratch
	smoothScratch
}

// NewFrame returns an empty frame.
func NewFrame(size image.Point) *Frame {
	s := newSheet(size)
	return &Frame{size: size, density: 1, pix: s.pix, image: s.RGBA}
}

// NewSmoothFrame returns an empty frame for the smooth look, with density pixels to each of size's.
func NewSmoothFrame(size image.Point, density int) *Frame {
	f := NewFrame(size.Mul(density))
	f.smooth, f.density = true, density
	return f
}

// Size returns the picture's width and height.
func (f *Frame) Size() image.Point { return f.size }

// Reset forgets the layers and all that was drawn.
func (f *Frame) Reset() {
	f.Background, f.layers, f.copiesUsed = 0, f.layers[:0], 0
	f.spans, f.lastSpans = f.lastSpans[:0], f.spans
	f.points, f.shades, f.stencils, f.stencilRows = f.points[:0], f.shades[:0], f.stencils[:0], f.stencilRows[:0]
	f.screen.effects = f.screen.effects[:0]
	f.number++
}

// AddLayer starts a layer and returns its number, counted from 0.
func (f *Frame) AddLayer(s Style) int {
	s.OutlineWidth = min(max(s.OutlineWidth, 0), MaxOutline*f.density)
	if s.OutlineColor == 0 {
		s.OutlineWidth = 0
	}
	o, most := &s.Shadow.Offset, MaxShadow*f.density
	o.X, o.Y = min(max(o.X, -most), most), min(max(o.Y, -most), most)
	if s.Shadow.group = s.Group; f.smooth {
		s.Shadow.blur = min(f.density, maxBlur)
	}
	if s.Shadow.Color == 0 {
		s.Shadow = Shadow{}
	}
	n := len(f.layers)
	f.layers = slices.Grow(f.layers, 1)[:n+1]
	l := &f.layers[n]
	l.Style, l.ops, l.shapesUsed = s, l.ops[:0], 0
	l.rest, l.isRest = 0, false
	return n
}

// Split ends a layer, and returns a like one that is painted just above it. That
// number is also a Group, whose layers are stacked between the two.
func (f *Frame) Split(layer int) int {
	rest := f.AddLayer(f.layers[layer].Style)
	f.layers[layer].rest, f.layers[rest].isRest = rest, true
	return rest
}

// Visible returns the part of a layer that can affect the picture.
func (f *Frame) Visible(layer int) image.Rectangle {
	return f.layers[layer].Bounds.Inset(-f.layers[layer].reach())
}

// add appends an operation that covers box, given in the pen's plane.
// The caller sets the fields that its kind uses.
func (f *Frame) add(p *Pen, kind opKind, box image.Rectangle) *op {
	l := &f.layers[p.Layer]
	l.ops = slices.Grow(l.ops, 1)[:len(l.ops)+1]
	o := &l.ops[len(l.ops)-1]
	o.kind, o.box, o.tone = kind, box.Add(p.Shift), p.Tone
	if o.stencil = 0; f.smooth {
		o.stencil = p.Stencil
	}
	return o
}

// plan lists the passes from bottom to top.
func (f *Frame) plan() []pass {
	f.passes, f.sorted = f.passes[:0], f.sorted[:0]
	for i := range f.layers {
		l := &f.layers[i]
		if l.Shadow.Color != 0 && !f.castEarlier(i) {
			f.sorted = append(f.sorted, pass{l.Shadow.Order, i, true})
		}
		if !l.isRest {
			f.sorted = append(f.sorted, pass{l.Order, i, false})
		}
	}
	slices.SortStableFunc(f.sorted, func(a, b pass) int { return cmp.Compare(a.order, b.order) })
	f.planGroup(0)
	return f.passes
}

func (f *Frame) planGroup(group int) {
	for _, p := range f.sorted {
		l := &f.layers[p.layer]
		if l.Group != group {
			continue
		}
		f.passes = append(f.passes, p)
		for ; !p.shadow && l.rest != 0; l = &f.layers[l.rest] {
			f.planGroup(l.rest)
			f.passes = append(f.passes, pass{p.order, l.rest, false})
		}
	}
}

func (f *Frame) castEarlier(layer int) bool {
	for i := range layer {
		if f.layers[i].Shadow == f.layers[layer].Shadow {
			return true
		}
	}
	return false
}
