// Package world is what happens in the arena: balls, their weapons, blows, shots and pickups.
// Weapons, moves, traits and statuses plug into it through hooks. A Referee says who has won.
//
// The rules never read what is only seen or heard. They tell an Audience and the
// effects what happened, and both are absent from a run that nobody watches.
//
// It imports only the engine's public packages, and arena, effect, picture, sound and theme.
package world

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// Ticks returns how many ticks make some seconds.
func Ticks(seconds float64) int { return fmath.Round(seconds * retake.TickRate) }

// Nobody stands for no fighter or team.
const Nobody = -1

// Fight is the state of one run.
type Fight struct {
	Run       *retake.Run
	Match     *Match
	Rules     *Rules
	Arena     *arena.Arena
	Mechanics Mechanics
	// Balls has the match's entrants, in order, and then the helpers that moves have summoned.
	Balls []*Ball
	// BallTag is the tag of the fighters' own shapes.
	BallTag physics.Tag
	// Seconds is the fight's own time, which stands still in a hit-stop.
	Seconds float64
	// Winner is a ball, once the fight is decided.
	Winner  int
	Parries int
	// Cause is the move that is being made, or whose shot is flying.
	Cause Cause

	// FX is nil, which ignores every call, unless someone watches.
	FX *effect.System

	audience Audience
	voices
	crowd    crowd
	scale    float64 // of a ball of size 1, as the crowd leaves it
	shots    shots
	referee  Referee
	pickups  []lying
	later    []func() // what must wait for the end of the tick
	lastStop int      // the tick of the last hit-stop
	decided  int      // the tick of the final blow
}

// Audience is told what happens, to show it.
type Audience interface {
	// Hurt tells of a blow that took some HP, or that gave some back if lost is below zero.
	Hurt(b *Blow, lost int)
	Bounced(b *Ball, at, normal fmath.Vec, speed float64)
	Parried(b *Ball)
	Burst(b *Ball)
	// Said tells of a call-out.
	Said(b *Ball, text string, color gfx.Color)
	// Made tells of the first time that a ball makes one of its moves.
	Made(b *Ball, move string)
	// Decided tells of the final blow, and Finished of the end of the slow motion after it.
	Decided()
	Finished()
}

// Referee is the goal's part in a fight.
type Referee interface {
	// Weigh may change the HP that a ball is about to lose.
	Weigh(victim *Ball, damage float64) float64
	// NoteHP follows a hit, or any other change of HP.
	NoteHP(hit bool)
	// Judge ends each tick until it has called Decide.
	Judge()
}

// New starts a fight.
func New(r *retake.Run, m *Match, referee Referee) *Fight {
	f := &Fight{referee: referee, Run: r, Match: m, Rules: m.Rules, Arena: arena.New(m.Arena), Winner: Nobody, lastStop: -Ticks(m.Rules.StopAlways)}
	r.Root().Name = "arena"
	scene.ExposeFunc(r.Root(), "winner", func() int { return f.Winner }, nil)
	world := r.World()
	if !m.Arena.Weightless {
		world.Gravity = fmath.V(0, f.Rules.Gravity)
	}
	f.BallTag = world.Tag("ball")
	world.Collide(f.BallTag, f.BallTag)
	f.Mechanics = f.Rules.Mechanics(f)
	for i := range m.Entrants {
		f.Balls = append(f.Balls, f.enter(i))
	}
	for i := range m.Pickups {
		f.pickups = append(f.pickups, lying{Pickup: m.Pickups[i], wait: m.Pickups[i].Seconds})
	}
	return f
}

// Watch gives the fight someone to tell.
func (f *Fight) Watch(a Audience, fx *effect.System) {
	f.audience, f.FX, f.played = a, fx, map[*sound.Effect]int{}
}

// Update advances the fight by one tick.
func (f *Fight) Update() {
	r, dt := f.Run, f.Run.Dt()
	f.Seconds += dt
	for _, b := range f.Balls {
		if !b.Out {
			b.locate(dt)
		}
	}
	f.Mechanics.Meet()
	if dt > 0 {
		for _, b := range f.Balls {
			if b.active() {
				b.update(dt)
			}
		}
		f.Mechanics.Step(dt)
		f.offerPickups(dt)
	}
	if f.Winner == Nobody {
		f.press()
		f.settle()
		f.referee.Judge()
	} else if r.Tick() == f.decided+Ticks(f.Rules.KnockoutSeconds) {
		f.finish()
	}
}

// Every reports whether this is one tick in so many, for something that need not happen in each.
func (f *Fight) Every(ticks int) bool { return f.Run.Tick()%ticks == 0 }

// SuddenDeath reports whether that has begun, or had when the fight was decided.
func (f *Fight) SuddenDeath() bool {
	tick := f.Run.Tick()
	if f.Winner != Nobody {
		tick = f.decided
	}
	return tick >= Ticks(f.Match.SuddenDeath)
}

// press counts in ticks, not in scaled time, so that no amount of hit-stop can prolong a fight.
func (f *Fight) press() {
	since := f.Run.Tick() - Ticks(f.Match.SuddenDeath)
	if since == 0 {
		f.Run.Event("sudden_death", nil)
		f.Play(sound.SuddenDeath, arena.Center())
		f.Run.Audio().Duck(0.6, 1.5)
	}
	if since >= 0 {
		f.Mechanics.Press(since)
	}
}

// Entrants returns the balls without their helpers.
func (f *Fight) Entrants() []*Ball { return f.Balls[:len(f.Match.Entrants)] }

// NoteHP tells the referee that something other than a hit has changed some HP.
func (f *Fight) NoteHP() { f.referee.NoteHP(false) }

// Decide names the winner, and starts the slow motion that ends the fight.
func (f *Fight) Decide(winner *Ball) {
	f.Winner, f.decided = winner.Index, f.Run.Tick()
	f.Run.SlowMotion(f.Rules.KnockoutSpeed, f.Rules.KnockoutSeconds)
	if f.audience != nil {
		f.audience.Decided()
	}
}

// Decided returns the tick of the final blow.
func (f *Fight) Decided() int { return f.decided }

// Say shows a call-out over a ball.
func (f *Fight) Say(b *Ball, text string, color gfx.Color) {
	if f.audience != nil {
		f.audience.Said(b, text, color)
	}
}

// Announce has a move named, as a ball first makes it.
func (f *Fight) Announce(b *Ball, move string) {
	if f.audience != nil {
		f.audience.Made(b, move)
	}
}

// finish ends the slow-motion knockout, and with it the game.
func (f *Fight) finish() {
	for _, b := range f.Balls {
		if b.HP == 0 && !b.Out && b.Leader == nil {
			b.Burst()
		}
	}
	f.Run.End()
	if f.audience != nil {
		f.audience.Finished()
	}
}
