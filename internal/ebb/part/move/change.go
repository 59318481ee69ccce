package move

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The actions in this file change the ball itself.

func grow(a *act) {
	if a.Kind == world.Hit || a.Kind == world.Hurt {
		// As with a weapon's own growth, a grind is one hit, and a hit in a crowd only a share of one.
		if a.Repeat || a.Kind == world.Hit && a.Other.Leader != nil {
			return
		}
		if a.earned += a.fight.HitWorth(); world.Whole(&a.earned) == 0 {
			return
		}
	}
	by := 1.0
	if a.has(times) {
		by = a.get(times)
	}
	a.change(by, a.get(add))
	if a.Kind != world.Hit || a.sound != nil { // a hit has a chime of its own
		const semitone, octave = 1.0594630943592953, 12
		a.fight.PlayAt(cmp.Or(a.sound, sound.PowerUp), a.ball.At, fmath.Pow(semitone, float64(min(a.made, 2*octave)-octave/2)))
		a.fight.FX.Wave(a.ball.At, mul(a.ball.Radius, 1.5+min(float64(a.made)/20, 1.5)), a.tint(theme.Yellow), 0.25)
	}
}

// change multiplies its number, and then adds to it.
func (a *act) change(by, plus float64) {
	b, v := a.ball, &a.number
	now := fmath.Clamp(mul(a.set.value(v, 0), by)+plus, -Largest, Largest)
	switch v.of {
	case own:
		a.set.numbers[v.index] = now
	case stat:
		a.arm.Change(world.Stat(v.index), by, plus)
	case ballSpeed:
		b.Zest = fmath.Clamp(now/usualSpeed, 0.25, 5)
	case ballSize:
		a.later(func() { b.Resize(mul(b.Size, by) + plus) })
	default:
	}
}

func roll(a *act) {
	sides := max(a.whole(amount), 1)
	thrown := 1 + a.fight.Run.Rand().Int(sides)
	a.change(0, float64(thrown))
	a.play(rattle, a.ball.At, 1-float64(thrown)/float64(sides))
	a.fight.FX.Sparks(a.ball.At, fmath.V(0, -1), 1+6*thrown/sides)
}

func say(a *act) {
	if a.fight.FX == nil {
		return
	}
	var text strings.Builder
	for _, p := range a.text {
		if text.WriteString(p.text); p.number != nil {
			text.WriteString(strconv.FormatFloat(math.Round(mul(a.set.value(p.number, a.Damage), 10))/10, 'f', -1, 64))
		}
	}
	a.fight.Say(a.ball, text.String(), a.tint(theme.White))
	a.play(callOut, a.ball.At, 0.4)
}

func revive(a *act) {
	b, color := a.ball, a.tint(theme.Fire)
	if b.Revive(fmath.Round(a.get(amount)), color) {
		b.Ghost(0.5) // or the storm that felled it would do so again at once
		a.flare(color, 1+b.Health())
		a.show(b.At, 40)
		a.play(rebirth, b.At, b.Health())
	}
}

// flare is the light of a ball that has been made anew.
func (a *act) flare(color gfx.Color, strength float64) {
	fx, b := a.fight.FX, a.ball
	fx.Emit(effect.Particle{Draw: effect.Burst, Order: theme.OrderTrails, At: b.At, Size: 3 * b.Radius * strength, Color: color, Life: 0.5, RealTime: true})
	fx.Wave(b.At, 4*b.Radius*strength, theme.White, 0.45)
	fx.Spray(effect.Particle{Draw: effect.Star, Order: theme.OrderEffects, At: b.At, Velocity: fmath.V(280*b.Scale, 0), Drag: 3, Spin: 8, Size: 6 * b.Scale, Color: color, Life: 0.7}, 10, effect.Everywhere)
	fx.Shake(4*strength, 0.3)
}

// gear returns the weapon that it names, if there is one. The ball has its own weapon's power already.
func (a *act) gear() (world.Gear, bool) {
	switch other := cmp.Or(a.Other, a.ball.Target); {
	case a.weapon != nil && a.weapon.Name != a.fight.Match.Entrants[a.ball.Chief().Index].Gear.Name:
		return *a.weapon, true
	case a.weapon != nil || a.ownWeapon:
		g := *cmp.Or(a.weapon, &a.ball.Def.Gear)
		g.Power, g.Edge = 1, nil
		return g, true
	case a.copies && other != nil:
		return other.Chief().Def.Gear, true
	}
	return world.Gear{}, false
}

func (a *act) newFace() picture.Picture {
	if other := cmp.Or(a.Other, a.ball.Target); a.otherFace && other != nil {
		return other.Def.Face
	}
	return cmp.Or(a.face, a.ball.Def.Face)
}

func become(a *act) {
	b, face, made := a.ball, a.newFace(), *a
	gear, rearm := a.gear()
	made.targets = nil
	a.later(func() {
		def := *b.Def
		if first := def.Gear.Unfused(); rearm && made.keep {
			first.Power = 1 // the ball has that already
			gear = first.Fuse(gear.Unfused(), 1)
		}
		// Two mirrors would copy each other for ever.
		if rearm = rearm && gear.Name != def.Gear.Name; rearm {
			def.Gear = gear
		}
		if def.Face, def.Name, def.Size = face, cmp.Or(made.Name, def.Name), b.Size; made.has(size) {
			def.Size = made.get(size)
		}
		b.Become(def, rearm)
		if made.made <= 8 { // one that flickers between forms would else hide the fight
			made.flare(made.tint(theme.Yellow), 1)
		}
		made.play(evolve, b.At, weightOf(b.Size, 0.7, 3))
	})
}

func summon(a *act) {
	b, r, n := a.ball, a.running, a.whole(count)
	gear, armed := a.gear()
	if !armed || n == 0 {
		return
	}
	gear.Power = mul(gear.Power, a.get(amount))
	s := world.Summoning{At: a.At, Still: a.get(speed) == 0, Entrant: world.Entrant{
		Name: a.Name, Face: a.newFace(), Color: a.tint(b.Def.Color), Gear: gear, HP: min(a.whole(health), a.fight.Rules.MaxHP), Size: fmath.Clamp(a.get(size), 0.3, 2),
	}}
	if a.has(life) {
		s.Life = a.get(life)
	}
	fast := min(a.get(speed), a.fight.Rules.MaxSpeed)
	b.Lingers = b.Lingers || a.Kind == world.Fell
	a.play(conjure, a.At, weightOf(float64(n), 1, 12))
	a.later(func() {
		for from := s.At; n > 0 && r.spend(8); n-- {
			heading := fmath.Dir(b.Fight.Run.Rand().Range(0, fmath.Tau))
			if s.At, s.Velocity = from.Add(heading.Scale(b.Radius+6)), heading.Scale(fast); !b.Summon(s) {
				r.limit(fmt.Sprintf("a fighter has at most %d helpers at once", world.MaxHelpers))
				return
			}
			b.Fight.FX.Wave(s.At, 22*b.Scale, s.Color, 0.35)
			b.Fight.FX.Flash(s.At, 16*b.Scale, theme.White)
		}
	})
}
