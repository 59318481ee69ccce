package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// faceAlignment is the cosine of the largest angle between a gap and an edge's
// normal at which the edge still counts as the face in contact.
const faceAlignment = 0.9999

// manifold is where two shapes touch: at one point, or at both ends of a stretch of edge.
type manifold struct {
	count int
	gaps  [2]gap // with one normal; the second lies further along its Perp
}

// findManifold widens the gap from a to b to two points if an edge lies along another.
func findManifold(a, b *hull, g gap) manifold {
	single := manifold{1, [2]gap{g}}
	if len(a.points) == 1 || len(b.points) == 1 {
		return single
	}
	edgeA, alignedA := a.edgeFacing(g.normal)
	edgeB, alignedB := b.edgeFacing(g.normal.Scale(-1))
	if max(alignedA, alignedB) < faceAlignment {
		return single
	}
	var m manifold
	if alignedA >= alignedB {
		m = clipEdge(a, edgeA, b, edgeB)
	} else {
		m = clipEdge(b, edgeB, a, edgeA)
		m.gaps[0], m.gaps[1] = m.gaps[1].reversed(), m.gaps[0].reversed()
	}
	if m.count == 0 {
		return single
	}
	return m
}

// edgeFacing returns the edge whose normal is nearest to dir, and their dot product.
func (h *hull) edgeFacing(dir fmath.Vec) (edge int, aligned float64) {
	aligned = -math.MaxFloat64
	for i, n := range h.normals {
		if d := n.Dot(dir); d > aligned {
			edge, aligned = i, d
		}
	}
	return edge, aligned
}

// clipEdge measures from an edge of face to both ends of the part of other's edge that lies over it.
func clipEdge(face *hull, edge int, other *hull, otherEdge int) manifold {
	origin, normal := face.points[edge], face.normals[edge]
	along := normal.Perp()
	// Edges that face each other run opposite ways.
	p, q := other.after(otherEdge), other.points[otherEdge]
	from, to := p.Sub(origin).Dot(along), q.Sub(origin).Dot(along)
	lo, hi := max(from, 0), min(to, face.after(edge).Sub(origin).Dot(along))
	if hi-lo < minEdge {
		return manifold{}
	}
	m := manifold{count: 2}
	for i, x := range [2]float64{lo, hi} {
		height := p.Lerp(q, (x-from)/(to-from)).Sub(origin).Dot(normal)
		m.gaps[i] = gap{height - face.radius - other.radius, normal, origin.Add(along.Scale(x)).Add(normal.Scale(face.radius))}
	}
	return m
}
