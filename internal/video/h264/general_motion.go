package h264

import "slices"

// maxVector is the longest vector each way, in quarter samples. The lowest level that we use allows it.
const maxVector = 1020

// A finder is the search for the current macroblock's motion.
type finder struct {
	best struct {
		motion
		prediction plane
		distance   int // of the prediction from the luma
		rank       int // that, and what its vector is worth, in sixteenths
	}
	tried  [12]motion // the latest
	tries  int
	blends [2]lumaBlock // for predictions between half samples
	spare  int          // the one that best does not use

	// halves keeps the predictions at half samples, by the low two bits of each axis.
	halves [16]struct {
		block lumaBlock
		of    motion
	}
	hasHalf uint16
}

func (f *finder) reset() {
	f.best.distance, f.best.rank, f.tries, f.hasHalf = unbeaten, unbeaten, 0, 0
}

// reaches reports whether v keeps the current macroblock, and the filter's taps, within the margin.
func (g *generalCoder) reaches(v vector) bool {
	const reach = margin - 4
	return uint(g.x+int(v.x>>2)+reach) <= uint((g.slice.cols-1)*mbSize+2*reach) && uint(int(v.x)+maxVector) <= 2*maxVector &&
		uint(g.y+int(v.y>>2)+reach) <= uint((g.slice.rows-1)*mbSize+2*reach) && uint(int(v.y)+maxVector) <= 2*maxVector
}

// whole returns the luma of p where v points, less its fraction.
func (g *generalCoder) whole(p *picture, v vector) plane {
	return p.lumaAt(g.x+int(v.x>>2), g.y+int(v.y>>2))
}

// trail returns the latest vector of a macroblock right of or below the current one.
func (g *generalCoder) trail(right, down int) *vector {
	return &g.trails[(g.slice.y+down)*(g.slice.cols+1)+g.slice.x+right]
}

// findCopy looks, in the likeliest places, for the current macroblock exactly as it was drawn before.
func (g *generalCoder) findCopy(changed bool) (m motion, ok bool) {
	if g.skip != (vector{}) && g.isCopy(g.source.last, g.skip) {
		return motion{v: g.skip}, true
	}
	if !changed {
		return motion{}, true
	}
	predicted := g.predicted[lastFrame]
	switch {
	case predicted != g.skip && g.isCopy(g.source.last, predicted):
		return motion{v: predicted}, true
	case g.scroll != predicted && g.scroll != (vector{}) && g.isCopy(g.source.last, g.scroll):
		return motion{v: g.scroll}, true
	}
	return motion{ref: keyFrame}, g.slice.references > 1 && g.isCopy(g.source.key, vector{})
}

// isCopy compares luma, and chroma too unless v falls between its samples.
func (g *generalCoder) isCopy(p *picture, v vector) bool {
	return (v.x|v.y)&3 == 0 && g.reaches(v) && g.distance(g.luma[:], g.whole(p, v)) == 0 &&
		((v.x|v.y)&7 != 0 || g.distance(g.chroma[:], p.chromaAt(g.x/2+int(v.x>>3), g.y/2+int(v.y>>3))) == 0)
}

// half returns the luma prediction for a motion whose vector is in half samples.
func (g *generalCoder) half(m motion) plane {
	ref, x, y := g.refs[m.ref&1], g.x+int(m.v.x>>2), g.y+int(m.v.y>>2)
	if (m.v.x|m.v.y)&2 == 0 {
		return ref.lumaAt(x, y)
	}
	i := m.v.x>>1&3 | m.v.y<<1&12
	h := &g.halves[i]
	if g.hasHalf>>i&1 == 0 || h.of != m {
		h.of, g.hasHalf = m, g.hasHalf|1<<i
		switch {
		case m.v.y&2 == 0:
			g.halfAcross(&h.block, ref.lumaAt(x-2, y))
		case m.v.x&2 == 0:
			g.halfDown(&h.block, ref.lumaAt(x, y-2))
		default:
			g.halfBoth(&h.block, ref.lumaAt(x-2, y-2))
		}
	}
	return h.block.plane()
}

