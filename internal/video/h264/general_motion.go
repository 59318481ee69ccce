package h264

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
	probe                probe
	fractions, keySearch wager
	blends               [2]lumaBlock // for predictions between half samples
	spare                int          // the one that best does not use

	// halves keeps the predictions at half samples, by the low two bits of each axis.
	halves [16]struct {
		block lumaBlock
		of    motion
	}
	hasHalf uint16
}

func (f *finder) forget() {
	f.best.distance, f.best.rank, f.hasHalf = unbeaten, unbeaten, 0
}

// reaches reports whether v keeps the current macroblock, and the filter's taps, within the margin.
func (g *generalCoder) reaches(v vector) bool {
	const reach = margin - 4
	return uint(g.x+(v.x()>>2)+reach) <= uint((g.slice.cols-1)*mbSize+2*reach) && uint(v.x()+maxVector) <= 2*maxVector &&
		uint(g.y+(v.y()>>2)+reach) <= uint((g.slice.rows-1)*mbSize+2*reach) && uint(v.y()+maxVector) <= 2*maxVector
}

// whole returns the luma of p where v points, less its fraction.
func (g *generalCoder) whole(p *picture, v vector) plane {
	return p.lumaAt(g.x+(v.x()>>2), g.y+(v.y()>>2))
}

// trail returns the latest vector of a macroblock right of or below the current one.
func (g *generalCoder) trail(right, down int) *vector {
	return &g.trails[(g.slice.y+down)*(g.slice.cols+1)+g.slice.x+right]
}

// findCopy looks, in the likeliest places, for the current macroblock exactly as it was drawn before.
func (g *generalCoder) findCopy(changed bool) (m motion, ok bool) {
	skips := g.skip != 0 && g.isCopy(g.source.last, g.skip)
	switch {
	case skips && (!changed || g.skip == g.scroll):
		return motion{v: g.skip}, true
	case !changed:
		return motion{}, true
	case g.slice.references > 1 && g.source.keyRows[g.slice.y*g.slice.cols+g.slice.x] == middleRow(g.luma.plane()) && g.isCopy(g.source.key, 0):
		return motion{ref: keyFrame}, true // which is finer than the last frame's copy
	}
	return motion{v: g.skip}, skips
}

// isCopy compares luma, and chroma too unless v falls between its samples.
func (g *generalCoder) isCopy(p *picture, v vector) bool {
	if v&lumaFraction != 0 || !g.reaches(v) {
		return false
	}
	// One row rules most out, without bringing the rest into the cache.
	luma := g.whole(p, v)
	return middleRow(g.luma.plane()) == middleRow(luma) && g.distance(g.luma[:], luma) == 0 &&
		(v&chromaFraction != 0 || g.distance(g.chroma[:], p.chromaAt(g.x/2+(v.x()>>3), g.y/2+(v.y()>>3))) == 0)
}

// half returns the luma prediction for a motion whose vector is in half samples.
func (g *generalCoder) half(m motion) plane {
	ref, x, y := g.refs[m.ref&1], g.x+(m.v.x()>>2), g.y+(m.v.y()>>2)
	if m.v&lumaFraction == 0 {
		return ref.lumaAt(x, y)
	}
	i := m.v.x()>>1&3 | m.v.y()<<1&12
	h := &g.halves[i]
	if g.hasHalf>>i&1 == 0 || h.of != m {
		h.of, g.hasHalf = m, g.hasHalf|1<<i
		switch {
		case m.v.y()&2 == 0:
			g.halfAcross(&h.block, ref.lumaAt(x-2, y))
		case m.v.x()&2 == 0:
			g.halfDown(&h.block, ref.lumaAt(x, y-2))
		default:
			g.halfBoth(&h.block, ref.lumaAt(x-2, y-2))
		}
	}
	return h.block.plane()
}

