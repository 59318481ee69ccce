package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// tiny is a length, in pixels, that is only rounding error.
const tiny = 1e-9

// gap is the shortest way between two figures, or out of their overlap.
type gap struct {
	width  float64   // negative if they overlap
	normal fmath.Vec // the unit vector from the first toward the second
	point  fmath.Vec // on the first one's surface
}

// middle returns the point half way across.
func (g gap) middle() fmath.Vec { return g.point.Add(g.normal.Scale(g.width * 0.5)) }

// reversed returns the gap as seen from the second figure.
func (g gap) reversed() gap {
	return gap{g.width, fmath.Vec{}.Sub(g.normal), g.point.Add(g.normal.Scale(g.width))}
}

// distance measures the gap from a to b.
func distance(a, b *hull) gap {
	var g gap
	switch {
	case len(a.points) == 1 && len(b.points) == 1:
		g = pointToPoint(a.points[0], b.points[0], fmath.Vec{Y: 1})
	case len(b.points) == 1:
		g = a.coreToPoint(b.points[0])
	case len(a.points) == 1:
		g = b.coreToPoint(a.points[0]).reversed()
	default:
		g = coreToCore(a, b)
	}
	return gap{g.width - a.radius - b.radius, g.normal, g.point.Add(g.normal.Scale(a.radius))}
}

// pointToPoint measures from p to q, and takes the given normal if they are the same.
func pointToPoint(p, q, normal fmath.Vec) gap {
	d := q.Sub(p)
	width := d.Len()
	if width > tiny {
		normal = d.Scale(1 / width)
	}
	return gap{width, normal, p}
}

// coreToPoint measures from h, without its radius, to p.
func (h *hull) coreToPoint(p fmath.Vec) gap {
	if len(h.normals) == 0 {
		return pointToPoint(h.points[0], p, fmath.Vec{Y: 1})
	}
	edge, height := 0, -math.MaxFloat64
	for i, n := range h.normals {
		if d := p.Sub(h.points[i]).Dot(n); d > height {
			edge, height = i, d
		}
	}
	normal := h.normals[edge]
	if height >= 0 || len(h.normals) == 2 {
		// Outside, the nearest point is on the edge that p stands highest above.
		from, to := h.points[edge], h.after(edge)
		if along := normal.Perp(); p.Sub(from).Dot(along) < 0 {
			return pointToPoint(from, p, normal)
		} else if p.Sub(to).Dot(along) > 0 {
			return pointToPoint(to, p, normal)
		}
	}
	return gap{height, normal, p.Sub(normal.Scale(height))}
}

// bestEdge finds the edge of h that other stands highest above, and other's lowest corner over it.
func (h *hull) bestEdge(other *hull) (edge int, corner fmath.Vec, height float64) {
	height = -math.MaxFloat64
	for i, n := range h.normals {
		origin, lowest, low := h.points[i], 0, math.MaxFloat64
		for j, p := range other.points {
			if d := p.Sub(origin).Dot(n); d < low {
				lowest, low = j, d
			}
		}
		if low > height {
			edge, corner, height = i, other.points[lowest], low
		}
	}
	return edge, corner, height
}

// coreToCore measures between two segments or polygons, without their radii.
func coreToCore(a, b *hull) gap {
	edgeA, cornerB, heightA := a.bestEdge(b)
	edgeB, cornerA, heightB := b.bestEdge(a)
	face, edge, corner, height := a, edgeA, cornerB, heightA
	if heightB > heightA {
		face, edge, corner, height = b, edgeB, cornerA, heightB
	}
	normal := face.normals[edge]
	along := normal.Perp()
	best := gap{height, normal, corner.Sub(normal.Scale(height))}
	if face == b {
		best = best.reversed()
	}
	if height < -tiny || corner.Sub(face.points[edge]).Dot(along) >= 0 && corner.Sub(face.after(edge)).Dot(along) <= 0 {
		return best
	}
	// The corner lies beside the edge, so the nearest points may be any two.
	nearest := gap{width: math.MaxFloat64}
	for _, p := range b.points {
		if g := a.coreToPoint(p); g.width < nearest.width {
			nearest = g
		}
	}
	for _, p := range a.points {
		if g := b.coreToPoint(p); g.width < nearest.width {
			nearest = g.reversed()
		}
	}
	if nearest.width <= tiny {
		// Corners that touch give no direction of their own.
		nearest.normal = best.normal
	}
	return nearest
}

// maxCastSteps bounds cast, which converges as fast as Newton's method.
const maxCastSteps = 40

// cast moves a circle from p along path until it would sink into h. It returns
// the share of path covered and the gap from h there. A circle that starts in
// h is stopped only if it goes deeper.
func (h *hull) cast(p, path fmath.Vec, radius float64) (t float64, g gap, hit bool) {
	for range maxCastSteps {
		g = h.coreToPoint(p.Add(path.Scale(t)))
		g.width -= h.radius + radius
		closing := -path.Dot(g.normal)
		if closing <= tiny {
			return 0, g, false
		}
		if g.width <= tiny {
			break
		}
		if t += g.width / closing; t > 1 {
			return 0, g, false
		}
	}
	return t, g, true
}
