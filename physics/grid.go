package physics

import (
	"math"
	"math/bits"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// minIndexed is the number of shapes from which cells beat testing every one.
const minIndexed = 48

// grid is a set of proxies, sorted into square cells if there are many. Each
// lies in the one cell that holds its top left corner, and is no larger than a
// cell; the few that are larger are kept apart. The plane's rows of cells are
// wound round a ring of buckets, so a grid has no edge, and a row is contiguous.
type grid struct {
	proxies []proxy // in order of id
	indexed bool

	large    []proxy
	sorted   []proxy // by bucket
	starts   []int32 // bucket i is sorted[starts[i]:starts[i+1]]
	buckets  []int32 // of each proxy, while sorting; -1 if it is large
	cell     float64 // px
	perPixel float64 // 1 / cell
	stride   int     // buckets from one row to the next
	ring     int     // how many buckets there are; a power of two
}

// list makes a proxy for each shape that can touch anything, on the static
// bodies or on the others. Until takeBoxes is called, its box is the whole plane.
func (g *grid) list(w *World, bodies []*body, static bool) {
	g.proxies, g.indexed = g.proxies[:0], false
	for _, b := range bodies {
		if !b.disabled && (b.kind == Static) == static {
			g.add(w, b, !static)
		}
	}
}

// add lists a body's shapes, with each chain as a whole or in pieces.
func (g *grid) add(w *World, b *body, whole bool) {
	const far = math.MaxFloat64
	plane := fmath.Rect{Min: fmath.V(-far, -far), Max: fmath.V(far, far)}
	for s := b.first; s != nil; s = s.next {
		if s.disabled || s.tag == 0 {
			continue
		}
		parts := s.self[:]
		if !whole {
			parts = s.placedPieces()
		}
		for _, p := range parts {
			g.proxies = append(g.proxies, proxy{plane, s.tag.bit(), w.tags[s.tag].partners, p.id, p})
		}
	}
}

// takeBoxes gives each proxy its shape's box.
func (g *grid) takeBoxes() {
	for i := range g.proxies {
		g.proxies[i].box = g.proxies[i].shape.box
	}
}

// index readies the grid for searches.
func (g *grid) index() {
	if g.indexed = len(g.proxies) >= minIndexed; g.indexed {
		g.fillCells()
	}
}

func (p *proxy) extent() float64 { return max(p.box.Max.X-p.box.Min.X, p.box.Max.Y-p.box.Min.Y) }

// cellSize returns the largest extent that is not far above those of nine proxies in ten.
func (g *grid) cellSize() float64 {
	var counts [64]int // by the power of two that extents lie under
	var largest [64]float64
	for i := range g.proxies {
		extent := g.proxies[i].extent()
		class := bits.Len(uint(fmath.Floor(extent)))
		counts[class]++
		largest[class] = max(largest[class], extent)
	}
	class := 0
	for seen := counts[0]; seen*10 < len(g.proxies)*9; seen += counts[class] {
		class++
	}
	return max(largest[class], largest[class+1], 1)
}

func (g *grid) fillCells() {
	// The slack covers the rounding in a search's reach.
	limit := g.cellSize()
	g.cell = fmath.Mul(limit, 1.001)
	g.perPixel = 1 / g.cell
	g.ring = 2 << bits.Len(uint(len(g.proxies)))
	g.stride = fmath.Floor(math.Sqrt(float64(g.ring))) | 1

	// A counting sort. Counts go two places up, and each bucket's cursor one.
	g.starts = resized(g.starts, g.ring+2)
	clear(g.starts)
	g.buckets, g.large = resized(g.buckets, len(g.proxies)), g.large[:0]
	for i := range g.proxies {
		if p := &g.proxies[i]; p.extent() > limit {
			g.buckets[i], g.large = -1, append(g.large, *p)
		} else {
			g.buckets[i] = int32(g.bucket(g.cellAt(p.box.Min)))
			g.starts[g.buckets[i]+2]++
		}
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.sorted = resized(g.sorted, len(g.proxies))
	for i, bucket := range g.buckets {
		if bucket >= 0 {
			g.sorted[g.starts[bucket+1]] = g.proxies[i]
			g.starts[bucket+1]++
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (g *grid) cellAt(p fmath.Vec) (x, y int64) {
	return int64(fmath.Floor(p.X * g.perPixel)), int64(fmath.Floor(p.Y * g.perPixel))
}

func (g *grid) bucket(x, y int64) int { return int((x + y*int64(g.stride)) & int64(g.ring-1)) }

// search adds to found the shapes of g that p may touch, leaving out the first
// so many proxies, the last of which has the id after.
func (bp *broadPhase) search(g *grid, p *proxy, skip int, after uint64) {
	if !g.indexed {
		bp.scan(g.proxies[skip:], p, after)
		return
	}
	left, top := g.cellAt(p.box.Min.Sub(fmath.V(g.cell, g.cell)))
	right, bottom := g.cellAt(p.box.Max)
	if right-left >= int64(g.stride) || bottom-top >= int64(g.ring/g.stride) {
		// So wide a search would come to some buckets twice.
		bp.scan(g.proxies[skip:], p, after)
		return
	}
	bp.scan(g.large, p, after)
	for y := top; y <= bottom; y++ {
		first := g.bucket(left, y)
		end := first + int(right-left) + 1
		if end > g.ring {
			bp.scan(g.sorted[:g.starts[end-g.ring]], p, after)
			end = g.ring
		}
		bp.scan(g.sorted[g.starts[first]:g.starts[end]], p, after)
	}
}