// measure returns the luma prediction for m (8.4.2.2.1), for which it may use buffer, and its distance.
func (g *generalCoder) measure(m motion, buffer *lumaBlock) (plane, int) {
	if m.v&lumaFraction == 0 {
		prediction := g.whole(g.refs[m.ref&1], m.v)
		return prediction, g.distance(g.luma[:], prediction)
	}
	// It is the mean of the two nearest half samples, which may be the same one. On a diagonal,
	// those are the two that lie between just two whole ones.
	a, b := m.v&^eachAxis, m.v.plus(eachAxis)&^eachAxis
	if m.v&eachAxis == eachAxis && (a.x()^a.y())&2 == 0 {
		a, b = newVector(a.x(), b.y()), newVector(b.x(), a.y())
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

// refine moves the best vector by a step along either axis, while that helps, up to so many times.
func (g *generalCoder) refine(step int, times int) {
	var back vector
	for range times {
		from := g.best.motion
		for _, d := range cross(step) {
			if d != back {
				g.try(motion{from.v.plus(d), from.ref})
			}
		}
		if back = from.v.minus(g.best.v); back == 0 {
			return
		}
	}
}

// isFar reports whether a distance is worth more than so many bits.
func (g *generalCoder) isFar(distance, bits int) bool { return 16*distance > bits*g.set.sadPerBit }

// startProbe starts a search of a frame among whole vectors.
func (g *generalCoder) startProbe(ref reference) *probe {
	const reach, far = margin - 4, maxVector / 4
	p := &g.probe
	p.start(g.predicted[ref&1], g.set.sadPerBit, (margin+g.y)*g.cur.luma.stride+margin+g.x)
	p.low = newVector(-4*min(g.x+reach, far), -4*min(g.y+reach, far))
	p.high = newVector(4*min((g.slice.cols-1)*mbSize-g.x+reach, far), 4*min((g.slice.rows-1)*mbSize-g.y+reach, far))
	return p
}

// descend is refine for whole vectors into the last frame, if the probe's best is worth more than so many bits.
func (g *generalCoder) descend(bits, step, times int) {
	moves := cross(step)
	for p := &g.probe; times > 0 && p.rank() > bits*g.set.sadPerBit; times-- {
		from := p.vector()
		if g.probeLuma(p, &g.luma, g.refs[lastFrame].luma, from, moves[:]); p.vector() == from {
			return
		}
	}
}

// takeProbe makes the probe's vector the best motion, if it is.
func (g *generalCoder) takeProbe(ref reference) {
	rank := g.probe.rank() + 2*int(ref)*g.set.sadPerBit
	if rank >= g.best.rank {
		return
	}
	v := g.probe.vector()
	g.best.motion, g.best.prediction, g.best.distance, g.best.rank = motion{v, ref}, g.whole(g.refs[ref&1], v), g.probe.distance(), rank
}

// searchWhole finds the best whole vector into the last frame.
func (g *generalCoder) searchWhole() {
	s, e := g.slice, g.effort
	p := g.startProbe(lastFrame)
	if g.best.distance < unbeaten && g.skip&lumaFraction == 0 {
		p.know(g.skip, g.best.distance)
	}
	p.guess(p.predicted)
	p.guess(s.row[s.x].v)
	p.guess(s.above[s.x+1].v)
	p.guess(s.above[s.x+2].v)
	p.guess(*g.trail(0, 0))
	p.guess(*g.trail(1, 0))
	p.guess(*g.trail(0, 1))
	p.guess(g.scroll)
	p.guess(0)
	if p.guessed > 0 {
		g.probeLuma(p, &g.luma, g.refs[lastFrame].luma, 0, p.guesses[:p.guessed])
	}
	g.descend(e.farDistance, 32, 3)
	g.descend(e.farDistance, 12, 2)
	if scale := g.source.stream.Scale; scale > 1 {
		g.descend(e.nearDistance, 4*scale, 4)
	}
	g.descend(e.nearDistance, 4, 8)
	g.takeProbe(lastFrame)
}

// searchFurther tries the key frame and fractions of a sample, while those pay.
func (g *generalCoder) searchFurther() {
	e := g.effort
	paid := func(before int) bool { return g.best.rank < before-before/8 }
	if before := g.best.rank; g.slice.references > 1 && g.isFar(g.best.distance, e.nearDistance) && (g.keySearch.due() || e.thorough) {
		p := g.startProbe(keyFrame)
		p.guess(0)
		p.guess(p.predicted)
		p.guess(g.drift)
		g.probeLuma(p, &g.luma, g.refs[keyFrame].luma, 0, p.guesses[:p.guessed])
		g.takeProbe(keyFrame)
		g.keySearch.settle(paid(before))
	}
	if before := g.best.rank; e.fractionSteps > 0 && g.isFar(g.best.distance, e.fractionDistance) && (g.fractions.due() || e.thorough) {
		if g.best.v&lumaFraction == 0 {
			g.refine(2, e.fractionSteps)
		}
		g.refine(1, e.fractionSteps)
		g.fractions.settle(paid(before))
	}
}
