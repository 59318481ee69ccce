package physics

import (
	"math/bits"

	"github.com/retake-engine/retake/fmath"
)

const (
	stripCount  = 64  // along each axis; a power of two
	maxStripped = 512 // proxies; the sets grow with their number, so beyond this a grid wins
)

// strips finds the neighbours in a crowd with few branches and no sorting. It cuts
// the crowd's bounds into strips along each axis, and keeps for each strip the set
// of proxies that start no later, and the set of those that end no sooner. Four of
// these sets have in common just the proxies that share strips with a box both ways.
type strips struct {
	sets  []stripSets // for each 64 proxies
	spans []span      // of each proxy
}

// stripSets has one bit for each proxy.
type stripSets struct{ left, top, right, bottom [stripCount]uint64 }

// span is the strips in which a box's sides lie.
type span struct{ left, top, right, bottom uint8 }

// fill sorts the proxies into strips. It reports false if they are too many, or too far apart for strips to part them.
func (st *strips) fill(proxies []proxy) bool {
	if len(proxies) > maxStripped {
		return false
	}
	all, sides := proxies[0].box, fmath.Vec{}
	for i := range proxies {
		box := &proxies[i].box
		include(&all, box)
		sides = sides.Add(box.Size())
	}
	size, mean := all.Size(), sides.Scale(1/float64(len(proxies)))
	if size.X > fmath.Mul(mean.X, stripCount) || size.Y > fmath.Mul(mean.Y, stripCount) {
		return false
	}
	perX, perY := (stripCount-1)/(size.X+1), (stripCount-1)/(size.Y+1)
	st.sets, st.spans = resized(st.sets, (len(proxies)+63)/64), resized(st.spans, len(proxies))
	clear(st.sets)
	for i := range proxies {
		lo, hi := proxies[i].box.Min.Sub(all.Min), proxies[i].box.Max.Sub(all.Min)
		s := span{strip(lo.X * perX), strip(lo.Y * perY), strip(hi.X * perX), strip(hi.Y * perY)}
		set, bit := &st.sets[i/64], uint64(1)<<(uint(i)%64)
		set.left[s.left] |= bit
		set.top[s.top] |= bit
		set.right[s.right] |= bit
		set.bottom[s.bottom] |= bit
		st.spans[i] = s
	}
	for i := range st.sets {
		st.sets[i].accumulate()
	}
	return true
}

func strip(x float64) uint8 { return uint8(fmath.Floor(x)) % stripCount }

func (s *stripSets) accumulate() {
	var left, top, right, bottom uint64
	for i := range stripCount {
		j := stripCount - 1 - i
		left, top, right, bottom = left|s.left[i], top|s.top[i], right|s.right[j], bottom|s.bottom[j]
		s.left[i], s.top[i], s.right[j], s.bottom[j] = left, top, right, bottom
	}
}

// appendAfter adds the shapes that proxy i may touch among those after it, in order.
func (st *strips) appendAfter(found []*shape, proxies []proxy, i int) []*shape {
	p, s := &proxies[i], st.spans[i]
	later := ^uint64(1) << (uint(i) % 64)
	for word := i / 64; word < len(st.sets); word++ {
		set := &st.sets[word]
		near := later & set.left[s.right] & set.top[s.bottom] & set.right[s.left] & set.bottom[s.top]
		for ; near != 0; near &= near - 1 {
			if q := &proxies[word*64+bits.TrailingZeros64(near)]; meet(&p.box, &q.box) && p.partners&q.bit != 0 {
				found = append(found, q.shape)
			}
		}
		later = ^uint64(0)
	}
	return found
}
