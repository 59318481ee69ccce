package physics

import (
	"iter"
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	arcSag       = 0.02 // px; how far an arc's pieces may lie from the true circle
	maxArcTurn   = 0.1  // radians, from one piece of an arc to the next
	maxArcPieces = 4096
	// A chain is a curve where it turns by less than the angle of this tangent, 15°, and has a corner elsewhere.
	gentleSlope = 0.268
)

// Chain returns all points within radius of a line through the points: a hill, a
// funnel, a track. It need not be convex, and is a loop if it ends where it starts.
// It makes one shape, along which things slide and roll without a bump.
func Chain(radius float64, points ...fmath.Vec) Geometry {
	var line []fmath.Vec
	for _, p := range points {
		if p = limitVec(p); len(line) == 0 || p.Sub(line[len(line)-1]).Len() >= minEdge {
			line = append(line, p)
		}
	}
	if len(line) < 3 {
		line = append(line, fmath.Vec{})
		return Capsule(line[0], line[max(len(line)-2, 0)], radius)
	}
	return Geometry{many: line, radius: max(limit(radius), 0), chain: true}
}

// Arc returns a [Chain] of the given thickness along a circle, from one angle to
// another. A whole turn or more makes a ring.
func Arc(center fmath.Vec, radius, from, to, thickness float64) Geometry {
	radius, from = max(limit(radius), 0), limit(from)
	turn := fmath.Clamp(limit(to)-from, -fmath.Tau, fmath.Tau)
	step := min(math.Sqrt(8*arcSag/max(radius, minEdge)), maxArcTurn)
	points := make([]fmath.Vec, min(fmath.Floor(math.Abs(turn)/step)+1, maxArcPieces)+1)
	for i := range points {
		points[i] = limitVec(center).Add(fmath.Dir(from + fmath.Mul(turn, float64(i)/float64(len(points)-1))).Scale(radius))
	}
	if math.Abs(turn) > fmath.Tau-tiny {
		points[len(points)-1] = points[0]
	}
	return Chain(thickness/2, points...)
}

// pieces yields the convex parts of a figure: itself, or a chain's capsules.
func (g *Geometry) pieces() iter.Seq[Geometry] {
	return func(yield func(Geometry) bool) {
		if !g.chain {
			yield(*g)
			return
		}
		for i := 1; i < len(g.many) && yield(Capsule(g.many[i-1], g.many[i], g.radius)); i++ {
		}
	}
}

// link makes a shape one piece of a chain. Pieces are in their chain's list, and not in their body's.
type link struct {
	whole *shape
	// The directions in which the line goes on from the piece's two ends, if the piece runs along +X. Zero at a free end.
	onward [2]fmath.Vec
	moves  uint64 // of its body, when it was last placed
}

// setChain makes s a whole chain. The pieces that it has already keep their ids, and so their contacts.
func (s *shape) setChain(g *Geometry) {
	if s.chain == nil {
		s.chain = &chain{}
	}
	c, line, count := s.chain, g.many, len(g.many)-1
	c.cutTo(count)
	for len(c.pieces) < count {
		c.pieces = append(c.pieces, s.body.newShape())
	}
	c.links = resized(c.links, count)
	heading := func(i int) fmath.Vec { return line[i+1].Sub(line[i]).Unit() }
	closed := line[0].Sub(line[count]).Len() < minEdge
	for i, p := range c.pieces {
		capsule, undo := Capsule(line[i], line[i+1], g.radius), mirrored(heading(i))
		p.tag, p.disabled, p.oneWay = s.tag, s.disabled, s.oneWay
		p.restitution, p.friction, p.density = s.restitution, s.friction, s.density
		p.setGeometry(&capsule)
		p.place()
		c.links[i] = link{whole: s, moves: s.body.moves}
		p.link = &c.links[i]
		if i > 0 || closed {
			p.link.onward[0] = heading((i + count - 1) % count).Scale(-1).Turn(undo)
		}
		if i+1 < count || closed {
			p.link.onward[1] = heading((i + 1) % count).Turn(undo)
		}
		// The round ends lie in the next pieces, and must not be weighed twice.
		length, width := line[i+1].Sub(line[i]).Len(), g.radius+g.radius
		p.area = fmath.Mul(length, width)
		p.moment = fmath.Mul(p.area/12, fmath.Mul(length, length)+fmath.Mul(width, width))
	}
	c.bundles = c.bundles[:0]
	c.addBundles(line, 0, g.radius)
	round := Geometry{few: [inlinePoints]fmath.Vec{c.bundles[0].center}, radius: c.bundles[0].radius}
	s.setGeometry(&round)
	s.place()
	if w := s.body.world; w.chains.wholes == nil {
		w.chains = chainTouches{map[pairID]wholeTouch{}, map[pairID]pairID{}}
	}
}

