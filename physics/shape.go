package physics

import (
	"iter"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// ShapeDef describes a new shape.
type ShapeDef struct {
	// Geometry is relative to the body's Position and Angle.
	Geometry Geometry
	// Tag decides what the shape touches.
	Tag Tag
	// Restitution is the share of its speed that a bounce keeps; a pair uses the
	// larger of its two. Friction is Coulomb's coefficient; a pair uses the
	// geometric mean. Density is mass per square pixel; zero means 1.
	Restitution, Friction, Density float64
	// OneWay makes a floor that stops only what comes from above. It turns with its body.
	OneWay bool
}

// Shape is a handle to a part of a body. Handles can be copied and
// compared. One that is zero, or whose shape was removed, does nothing and returns zeros.
type Shape struct {
	shape *shape
	id    uint64
}

type shape struct {
	// id is the body's serial, then the shape's place on the body. A step visits
	// shapes in this order. It is zero once removed.
	id       uint64
	body     *body
	next     *shape
	chain    *chain    // nil unless it is a whole chain, which is only a circle round its pieces
	link     *link     // nil unless it is a piece of a chain
	self     [1]*shape // for pieces
	tag      Tag
	disabled bool
	oneWay   bool

	arm    float64    // from the body's centre of mass to the furthest point of the core
	bounds fmath.Rect // of hull
	box    fmath.Rect // holds hull all through the step
	hull   hull       // in the world
	local  hull

	restitution, friction, density float64
	lamina
	inradius float64 // of the largest circle about the centroid that lies inside

	room [4 * inlinePoints]fmath.Vec // for hull and local
}

// AddShape attaches a shape to the body.
func (b Body) AddShape(def ShapeDef) Shape {
	if !b.Valid() {
		return Shape{}
	}
	p := b.body
	s := p.newShape()
	if s.tag = def.Tag; !p.world.knows(s.tag) {
		s.tag = 0
	}
	s.oneWay = def.OneWay
	s.restitution, s.friction = max(limit(def.Restitution), 0), max(limit(def.Friction), 0)
	if s.density = limit(def.Density); s.density <= 0 {
		s.density = 1
	}
	if p.last == nil {
		p.first = s
	} else {
		p.last.next = s
	}
	p.last = s
	s.reshape(&def.Geometry)
	return s.handle()
}

// newShape returns a shape with the body's next id, which is in no list yet.
func (b *body) newShape() *shape {
	b.shapesMade++
	s := b.world.shapePool.get()
	s.id, s.body, s.next, s.chain, s.link, s.disabled = b.serial<<32|uint64(b.shapesMade), b, nil, nil, nil, false
	s.self[0] = s
	return s
}

// SetGeometry gives the shape another figure, as for a ball that grows or a ring that closes in. It
// keeps its contacts, unless it becomes a chain or ceases to be one. A body whose Mass was not given is weighed again.
func (s Shape) SetGeometry(g Geometry) {
	if s.Valid() {
		s.shape.body.wake() // what the old figure held up
		s.shape.reshape(&g)
	}
}

func (s *shape) reshape(g *Geometry) {
	if g.chain {
		s.setChain(g)
	} else {
		s.dropChain()
		s.setGeometry(g)
		s.place()
	}
	s.body.weigh()
	s.body.changed()
}

func (s *shape) setGeometry(g *Geometry) {
	const half = len(s.room) / 2
	s.local = g.hull(s.room[:half])
	s.hull = sizedHull(len(s.local.points), g.radius, s.room[half:])
	s.lamina = s.local.lamina()
	s.inradius = g.radius
	if len(s.local.points) > 2 {
		s.inradius = math.MaxFloat64
		for i, n := range s.local.normals {
			s.inradius = min(s.inradius, s.local.points[i].Sub(s.centroid).Dot(n))
		}
	}
}

// Shapes yields the body's shapes in order of creation. The loop may remove
// shapes and add them; it does not reach the added ones.
func (b Body) Shapes() iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if !b.Valid() || b.body.last == nil {
			return
		}
		for s, last := b.body.first, b.body.last.id; s != nil && s.id <= last; {
			seen := s.handle()
			if !yield(seen) || !b.Valid() {
				return
			}
			if !seen.Valid() {
				s = b.body.first
			}
			for s != nil && s.id <= seen.id {
				s = s.next
			}
		}
	}
}

func (s *shape) handle() Shape { return Shape{s, s.id} }

func (s *shape) place() {
	if len(s.local.points) == 1 {
		center := s.local.points[0].Turn(s.body.dir).Add(s.body.position)
		s.hull.points[0] = center
		corner := fmath.V(s.hull.radius, s.hull.radius)
		s.bounds.Min, s.bounds.Max = center.Sub(corner), center.Add(corner)
		return
	}
	s.hull.transform(&s.local, s.body.position, s.body.dir)
	s.bounds = s.hull.bounds()
}

func (s *shape) release() {
	s.dropChain()
	s.id = 0
	s.body.world.shapePool.put(s)
}

// Valid reports whether the shape is still in its world.
func (s Shape) Valid() bool { return s.shape != nil && s.shape.id == s.id }

// Remove takes the shape off its body. The next step ends its contacts.
func (s Shape) Remove() {
	if !s.Valid() {
		return
	}
	b := s.shape.body
	b.wake()
	from, before := &b.first, (*shape)(nil)
	for *from != s.shape {
		from, before = &(*from).next, *from
	}
	*from = s.shape.next
	s.shape.release()
	if *from == nil {
		b.last = before
	}
	b.weigh()
	b.changed()
}

// Body returns the body that the shape is part of.
func (s Shape) Body() Body {
	if !s.Valid() {
		return Body{}
	}
	return s.shape.body.handle()
}

// Tag returns the shape's tag.
func (s Shape) Tag() Tag {
	if !s.Valid() {
		return 0
	}
	return s.shape.tag
}

// Enabled reports the shape's own setting, whether or not its body is enabled.
func (s Shape) Enabled() bool { return s.Valid() && !s.shape.disabled }

// SetEnabled switches the shape on or off. Off, it is out of all contacts and
// queries, but still counts toward the body's mass.
func (s Shape) SetEnabled(on bool) {
	if s.Valid() && s.shape.disabled == on {
		s.shape.disabled = !on
		for _, p := range s.shape.pieces() {
			p.disabled = !on
		}
		s.shape.body.changed()
	}
}

// Solid reports whether the shape's tag collides with some tag.
func (s Shape) Solid() bool {
	if !s.Valid() {
		return false
	}
	w := s.shape.body.world
	for other := range w.tags {
		if *w.rule(s.shape.tag, Tag(other)) == collide {
			return true
		}
	}
	return false
}

// Bounds returns the smallest upright rectangle round the shape, in the world.
func (s Shape) Bounds() fmath.Rect {
	if !s.Valid() {
		return fmath.Rect{}
	}
	pieces := s.shape.placedPieces()
	bounds := pieces[0].bounds
	for _, p := range pieces[1:] {
		include(&bounds, &p.bounds)
	}
	return bounds
}

// Outline returns the shape in the world, as all that lies within radius of a
// core: one point for a circle, two for a capsule, or the corners of a polygon,
// clockwise on screen. A chain's points run there and back. The slice is the caller's.
func (s Shape) Outline() (points []fmath.Vec, radius float64) {
	if !s.Valid() {
		return nil, 0
	}
	if s.shape.chain != nil {
		return s.shape.line(), s.shape.chain.pieces[0].hull.radius
	}
	return slices.Clone(s.shape.hull.points), s.shape.hull.radius
}
