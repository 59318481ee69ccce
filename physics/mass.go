package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// lamina is how a flat figure's area is spread.
type lamina struct {
	area     float64
	centroid fmath.Vec
	moment   float64 // the polar second moment of area, about the centroid
}

func (h *hull) lamina() lamina {
	if len(h.points) > 2 {
		return polygonLamina(h.points)
	}
	// A circle is a capsule of no length: a rectangle, and a disc split between its ends.
	a, b, r := h.points[0], h.after(0), h.radius
	length := b.Sub(a).Len()
	rr, ll := fmath.Mul(r, r), fmath.Mul(length, length)
	disc, rectangle := fmath.Mul(math.Pi, rr), fmath.Mul(r+r, length)
	discSpread := fmath.Mul(rr, 0.5) + fmath.Mul(ll, 0.25) + fmath.Mul(length*r, 4/(3*math.Pi))
	rectangleSpread := (fmath.Mul(4, rr) + ll) / 12
	return lamina{disc + rectangle, a.Lerp(b, 0.5), fmath.Mul(disc, discSpread) + fmath.Mul(rectangle, rectangleSpread)}
}

// polygonLamina sums a fan of triangles about the first corner.
func polygonLamina(points []fmath.Vec) lamina {
	var l lamina
	for i := 2; i < len(points); i++ {
		p, q := points[i-1].Sub(points[0]), points[i].Sub(points[0])
		area := fmath.Mul(math.Abs(p.Cross(q)), 0.5)
		l.area += area
		l.centroid = l.centroid.Add(p.Add(q).Scale(area / 3))
		l.moment += fmath.Mul(area/6, p.Dot(p)+p.Dot(q)+q.Dot(q))
	}
	if l.area == 0 {
		return lamina{centroid: points[0]}
	}
	l.centroid = l.centroid.Scale(1 / l.area)
	l.moment -= fmath.Mul(l.area, l.centroid.Dot(l.centroid))
	l.centroid = l.centroid.Add(points[0])
	return l
}

// weigh works out the body's mass, centre and inertia from its shapes.
func (b *body) weigh() {
	if b.kind == Dynamic {
		b.weighDynamic()
	}
	b.center = b.position.Add(b.localCenter.Turn(b.dir))
	if b.kind == Static {
		return
	}
	for s := b.first; s != nil; s = s.next {
		s.arm = 0
		for _, piece := range s.pieces() {
			piece.arm = 0
			for _, p := range piece.local.points {
				piece.arm = max(piece.arm, p.Sub(b.localCenter).Len())
			}
			s.arm = max(s.arm, piece.arm)
		}
	}
}

func (b *body) weighDynamic() {
	var mass, inertia float64
	var lever fmath.Vec
	for s := range b.pieces {
		m := fmath.Mul(s.density, s.area)
		mass += m
		lever = lever.Add(s.centroid.Scale(m))
	}
	b.localCenter, b.invMass, b.invInertia = fmath.Vec{}, 1, 0
	switch {
	case b.givenMass > 0:
		b.invMass = 1 / max(b.givenMass, minMass)
	case mass >= minMass:
		b.invMass = 1 / mass
		b.localCenter = lever.Scale(b.invMass)
	}
	if b.fixedSpin || mass < minMass {
		return
	}
	for s := range b.pieces {
		d := s.centroid.Sub(b.localCenter)
		inertia += fmath.Mul(s.density, s.moment+fmath.Mul(s.area, d.Dot(d)))
	}
	if spread := inertia / mass; spread > minEdge*minEdge {
		b.invInertia = b.invMass / spread
	}
}
