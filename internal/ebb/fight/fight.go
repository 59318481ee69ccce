// Package fight is one run of Emoji Ball Battles: the balls, their blows and who
// wins. Weapons, traits and statuses plug into it through hooks.
//
// The rules never read what is only seen or heard. They tell an Audience and the
// effects what happened, and both are absent from a run that nobody watches.
//
// It imports only the engine's public packages, and arena, effect, picture, sound and theme.
package fight

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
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
	Fighters  []*Fighter
	// BallTag is the tag of the fighters' own shapes.
	BallTag physics.Tag
	// Seconds is the fight's own time, which stands still in a hit-stop.
	Seconds float64
	// Winner is a fighter, once the fight is decided.
	Winner int

	// FX is nil, which ignores every call, unless someone watches.
	FX *effect.System

	audience Audience
	played   map[*sound.Effect]int // the tick from which each may sound again
	crowd    crowd
	scale    float64 // of a ball of size 1, as the crowd leaves it
	shots    shots
	history  history
	lastStop int // the tick of the last hit-stop
	decided  int // the tick of the final blow
}

// Audience is told what happens, to show it.
type Audience interface {
	// Hurt tells of a blow that took some HP, or that gave some back if lost is below zero.
	Hurt(b *Blow, lost int)
	Bounced(b *Fighter, at, normal fmath.Vec, speed float64)
	Parried(b *Fighter)
	Burst(b *Fighter)
	// Decided tells of the final blow, and Finished of the end of the slow motion after it.
	Decided()
	Finished()
}

// New starts a fight.
func New(r *retake.Run, m *Match) *Fight {
	f := &Fight{Run: r, Match: m, Rules: m.Rules, Arena: arena.New(m.Arena), Winner: Nobody, lastStop: -Ticks(m.Rules.StopAlways)}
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
		f.Fighters = append(f.Fighters, f.enter(i))
	}
	f.history.begin(f)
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
	for _, b := range f.Fighters {
		if !b.Out {
			b.At, b.Facing = b.Body.Position(), fmath.Dir(b.Body.Angle())
		}
	}
	f.Mechanics.Meet()
	if dt > 0 {
		for _, b := range f.Fighters {
			if b.active() {
				b.update(dt)
			}
		}
		f.Mechanics.Step(dt)
	}
	if f.Winner == Nobody {
		f.press()
		f.judge()
	} else if r.Tick() == f.decided+Ticks(f.Rules.KnockoutSeconds) {
		f.finish()
	}
}

// Every reports whether this is one tick in so many, for something that need not happen in each.
func (f *Fight) Every(ticks int) bool { return f.Run.Tick()%ticks == 0 }

// Play sounds an effect from a place in the arena.
func (f *Fight) Play(e *sound.Effect, at fmath.Vec) { f.PlayAt(e, at, 1) }

// PlayAt is Play at a pitch. An effect that has only just sounded is left out, so that a storm stays clear.
func (f *Fight) PlayAt(e *sound.Effect, at fmath.Vec, pitch float64) {
	const widestPan, vary = 0.4, 0.05
	if f.audience == nil || e == nil || f.Run.Tick() < f.played[e] {
		return
	}
	f.played[e] = f.Run.Tick() + Ticks(e.Gap/min(f.FX.Scale, 1))
	bounds := f.Arena.Bounds()
	pan := fmath.Lerp(-widestPan, widestPan, fmath.Ramp(bounds.Min.X, bounds.Max.X, at.X))
	f.Run.Audio().Play(e.Sound, audio.Options{Volume: e.Volume, Pitch: pitch, Vary: vary, Pan: pan})
}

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

// judge takes fighters without HP out, and decides the fight when one team is left.
func (f *Fight) judge() {
	var fallen []*Fighter
	for _, b := range f.Fighters {
		if b.HP == 0 && !b.Out {
			fallen = append(fallen, b)
		}
	}
	if fallen == nil {
		return
	}
	best, contested := f.standing()
	if best == nil {
		// The last ones fell in the same tick. A coin spares one, so that neither side is favoured.
		best = fallen[f.Run.Rand().Int(len(fallen))]
		best.HP = 1
	}
	for _, b := range fallen {
		if b.HP > 0 {
			continue
		}
		f.Run.Event("knockout", b.Node)
		if f.history.knockout, f.history.lastFallen = b.lastCause, b.Index; contested {
			b.burst()
		}
	}
	f.NoteHP()
	if contested {
		return
	}
	f.Winner, f.decided = best.Index, f.Run.Tick()
	f.Run.SlowMotion(f.Rules.KnockoutSpeed, f.Rules.KnockoutSeconds)
	if f.audience != nil {
		f.audience.Decided()
	}
}

// standing returns the fighter with the most HP, if any has some, and whether an enemy of it has some too.
func (f *Fight) standing() (best *Fighter, contested bool) {
	for _, b := range f.Fighters {
		if b.HP == 0 {
			continue
		}
		contested = contested || best != nil && best.Team != b.Team
		if best == nil || b.HP > best.HP {
			best = b
		}
	}
	return best, contested
}

// finish ends the slow-motion knockout, and with it the game.
func (f *Fight) finish() {
	for _, b := range f.Fighters {
		if b.HP == 0 && !b.Out {
			b.burst()
		}
	}
	f.Run.End()
	if f.audience != nil {
		f.audience.Finished()
	}
}
