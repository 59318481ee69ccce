// Package fight is one run of Emoji Ball Battles: the rules, each weapon, and
// the show that is made of them.
//
// The rules never read the show. They tell it what happened through
// fight.perform, which does nothing in a run that nobody watches.
//
// It imports only the engine's public packages, and match, theme and sound.
package fight

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// The arena, in the world. Every layout shows the same one.
const (
	arenaLeft, arenaTop = 140.0, 35.0
	arenaSide           = 200.0
	arenaRight          = arenaLeft + arenaSide
	arenaFloor          = arenaTop + arenaSide
)

func arena() fmath.Rect { return fmath.R(arenaLeft, arenaTop, arenaSide, arenaSide) }

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

func ticks(seconds float64) int { return fmath.Round(seconds * retake.TickRate) }

const nobody = -1

type tags struct{ wall, ball, weapon, shot, blade physics.Tag }

type fight struct {
	run      *retake.Run
	stage    *Stage
	rules    *match.Rules
	tags     tags
	fighters []*fighter
	shots    []*shot
	story    story
	show     *show // nil when nobody watches

	lastStop int // the tick of the last hit-stop
	winner   int // a fighter, once the fight is decided
	decided  int // the tick of the final blow
}

// New starts a fight on a stage.
func New(r *retake.Run, stage *Stage) retake.Game {
	f := &fight{run: r, stage: stage, rules: &stage.Match.Rules, winner: nobody}
	f.lastStop = -ticks(f.rules.StopAlways)
	r.Root().Name = "arena"
	scene.ExposeFunc(r.Root(), "winner", func() int { return f.winner }, nil)
	f.buildArena()
	for i := range stage.Match.Fighters {
		f.fighters = append(f.fighters, newFighter(f, i))
	}
	f.story.begin(f)
	r.Cosmetic(func(fx *retake.Cosmetics) { f.show = newShow(f, fx) })
	return f
}

func (f *fight) buildArena() {
	w := f.run.World()
	w.Gravity = fmath.V(0, f.rules.Gravity)
	t := tags{w.Tag("wall"), w.Tag("ball"), w.Tag("weapon"), w.Tag("shot"), w.Tag("blade")}
	f.tags = t
	w.Collide(t.ball, t.wall)
	w.Collide(t.ball, t.ball)
	w.Collide(t.weapon, t.weapon)
	w.Collide(t.shot, t.wall)
	w.Collide(t.shot, t.weapon)
	w.Collide(t.blade, t.wall)
	w.Sense(t.weapon, t.ball)
	w.Sense(t.shot, t.ball)
	w.Sense(t.blade, t.ball)

	const thick, long = 40, arenaSide + 2*40
	walls := w.Add(physics.BodyDef{Kind: physics.Static})
	for _, r := range []fmath.Rect{
		fmath.R(arenaLeft-thick, arenaTop-thick, long, thick), fmath.R(arenaLeft-thick, arenaFloor, long, thick),
		fmath.R(arenaLeft-thick, arenaTop-thick, thick, long), fmath.R(arenaRight, arenaTop-thick, thick, long),
	} {
		walls.AddShape(physics.ShapeDef{Geometry: physics.Box(r), Tag: t.wall})
	}
}

// Update implements retake.Game.
func (f *fight) Update(r *retake.Run) {
	for _, b := range f.fighters {
		b.at = b.body.Position()
	}
	for _, c := range r.World().Contacts() {
		if c.Begin {
			f.touch(c)
		}
	}
	if dt := r.Dt(); dt > 0 {
		for _, b := range f.fighters {
			if !b.out && b.node.Enabled() {
				b.update(dt)
			}
		}
		f.flyShots(dt)
	}
	if f.winner == nobody {
		f.drain()
		f.judge()
	} else if r.Tick() == f.decided+ticks(f.rules.KnockoutSeconds) {
		f.finish()
	}
}

// perform does something for the eye or ear only.
func (f *fight) perform(do func(s *show)) {
	f.run.Cosmetic(func(*retake.Cosmetics) { do(f.show) })
}

// play sounds a cue from a place in the arena.
func (f *fight) play(s *audio.Sound, volume float64, at fmath.Vec) {
	const widestPan, vary = 0.4, 0.05
	pan := fmath.Lerp(-widestPan, widestPan, fmath.Ramp(arenaLeft, arenaRight, at.X))
	f.run.Audio().Play(s, audio.Options{Volume: volume, Vary: vary, Pan: pan})
}

func (f *fight) suddenDeath() bool {
	tick := f.run.Tick()
	if f.winner != nobody {
		tick = f.decided
	}
	return tick >= ticks(f.rules.SuddenDeath)
}

// drain counts in ticks, not in scaled time, so that no amount of hit-stop can prolong a fight.
func (f *fight) drain() {
	since := f.run.Tick() - ticks(f.rules.SuddenDeath)
	if since == 0 {
		f.run.Event("sudden_death", nil)
		f.play(sound.SuddenDeath, 0.8, arena().Center())
		f.run.Audio().Duck(0.6, 1.5)
	}
	if since <= 0 || since%ticks(f.rules.DrainEvery) != 0 {
		return
	}
	step := since / ticks(f.rules.DrainEvery)
	for _, b := range f.fighters {
		// Rounding the total, not each step, drains any full HP in exactly a hundred steps.
		b.hp = max(b.hp-(b.def.HP*step/100-b.def.HP*(step-1)/100), 0)
	}
	f.story.noteHP(f)
}

// judge takes fighters without HP out, and decides the fight when one team is left.
func (f *fight) judge() {
	var fallen []*fighter
	for _, b := range f.fighters {
		if b.hp == 0 && !b.out {
			fallen = append(fallen, b)
		}
	}
	if fallen == nil {
		return
	}
	best, contested := f.standing()
	if best == nil {
		// The last ones fell in the same tick. A coin spares one, so that neither side is favoured.
		best = fallen[f.run.Rand().Int(len(fallen))]
		best.hp = 1
	}
	for _, b := range fallen {
		if b.hp > 0 {
			continue
		}
		f.run.Event("knockout", b.node)
		if contested {
			b.burst()
		}
	}
	f.story.noteHP(f)
	if contested {
		return
	}
	f.winner, f.decided = best.index, f.run.Tick()
	f.run.SlowMotion(f.rules.KnockoutSpeed, f.rules.KnockoutSeconds)
	f.perform((*show).finalBlow)
}

// standing returns the fighter with the most HP, if any has some, and whether an enemy of it has some too.
func (f *fight) standing() (best *fighter, contested bool) {
	for _, b := range f.fighters {
		if b.hp == 0 {
			continue
		}
		contested = contested || best != nil && best.def.Team != b.def.Team
		if best == nil || b.hp > best.hp {
			best = b
		}
	}
	return best, contested
}

// finish ends the slow-motion knockout, and with it the game.
func (f *fight) finish() {
	for _, b := range f.fighters {
		if b.hp == 0 && !b.out {
			b.burst()
		}
	}
	f.run.End()
	f.perform((*show).celebrate)
}
