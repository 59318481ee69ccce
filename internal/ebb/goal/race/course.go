package race

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// A course is twice so wide, and each of its sections so long, in px.
const halfWidth, sectionLength = 100, 150

// section is one kind of obstacle. Its points count from the middle of its top. No gap in it is narrower than a ball.
type section struct {
	bars  []bar
	zones []zone
	// gate, if it is set, is the depth of one. That holds the field for a moment from when the first ball reaches it.
	gate float64
}

// bar is a post that may slide so many px to each side, or rock by so many radians.
type bar struct {
	arena.Post
	slide, rock float64
}

// zone pushes the balls in it, in px/s², or slows them.
type zone struct {
	fmath.Rect
	push fmath.Vec
	mud  bool
}

func wall(x0, y0, x1, y1 float64) bar {
	return bar{Post: arena.Post{Stretch: arena.Stretch{A: fmath.V(x0, y0), B: fmath.V(x1, y1)}, Radius: 3}}
}

func peg(x, y float64) bar { return wall(x, y, x, y) }

func bumper(x, y float64) bar {
	b := peg(x, y)
	b.Radius, b.Kick = 12, 190
	return b
}

func spinner(x, y, arm, spin float64) []bar {
	across, down := wall(x-arm, y, x+arm, y), wall(x, y-arm, x, y+arm)
	across.Spin, down.Spin = spin, spin
	return []bar{across, down}
}

func pegs() (all []bar) {
	for _, x := range [...]float64{-100, -60, -20, 20, 60, 100} {
		all = append(all, peg(x, 25), peg(x, 115))
	}
	return append(all, peg(-40, 70), peg(0, 70), peg(40, 70))
}

// lips turn a ball that runs down either side back into the course.
var lips = []bar{wall(-100, 6, -74, 26), wall(100, 6, 74, 26)}

var (
	gate     = section{gate: 110, bars: []bar{peg(-50, 30), peg(0, 30), peg(50, 30)}}
	sections = []section{
		{bars: pegs()},
		{bars: []bar{wall(-100, 20, -24, 95), wall(100, 20, 24, 95)}},                                                               // a funnel
		{bars: []bar{wall(-100, 0, 35, 58), wall(100, 82, -35, 140)}},                                                               // ramps
		{bars: slices.Concat(lips, spinner(0, 85, 52, 0.3))},                                                                        // a mill
		{bars: slices.Concat(spinner(-44, 75, 26, 0.5), spinner(44, 75, 26, -0.5), []bar{peg(0, 20), peg(-100, 20), peg(100, 20)})}, // cogs
		{bars: slices.Concat(lips, []bar{bumper(0, 50), bumper(-52, 105), bumper(52, 105)})},
		{bars: []bar{wall(0, 15, -62, 60), wall(0, 15, 62, 60), wall(-100, 92, -42, 132), wall(100, 92, 42, 132)}}, // a roof
		{bars: []bar{peg(-45, 75), peg(0, 75), peg(45, 75)}, zones: []zone{ // crosswinds
			{Rect: fmath.R(-100, 10, 200, 50), push: fmath.V(520, 0)}, {Rect: fmath.R(-100, 90, 200, 50), push: fmath.V(-520, 0)},
		}},
		{bars: lips, zones: []zone{ // fans, which blow up and outward
			{Rect: fmath.R(-46, 45, 46, 90), push: fmath.V(-110, -640)}, {Rect: fmath.R(0, 45, 46, 90), push: fmath.V(110, -640)},
		}},
		{bars: []bar{wall(0, 30, 0, 135)}, zones: []zone{ // a fork, with mud one way and a boost the other
			{Rect: fmath.R(-100, 60, 97, 45), mud: true}, {Rect: fmath.R(3, 40, 97, 90), push: fmath.V(0, 900)},
		}},
		{bars: []bar{{Post: wall(-24, 36, 24, 48).Post, slide: 46}, {Post: wall(24, 102, -24, 114).Post, slide: -46}}}, // sliders
		{bars: slices.Concat(lips, []bar{{Post: wall(-60, 90, 60, 90).Post, rock: 0.55}})},                             // a seesaw
	}
)

// stretch is a section in a course.
type stretch struct {
	*section
	origin fmath.Vec
	// side is -1 if it is mirrored, and phase sets its moving parts off from those of others.
	side, phase float64
	// opensAt is the fight's time at which its gate does.
	opensAt float64
	// posts are its bars as they were at the fight's time placedAt, and carries how fast each of those slides.
	posts    []arena.Post
	carries  []float64
	placedAt float64
}

// lay deals some sections out, each kind once before any twice. Gates bunch the field near the start, after the middle and near the end.
func lay(rng *fmath.Rand, count int, top fmath.Vec) (course []stretch) {
	var deck []int
	for i := range count {
		s := stretch{section: &gate, origin: top.Add(fmath.V(0, float64(i*sectionLength))), side: rng.Sign(), phase: rng.Range(0, 10), opensAt: math.Inf(1), placedAt: -1}
		if count < 8 || i != 2 && i != count*11/20 && i != count-4 {
			if len(deck) == 0 {
				deck = shuffled(rng)
			}
			s.section, deck = &sections[deck[0]], deck[1:]
		}
		course = append(course, s)
	}
	return course
}

func shuffled(rng *fmath.Rand) []int {
	deck := make([]int, len(sections))
	for i := range deck {
		deck[i] = i
	}
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// postsAt appends its bars as they are at a time, and how fast each slides.
func (s *stretch) postsAt(seconds float64, posts []arena.Post, carries []float64) ([]arena.Post, []float64) {
	const pace, openSeconds = 2.2, 0.25 // radians a second, of what slides and rocks
	swing := fmath.Dir(fmath.Mul(pace, seconds+s.phase))
	for _, b := range s.bars {
		p := b.Post
		if p.Spin != 0 {
			p = p.Turned(seconds + s.phase)
		} else if b.rock != 0 {
			p.Spin = 1 / fmath.Tau
			p = p.Turned(b.rock * swing.Y)
			p.Spin = b.rock * pace * swing.X / fmath.Tau
		}
		shift := fmath.Mul(b.slide, swing.Y)
		p.A.X, p.B.X, p.Spin = (p.A.X+shift)*s.side, (p.B.X+shift)*s.side, p.Spin*s.side
		posts, carries = append(posts, p), append(carries, b.slide*pace*swing.X*s.side)
	}
	if open := fmath.Ramp(0, openSeconds, max(seconds-s.opensAt, -1)); s.gate > 0 && open < 1 {
		for _, side := range [...]float64{-1, 1} {
			posts, carries = append(posts, wall(side*halfWidth, s.gate, side*halfWidth*open, s.gate).Post), append(carries, 0)
		}
	}
	return posts, carries
}

// zoneAt returns one of its zones, as it lies in the world.
func (s *stretch) zoneAt(i int) zone {
	z := s.zones[i]
	if s.side < 0 {
		z.Min.X, z.Max.X, z.push.X = -z.Max.X, -z.Min.X, -z.push.X
	}
	z.Rect = z.Add(s.origin)
	return z
}