// measure returns the luma prediction for m (8.4.2.2.1), for which it may use buffer, and its distance.
func (g *generalCoder) measure(m motion, buffer *lumaBlock) (plane, int) {
	if (m.v.x|m.v.y)&3 == 0 {
		prediction := g.whole(g.refs[m.ref&1], m.v)
		return prediction, g.distance(g.luma[:], prediction)
	}
	// It is the mean of the two nearest half samples, which may be the same one. On a diagonal,
	// those are the two that lie between just two whole ones.
	a, b := vector{m.v.x &^ 1, m.v.y &^ 1}, vector{(m.v.x + 1) &^ 1, (m.v.y + 1) &^ 1}
	if m.v.x&m.v.y&1 != 0 && (a.x^a.y)&2 == 0 {
		a.y, b.y = b.y, a.y
	}
	return buffer.plane(), g.average(buffer, &g.luma, g.half(motion{a, m.ref}), g.half(motion{b, m.ref}))
}

// try makes m the best motion, if it is.
func (g *generalCoder) try(m motion) {
	rank := g.bits(m) * g.set.sadPerBit
	if rank >= g.best.rank || !g.reaches(m.v) {
		return
	}
	prediction, distance := g.measure(m, &g.blends[g.spare&1])
	if rank += 16 * distance; rank < g.best.rank {
		g.best.motion, g.best.prediction, g.best.distance, g.best.rank = m, prediction, distance, rank
		g.spare ^= 1
	}
}

// guess tries the whole vector nearest to v, unless it has been tried.
func (g *generalCoder) guess(v vector, ref reference) {
	m := motion{vector{(v.x + 2) &^ 3, (v.y + 2) &^ 3}, ref}
	if ref < reference(g.slice.references) && !slices.Contains(g.tried[:g.tries], m) {
		g.tried[g.tries] = m
		g.tries++
		g.try(m)
	}
}

// descend moves the best vector by a step along either axis, while that helps, up to so many times.
func (g *generalCoder) descend(step int16, times int) {
	var back vector
	for range times {
		from := g.best.motion
		for _, d := range [...]vector{{-step, 0}, {step, 0}, {0, -step}, {0, step}} {
			if d != back {
				g.try(motion{vector{from.v.x + d.x, from.v.y + d.y}, from.ref})
			}
		}
		if back = (vector{from.v.x - g.best.v.x, from.v.y - g.best.v.y}); back == (vector{}) {
			return
		}
	}
}

// search finds the best motion: from guesses, then by whole samples, and then by fractions.
func (g *generalCoder) search() {
	s, e := g.slice, g.effort
	fraction := g.best // the skip's, which may already be better than any whole vector
	if (g.skip.x|g.skip.y)&3 == 0 {
		g.tried[0], g.tries = motion{v: g.skip}, 1
	} else {
		g.best.rank = unbeaten
	}
	g.guess(g.predicted[lastFrame], lastFrame)
	g.guess(vector{}, lastFrame)
	g.guess(g.scroll, lastFrame)
	g.guess(*g.trail(0, 0), lastFrame)
	for _, n := range [...]*mbState{&s.row[s.x], &s.above[s.x+1], &s.above[s.x+2]} {
		g.guess(n.v, n.ref)
	}
	far := func(bits int) bool { return 16*g.best.distance > bits*g.set.sadPerBit }
	if far(e.nearDistance) {
		g.guess(*g.trail(1, 0), lastFrame)
		g.guess(*g.trail(0, 1), lastFrame)
		g.guess(vector{}, keyFrame)
		g.guess(g.drift, keyFrame)
	}
	if far(e.farDistance) {
		g.descend(32, 3)
		g.descend(12, 2)
	}
	if scale := g.source.stream.Scale; scale > 1 && far(e.nearDistance) {
		g.descend(4*int16(scale), 4)
	}
	if far(e.nearDistance) {
		g.descend(4, 8)
	}
	if far(e.fractionDistance) {
		g.descend(2, e.fractionSteps)
		g.descend(1, e.fractionSteps)
	}
	if fraction.rank <= g.best.rank && fraction.motion != g.best.motion {
		g.best = fraction
		g.best.prediction, _ = g.measure(fraction.motion, &g.blends[0])
	}
}
