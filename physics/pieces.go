package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// chain is the pieces of a whole chain. When its body moves, only the whole is placed and paired.
// A piece is placed once something comes near it, so a turning ring costs little more than a still one.
type chain struct {
	pieces  []*shape
	links   []link
	bundles []bundle // a binary tree, in which each bundle is followed by its two halves
	travel  motion   // for which the whole's box was found
}

// bundle is a circle, in the body's frame, round some pieces in a row.
type bundle struct {
	center fmath.Vec
	radius float64
	piece  int32 // the first
	size   int32 // how many bundles this one and those inside it are; 1 for a single piece
}

// bundleSlack covers the rounding of a bundle's place, in pixels, up to 1e13 from the origin.
const bundleSlack = 0.01

func (c *chain) addBundles(line []fmath.Vec, first int, radius float64) {
	box := fmath.Rect{Min: line[0], Max: line[0]}
	for _, p := range line[1:] {
		include(&box, &fmath.Rect{Min: p, Max: p})
	}
	center, furthest := box.Center(), 0.0
	for _, p := range line {
		if d := p.Sub(center).Dot(p.Sub(center)); d > furthest {
			furthest = d
		}
	}
	count := len(line) - 1
	c.bundles = append(c.bundles, bundle{center, math.Sqrt(furthest) + radius + bundleSlack, int32(first), int32(2*count - 1)})
	if half := count / 2; half > 0 {
		c.addBundles(line[:half+1], first, radius)
		c.addBundles(line[half:], first+half, radius)
	}
}

// pieces returns a whole shape's convex parts: itself, or those of its chain, which may not be placed.
func (s *shape) pieces() []*shape {
	if s.chain != nil {
		return s.chain.pieces
	}
	return s.self[:]
}

// pieces yields the convex parts of all of the body's shapes, which may not be placed.
func (b *body) pieces(yield func(*shape) bool) {
	for s := b.first; s != nil; s = s.next {
		for _, p := range s.pieces() {
			if !yield(p) {
				return
			}
		}
	}
}

func (s *shape) placedPieces() []*shape {
	pieces := s.pieces()
	for _, p := range pieces {
		p.catchUp()
	}
	return pieces
}

// catchUp places a piece of a chain, if its body has moved since it last was.
func (s *shape) catchUp() {
	if l := s.link; l != nil && l.moves != s.body.moves {
		l.moves = s.body.moves
		s.place()
	}
}

// appendWithin appends the pieces of a whole shape whose bounds meet box, placed and in order.
func (s *shape) appendWithin(dst []*shape, box *fmath.Rect) []*shape {
	if !meet(box, &s.bounds) {
		return dst
	}
	if s.chain == nil {
		return append(dst, s)
	}
	bundles, b := s.chain.bundles, s.body
	for i := 0; i < len(bundles); i++ {
		n := &bundles[i]
		at := n.center.Turn(b.dir).Add(b.position)
		if at.X+n.radius < box.Min.X || at.X-n.radius > box.Max.X || at.Y+n.radius < box.Min.Y || at.Y-n.radius > box.Max.Y {
			i += int(n.size) - 1
		} else if p := s.chain.pieces[n.piece]; n.size == 1 {
			if p.catchUp(); meet(box, &p.bounds) {
				dst = append(dst, p)
			}
		}
	}
	return dst
}

// appendSweeping appends the pieces of a shape in a pair whose boxes for this step meet box.
func (s *shape) appendSweeping(dst []*shape, box *fmath.Rect) []*shape {
	if s.chain == nil {
		if meet(box, &s.box) {
			dst = append(dst, s)
		}
		return dst
	}
	// A piece's box meets the given one only if its bounds meet that one swept backward.
	travel := &s.chain.travel
	near := box.Grow(nearGap/2 + bundleSlack + fmath.Mul(math.Abs(travel.angular), s.arm))
	near.Min.X, near.Max.X = stretchSpan(near.Min.X, near.Max.X, -travel.linear.X)
	near.Min.Y, near.Max.Y = stretchSpan(near.Min.Y, near.Max.Y, -travel.linear.Y)
	kept := len(dst)
	dst = s.appendWithin(dst, &near)
	for _, p := range dst[kept:] {
		if p.sweepBox(&p.box, travel, nearGap/2); meet(box, &p.box) {
			dst[kept] = p
			kept++
		}
	}
	return dst[:kept]
}

// appendPieces appends the pairs of pieces, within a pair of shapes, whose boxes meet.
func (bp *broadPhase) appendPieces(dst []pair, p pair) []pair {
	bp.near[0] = p.a.appendSweeping(bp.near[0][:0], &p.b.box)
	for _, a := range bp.near[0] {
		bp.near[1] = p.b.appendSweeping(bp.near[1][:0], &a.box)
		for _, b := range bp.near[1] {
			dst = append(dst, pair{a, b})
		}
	}
	return dst
}

// splitChains puts pieces in the place of the whole chains in a list of pairs.
func (bp *broadPhase) splitChains(list *[]pair) {
	split := bp.spare[:0]
	for _, p := range *list {
		split = bp.appendPieces(split, p)
	}
	sortPairs(split)
	*list, bp.spare = split, *list
}

func sortPairs(list []pair) {
	slices.SortFunc(list, func(p, q pair) int { return cmp.Or(cmp.Compare(p.a.id, q.a.id), cmp.Compare(p.b.id, q.b.id)) })
}
