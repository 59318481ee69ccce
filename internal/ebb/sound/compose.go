package sound

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
)

const (
	barEighths = barSteps / eighth
	phraseBars = 4
	// A melody keeps between these degrees of its scale, counted from the tonic.
	lowestDegree, highestDegree = -3, 8
)

// mode is the semitones from the tonic to each degree.
type mode [7]int

var (
	major      = mode{0, 2, 4, 5, 7, 9, 11}
	lydian     = mode{0, 2, 4, 6, 7, 9, 11}
	mixolydian = mode{0, 2, 4, 5, 7, 9, 10}
	dorian     = mode{0, 2, 3, 5, 7, 9, 10}
	minor      = mode{0, 2, 3, 5, 7, 8, 10}
	phrygian   = mode{0, 1, 3, 5, 7, 8, 10}
)

// composition is the notes of a piece: a verse and a chorus, each a question of four bars and its answer.
type composition struct {
	style  *style
	seed   uint64
	bpm    float64
	tonic  int // a MIDI key
	mode   mode
	chords []chord
	melody []melodyNote
}

// melodyNote has its times in eighths.
type melodyNote struct{ at, length, degree int }

func pick[T any](rng *fmath.Rand, from []T) T { return from[rng.Int(len(from))] }

// key returns the MIDI key of a degree.
func (c *composition) key(degree int) int {
	const below = 2 // octaves, so that the division rounds down
	degree += below * len(c.mode)
	return c.tonic + 12*(degree/len(c.mode)-below) + c.mode[degree%len(c.mode)]
}

// isSound reports whether the triad on a degree has a perfect fifth.
func (c *composition) isSound(root int) bool { return c.key(root+4)-c.key(root) == 7 }

func compose(t Tune) *composition {
	const lowestTonic = 69
	st, rng := styles()[t.Style], fmath.NewRand(t.Seed, 1)
	c := &composition{style: st, seed: t.Seed, bpm: float64(st.slowest + rng.Int(st.fastest-st.slowest+1)), tonic: lowestTonic + rng.Int(12) + st.shift, mode: pick(rng, st.modes)}
	// The chorus starts higher, and away from the tonic.
	for half, first := range [...]int{0, c.firstSound(pick(rng, []int{3, 5}), 3, 5)} {
		c.period(rng, half*chorusBar, first, 4*half)
	}
	return c
}

func (c *composition) firstSound(roots ...int) int { return roots[slices.IndexFunc(roots, c.isSound)] }

// period writes two phrases that begin alike. The first ends open, and the second at home.
func (c *composition) period(rng *fmath.Rand, bar, first, height int) {
	// Each root is followed by one of these.
	follows := [7][]int{{3, 4, 5, 5, 1, 2, 6}, {4, 6, 3}, {5, 3}, {0, 4, 1, 6}, {5, 3, 2}, {3, 1, 4, 2, 6}, {0, 5, 3}}
	after := func(root int, not ...int) int {
		choices := slices.DeleteFunc(slices.Clone(follows[root]), func(r int) bool { return !c.isSound(r) || slices.Contains(not, r) })
		if len(choices) == 0 {
			return c.firstSound(3, 5)
		}
		return pick(rng, choices)
	}
	open := c.firstSound(4, 1) // the chord that leads home
	second := after(first, open)
	roots := [2 * phraseBars]int{first, second, after(second, open), open, first, second, open, 0}
	for _, root := range roots {
		c.chords = append(c.chords, chord{c.key(root) % 12, c.key(root+2) - c.key(root)})
	}

	rhythms := [...]string{pick(rng, c.style.rhythms), pick(rng, c.style.rhythms)}
	shapes := [...][]int{contour(rng), contour(rng)}
	degree, start := height+2*rng.Int(2), len(c.melody)
	opening := 0 // how many notes the first two bars have
	for i, root := range roots {
		switch rhythm, shape := rhythms[i%2], shapes[i%2]; i {
		case phraseBars:
			for _, n := range slices.Clone(c.melody[start:][:opening]) {
				c.melody = append(c.melody, melodyNote{n.at + phraseBars*barEighths, n.length, n.degree})
			}
			degree = c.melody[len(c.melody)-1].degree
		case phraseBars + 1:
		case phraseBars - 1:
			degree = c.bar(bar+i, root, degree, pick(rng, []string{"x-x-x--.", "x--xx--.", "xxx---.."}), contour(rng))
		case len(roots) - 1:
			home := len(c.mode) * ((degree + 3) / len(c.mode))
			c.melody = append(c.melody, melodyNote{(bar + i) * barEighths, 6, home})
		default:
			if degree = c.bar(bar+i, root, degree, rhythm, shape); i == 1 {
				opening = len(c.melody) - start
			}
		}
	}
}

// contour returns the steps from each note of a bar to the next. Most are small, and a leap turns back.
func contour(rng *fmath.Rand) (steps []int) {
	way := 1 - 2*rng.Int(2)
	for range barEighths {
		size := pick(rng, []int{0, 1, 1, 1, 1, 2, 2, 3})
		if steps = append(steps, way*size); size > 2 || rng.Int(3) == 0 {
			way = -way
		}
	}
	return steps
}

// bar writes one bar from a degree on, and returns the last. A note that is long or on a strong beat is one of the chord's.
func (c *composition) bar(bar, root, degree int, rhythm string, shape []int) int {
	for at, sign := range rhythm {
		if sign != 'x' {
			continue
		}
		length := 1
		for at+length < len(rhythm) && rhythm[at+length] == '-' {
			length++
		}
		step := shape[at]
		if degree+step < lowestDegree+1 || degree+step > highestDegree-1 {
			step = -step
		}
		degree += step
		inChord := func(d int) bool { return slices.Contains([]int{0, 2, 4}, (d-root+2*len(c.mode))%len(c.mode)) }
		if onward := min(max(step, -1), 1) | 1; (at%4 == 0 || length > 2) && !inChord(degree) {
			if degree += onward; !inChord(degree) { // no degree is more than one from the chord
				degree -= 2 * onward
			}
		}
		c.melody = append(c.melody, melodyNote{bar*barEighths + at, length, degree})
	}
	return degree
}