func (c *chain) cutTo(count int) {
	for ; len(c.pieces) > count; c.pieces = c.pieces[:len(c.pieces)-1] {
		c.pieces[len(c.pieces)-1].release()
	}
}

func (s *shape) dropChain() {
	if s.chain != nil {
		s.chain.cutTo(0)
		s.chain = nil
	}
}

// whole returns the shape that a game knows s as.
func (s *shape) whole() *shape {
	if s.link != nil {
		return s.link.whole
	}
	return s
}

// line returns a chain's points there and back, which as a polygon covers just the chain.
func (s *shape) line() []fmath.Vec {
	pieces := s.placedPieces()
	points := append(make([]fmath.Vec, 0, 2*len(pieces)), pieces[0].hull.points[0])
	for _, p := range pieces {
		points = append(points, p.hull.points[1])
	}
	for i := len(pieces) - 1; i > 0; i-- {
		points = append(points, points[i])
	}
	return points
}

// smooth corrects the gap of a pair that has a piece of a chain. It reports false if there is no true contact.
func (s *sweeper) smooth(p pair, g gap) (_ gap, ok bool) {
	if p.b.link == nil {
		return p.a.link.smooth(s.a, s.b, g)
	}
	g, ok = p.b.link.smooth(s.b, s.a, g.reversed())
	return g.reversed(), ok
}

// smooth looks at a gap from the piece to another shape. One that starts from an end which the next piece
// covers would be a bump. In a hollow it is measured from the piece's side instead, and on a hill dropped.
func (l *link) smooth(piece, other *hull, g gap) (_ gap, ok bool) {
	along := piece.normals[0].Perp()
	normal, end := g.normal.Turn(mirrored(along)), 0
	if normal.X > 0 {
		end = 1
	}
	onward := l.onward[end]
	if math.Abs(normal.X) <= tiny || normal.Dot(onward) <= tiny {
		return g, true
	}
	side := math.Copysign(1, onward.Cross(normal)*normal.X) // of the chain, that the other shape is on
	if onward.Y*side < -tiny || onward.X*normal.X <= 0 {
		return g, false
	}
	out := along.Perp().Scale(side)
	lowest := other.points[0]
	for _, p := range other.points[1:] {
		if p.Dot(out) < lowest.Dot(out) {
			lowest = p
		}
	}
	height := lowest.Sub(piece.points[0]).Dot(out) - piece.radius
	if height-other.radius < g.width-nearGap {
		return g, false // a corner of the other shape reaches round the piece
	}
	return gap{height - other.radius, out, lowest.Sub(out.Scale(height))}, true
}

// followCurves has each body that slides on along a chain take its gentle turns as a
// curve: with no bounce, and if it is a ball, with all of its speed.
func (s *solver) followCurves(w *World, boost fmath.Vec) {
	for _, c := range s.queue {
		piece, rider, normal := c.b, c.a, c.normal
		if piece.link == nil {
			piece, rider, normal = c.a, c.b, normal.Scale(-1)
		}
		if piece.link == nil || !w.chains.wholes[c.wholeID(false)].begun {
			continue
		}
		b, p := rider.body, &c.points[0]
		speed := b.velocity.linear.Sub(piece.body.velocity.at(p.at.Sub(piece.body.center)))
		var fall fmath.Vec
		if b.falls && !piece.body.falls {
			speed, fall = speed.Sub(boost), boost
		}
		into, along := speed.Dot(normal), speed.Dot(normal.Perp())
		if into > fmath.Mul(gentleSlope, math.Abs(along)) {
			continue
		}
		c.points[0].speed, c.points[1].speed = 0, 0
		reached := p.impulse.normal > 0 || c.left(p) <= touchGap
		if into > tiny && reached && rider.arm < minEdge && b.kind == Dynamic && piece.body.kind != Dynamic {
			// On average the ball spends half of the step on its old heading, and gravity works along that.
			heading := normal.Perp().Scale(math.Copysign(1, along))
			turn := heading.Scale(speed.Len() + fmath.Mul(fall.Dot(speed.Unit().Sub(heading)), 0.5)).Sub(speed)
			b.velocity.linear, b.flight.linear = b.velocity.linear.Add(turn), b.flight.linear.Add(turn)
		}
	}
}
