package stage

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/scene"
)

const (
	flashSeconds = 0.1
	// A blow of this share of full HP is as big as the show gets.
	biggestBlow = 0.12
	lowHP       = 0.2 // share of full
	crowded     = effect.Crowded
)

// view is everything in one run that is only seen or heard. It is the fight's audience, and runs in real time.
type view struct {
	*Stage
	contest contest.Contest
	goal    contest.About
	fight   *world.Fight
	fx      *retake.Cosmetics
	dust    *effect.System
	node    *scene.Node
	band    *Band

	looks   []look // by ball
	sides   []side // by team
	slots   []fmath.Rect
	ranked  []int // teams, the leader first
	fallen  []int // teams that are out, the earliest first
	numbers []number
	calls   []call
	plants  []plant
	news    news
	aim
	finish
}

// look is how one fighter is shown, beyond its state.
type look struct {
	flash, glint float64 // of the ball and of the weapon, from 1 down to 0
	pop          float64 // extra size
	squash       float64
	squashAngle  float64
	flashedAt    int // tick
}

// side is how one team stands.
type side struct {
	contest.Standing
	ranked contest.Standing // as it was when the ranking was last sorted, which is what that shows
	late   float64          // trails the real HP, to show the size of a blow
	hurtAt int              // tick
	grown  float64          // from 1 down to 0 after its weapon grows
}

func newView(c contest.Contest, s *Stage, fx *retake.Cosmetics) *view {
	f := c.Fight()
	v := &view{
		Stage: s, contest: c, goal: s.Match.Goal.About(), fight: f, fx: fx, dust: effect.New(fx.Rand, fx.Camera), node: fx.Root.Add("show", "effects"),
		looks: make([]look, len(f.Balls), len(f.Balls)+world.AllHelpers), sides: make([]side, len(s.Match.Teams)),
	}
	v.node.RealTime, v.node.Update = true, v.update
	for i := range v.sides {
		v.ranked = append(v.ranked, i)
	}
	v.slots, v.fitted, v.wanted, v.news.told = s.slotsFor(len(v.sides)), 1, 1, map[string]bool{}
	*fx.Camera = s.camera
	f.Watch(v, v.dust)
	v.middle = v.wantedMiddle()
	v.sow()
	v.tellRules()
	if !s.InShow {
		v.band = s.NewBand(f.Run)
	}
	v.update(0)
	return v
}

func (v *view) update(dt float64) {
	f := v.fight
	v.dust.Scale = min(f.Scale(), 1)
	v.looks = v.looks[:len(f.Balls)] // within its room, since springs point into it
	for i := range v.looks {
		l := &v.looks[i]
		l.flash, l.glint = max(l.flash-dt/flashSeconds, 0), max(l.glint-dt/flashSeconds, 0)
	}
	v.tally(dt)
	v.scroll(dt)
	v.fit(dt)
	v.follow(dt)
	v.news.step(dt)
	if v.band != nil {
		v.band.Play(v.Theme, 0, MoodOf(v.contest))
	}
	if v.goal.ByHP && v.sides[v.ranked[0]].Share() <= lowHP && f.Winner == world.Nobody && f.Living() <= 4 && f.Match.Melody == nil {
		f.Play(sound.Heartbeat, arena.Center())
	}
	if v.Theme.Glow && v.dust.Scale >= crowded {
		for _, b := range f.Entrants() {
			if !b.Out {
				v.dust.Trail(&b.At, b.Radius*0.8, b.Def.Color, 0.22)
			}
		}
	}
	v.dust.Step(f.Run.Dt(), dt)
	v.ageNumbers(dt)
	v.ageCalls(dt)
	if f.Run.Tick()%2 == 1 { // a shape lasts to the end of its frame
		v.outline()
	}
	v.bendPlants(f.Run.Dt())
}

