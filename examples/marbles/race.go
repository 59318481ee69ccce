package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

const (
	marbleRadius = 12
	gravity      = 460 // px/s²
	drag         = 0.8 // per second; it keeps a fall slow enough to follow
	countdown    = 1.5 // seconds
	stallTicks   = 420 // a marble that gets no further for so long hops; a dam holds it for less
	hopSpeed     = 200 // px/s
	podium       = 3   // places
	rankingTicks = 24  // between updates of the ranking
	leadTicks    = 40  // a marble must be ahead so long to count as the leader
)

type marble struct {
	country
	body     physics.Body
	finished int     // the tick in which it crossed the line, or 0
	time     float64 // the same in seconds from the start, to a share of a tick
	furthest float64 // how far down it has been
	stalled  int     // for how many ticks it has got no further
	worst    int     // its lowest place in the second half of the course
	row      float64 // where the ranking shows it; it glides to its place
}

// race is one race, from the countdown on. It never ends by itself.
type race struct {
	Finished    int // how many have
	LeadChanges int

	course
	finish  float64   // the line's height
	marbles []*marble // by their bodies' Owner
	order   []*marble // by place
	shown   []*marble // the order a moment ago; in a crowd it changes too fast to read

	leader     *marble
	challenged int     // for how many ticks another has been ahead of it
	lastChange float64 // the share of the course at which the lead last changed

	quietUntil int // the tick before which no bounce sounds
}

func newRace(r *retake.Run) *race {
	w := r.World()
	g := &race{course: course{run: r, solid: w.Tag("course"), marble: w.Tag("marble")}}
	w.Gravity, w.Sleep = fmath.V(0, gravity), true
	w.Collide(g.marble, g.marble)
	w.Collide(g.marble, g.solid)
	g.finish = g.build()

	field := countries
	r.Rand().Shuffle(len(field), func(i, j int) { field[i], field[j] = field[j], field[i] })
	for i, k := range field {
		at := fmath.V(float64(47+i%8*38)+r.Rand().Range(-2, 2), float64(376-i/8*34))
		m := &marble{country: k, row: float64(i), body: w.Add(physics.BodyDef{Position: at, Damping: drag, Owner: i})}
		m.body.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, marbleRadius), Tag: g.marble, Restitution: 0.35, Friction: 0.05})
		m.body.SetEnabled(false)
		r.Root().Add(k.name, "marble").Attach(m.body)
		r.Root().After(countdown, func() { m.body.SetEnabled(true) })
		g.marbles = append(g.marbles, m)
	}
	g.order, g.shown, g.leader = slices.Clone(g.marbles), slices.Clone(g.marbles), g.marbles[0]
	r.Camera().SetBounds(fmath.R(0, 0, width, g.top))
	return g
}

func (g *race) Update(r *retake.Run) {
	for _, c := range r.World().Contacts() {
		if hit, ok := c.Between(g.marble, g.solid); ok && c.Begin {
			g.bounce(r, hit, scene.NodeOf(hit.B.Body()).Kind())
		} else if c.Begin {
			g.clack(r, c)
		}
	}
	g.rank(r)
	g.watchLead(r)
	g.shakeLoose(r)
	g.runParts(g.order[len(g.order)-1].body.Position().Y-height/2, g.order[0].body.Position().Y+height)
	if r.Tick() > countdown*retake.TickRate {
		// The leader runs a little below the middle, with the pack in view behind it.
		r.Camera().Follow(fmath.V(middle, min(g.order[0].body.Position().Y-55, g.finish-25)), 0.3)
	}
}

func (g *race) rank(r *retake.Run) {
	for _, m := range g.order[g.Finished:] {
		if past := m.body.Position().Y - g.finish; past >= 0 {
			m.finished, m.time = r.Tick(), float64(r.Tick())/retake.TickRate-countdown-past/max(m.body.Velocity().Y, 1)
		}
	}
	slices.SortStableFunc(g.order[g.Finished:], func(a, b *marble) int {
		if a.finished > 0 && b.finished > 0 {
			return cmp.Compare(a.time, b.time)
		}
		return cmp.Compare(b.body.Position().Y, a.body.Position().Y)
	})
	for ; g.Finished < len(g.order) && g.order[g.Finished].finished > 0; g.Finished++ {
		r.Event("finish", scene.NodeOf(g.order[g.Finished].body))
		g.cheer(r, g.Finished)
	}
	if r.Tick()%rankingTicks == 0 || g.Finished > 0 && g.shown[0] != g.order[0] {
		copy(g.shown, g.order)
	}
	late := g.progress() > 0.5
	for place, m := range g.shown {
		m.row = fmath.Lerp(m.row, float64(min(place, shownPlaces)), 0.2)
		if late {
			m.worst = max(m.worst, place+1)
		}
	}
}

func (g *race) watchLead(r *retake.Run) {
	if g.order[0] == g.leader {
		g.challenged = 0
	} else if g.challenged++; g.challenged >= leadTicks {
		g.leader, g.challenged, g.lastChange = g.order[0], 0, g.progress()
		g.LeadChanges++
		r.Event("lead", scene.NodeOf(g.leader.body))
	}
}

// shakeLoose breaks up the arches that marbles form over a gap.
func (g *race) shakeLoose(r *retake.Run) {
	for _, m := range g.order[g.Finished:] {
		if y := m.body.Position().Y; y > m.furthest+marbleRadius {
			m.furthest, m.stalled = y, 0
		} else if m.stalled++; m.stalled%stallTicks == 0 {
			hop := fmath.Dir(r.Rand().Range(-2.6, -0.54)).Scale(hopSpeed * m.body.Mass())
			m.body.Impulse(hop, m.body.Position())
		}
	}
}

// progress returns the share of the course that the first marble has run.
func (g *race) progress() float64 {
	return fmath.Ramp(400, g.finish, g.order[0].body.Position().Y)
}

// margin returns the seconds by which the race was won.
func (g *race) margin() float64 { return g.order[1].time - g.order[0].time }

// Report likes a close finish, a late change of the lead, many changes, and a comeback.
func (g *race) Report() retake.Report {
	if g.Finished < podium {
		return retake.Report{Verdict: "unfinished"}
	}
	winner := g.order[0]
	score := 40/(1+fmath.Mul(g.margin(), 8)) + fmath.Mul(20, g.lastChange*g.lastChange) +
		float64(min(g.LeadChanges, 20)) + fmath.Mul(20, float64(winner.worst)/float64(len(countries)))
	return retake.Report{
		Score: score, Verdict: winner.name + " wins",
		Result: []string{winner.name, g.order[1].name, g.order[2].name},
		Why:    fmt.Sprintf("won by %.2f s from place %d, after %d changes of the lead", g.margin(), winner.worst, g.LeadChanges),
	}
}