// tally brings the teams' standings up to date.
func (v *view) tally(dt float64) {
	const lagTicks, lagSpeed = 45, 0.6 // before the trailing bar moves; full bars a second
	tick := v.fight.Run.Tick()
	for i := range v.sides {
		s := &v.sides[i]
		s.Standing = v.contest.Standing(i)
		if tick-s.hurtAt > lagTicks || s.late > float64(s.Has+s.Full/5) {
			s.late -= mul(lagSpeed*float64(s.Full), dt)
		}
		s.late, s.grown = max(s.late, float64(s.Has)), max(s.grown-mul(dt, 4), 0)
	}
	// A ranking holds still long enough to be read, and a long one for longer.
	if every := min(max(3*len(v.sides), 24), 60); tick%every == 0 || tick == v.fight.Decided() {
		for i := range v.sides {
			v.sides[i].ranked = v.sides[i].Standing
		}
		slices.SortStableFunc(v.ranked, func(a, b int) int {
			return cmp.Or(v.sides[a].Place-v.sides[b].Place, v.sides[b].Has-v.sides[a].Has)
		})
	}
}

// look returns a ball's. A helper may be newer than the last update.
func (v *view) look(b *world.Ball) *look { return &v.looks[:cap(v.looks)][b.Index] }

func (v *view) kick(value *float64, to, hertz, damping float64) {
	*value = to
	v.node.Spring(value, 0, hertz, damping)
}

// Hurt implements world.Audience.
func (v *view) Hurt(b *world.Blow, lost int) {
	// A ball flashes at most three times a second, or a storm of hits would strobe and hide its face.
	const flashEvery = 40 // ticks
	f, l := v.fight, v.look(b.To)
	tick, force := f.Run.Tick(), fmath.Ramp(0, biggestBlow, float64(lost)/float64(b.To.Def.HP))
	v.count(b, lost, force)
	if lost > 0 && b.To.Leader == nil && !b.To.Fixed {
		v.sides[b.To.Team].hurtAt = tick
	}
	if b.Cause != "" {
		return
	}
	if tick-l.flashedAt >= flashEvery {
		l.flash, l.flashedAt = 1, tick
		v.kick(&l.pop, fmath.Lerp(0.12, 0.35, force), 5, 0.35)
	}
	away := b.To.At.Sub(b.At).Unit()
	if v.dust.Scale < crowded {
		return
	}
	if b.Repeat {
		v.dust.Sparks(b.At, away.Scale(-1), 2)
		return
	}
	v.sides[b.From.Team].grown = 1
	v.dust.Stars(b.At, away, force)
	const semitone, octave = 1.0594630943592953, 12
	if f.Match.Melody == nil { // it would be heard as a wrong note
		f.PlayAt(sound.PowerUp, b.From.At, fmath.Pow(semitone, float64(min(b.From.Hits, 2*octave)-octave/2)))
	}
	if force >= 1.0/3 && b.To.Leader == nil && !b.To.Fixed {
		l.squashAngle = away.Angle()
		v.kick(&l.squash, fmath.Lerp(0.1, 0.34, force), 6, 0.4)
		v.dust.Impact(b.At, away, force, b.From.Def.Color, b.To.Def.Color)
		v.dust.Shake(fmath.Lerp(0.5, 5, force), fmath.Lerp(0.08, 0.22, force))
		f.Run.Audio().Duck(fmath.Lerp(0.2, 0.6, force), 0.5)
	}
}

// Bounced implements world.Audience.
func (v *view) Bounced(b *world.Ball, _, normal fmath.Vec, speed float64) {
	if l := v.look(b); v.dust.Scale >= crowded {
		l.squashAngle = normal.Angle()
		v.kick(&l.squash, mul(0.26, fmath.Ramp(0, 400, speed)), 6, 0.5)
	}
}

// Parried implements world.Audience.
func (v *view) Parried(b *world.Ball) { v.look(b).glint = 1 }

// Burst implements world.Audience.
func (v *view) Burst(b *world.Ball) {
	v.dust.Shake(7, 0.35)
	v.dust.Shatter(b.At, b.Radius, b.Def.Color)
	v.fight.Run.Audio().Duck(0.7*v.dust.Scale, 0.8)
	v.tellKnockout(b)
}
