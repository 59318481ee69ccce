package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

var laserKind = fight.Kind{
	Name: "laser", About: "charges, then fires a beam that reflects off walls", Face: "👽",
	Numbers: fight.Numbers{Damage: 1, Growth: 0.398, Reach: 24, Spin: 0.8, Cooldown: 0.95, Amount: 1, Heft: 0.05},
	Grows:   fight.Amount, Label: "bounces", Most: 60,
	Flourish: fan(4, func(p fight.Pen, _ *fight.Fighter, _ int) {
		effect.Beam(p.Canvas, &effect.Particle{To: fmath.V(40, 0), Size: beamRadius, Color: beamColor}, 1)
	}),
	Pace: map[string]float64{"ring": 0.65, "spikes": 1.13, "space": 0.88, "tower": 1.09},
	New:  func(a *fight.Arm) fight.Weapon { return &laser{Arm: a} },
}

const (
	beamRadius  = 2.5  // px
	laserLocked = 0.13 // seconds before it fires, from which it no longer follows its target
)

var beamColor = gfx.RGB(255, 60, 130)

type laser struct {
	*fight.Arm
	charging bool
}

func (l *laser) Turns() float64 {
	if l.Wait < laserLocked {
		return 0
	}
	return track(l.Arm)
}

func (l *laser) Update(float64) {
	b, f := l.Owner, l.Fight
	if !l.charging && l.Wait < 0.4 && b.Target != nil {
		l.charging = true
		f.Play(laserCharge, b.At)
	}
	if l.Wait > 0 || b.Target == nil {
		return
	}
	l.Wait, l.charging = l.Cooldown, false
	f.Play(laserFire, b.At)
	l.trace(l.Count(), func(beam arena.Stretch) {
		f.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderGlow, At: beam.A, To: beam.B.Sub(beam.A), Size: beamRadius * b.Scale, Color: beamColor, Life: 0.42})
		f.FX.Flash(beam.B, 9*b.Scale, theme.White)
		var near [8]*fight.Fighter
		// In a crowd a stretch of the beam burns only its first few, or one shot would end the fight.
		victims := b.Enemies(near[:0], beam, beamRadius*b.Scale)
		for _, victim := range victims[:min(len(victims), 2)] {
			blow := l.Blow(victim, victim.Rim(beam.A), laserBurn)
			blow.Push = 0.3
			f.Land(blow)
		}
	})
}

// trace follows the beam from the barrel through some reflections.
func (l *laser) trace(reflections int, visit func(arena.Stretch)) {
	from, heading := l.Fight.Arena.Keep(l.Point(edge), 1), l.Owner.Facing
	for range reflections + 1 {
		t := l.Fight.Arena.Cast(from, heading)
		visit(arena.Stretch{A: from, B: t.Point})
		from, heading = t.Point, t.Reflect(heading)
	}
}

// DrawWorld shows where it will fire.
func (l *laser) DrawWorld(p fight.Pen) {
	if l.charging && l.Owner.Target != nil && l.Owner.Scale >= effect.Crowded {
		p.Use(p.Light)
		l.trace(0, func(beam arena.Stretch) { p.Line(beam.A, beam.B, 1, gfx.Fade(beamColor, 0.6)) })
	}
}

func (l *laser) Draw(p fight.Pen) {
	tip := l.Tip()
	shaft(p, tip-5, 2, theme.Steel)
	p.Capsule(fmath.V(edge+6, 0), fmath.V(edge+10, 0), 5.2, theme.OffWhite)
	p.Rect(fmath.R(edge+6, -5.2, 3, 10.4), l.Owner.Def.Color)
	for _, back := range [...]float64{9, 6} {
		p.Capsule(fmath.V(tip-back, -back/2), fmath.V(tip-back, back/2), 0.9, theme.Yellow)
	}
	glow := fmath.Lerp(2, 5, l.Charge()*l.Charge())
	p.Circle(fmath.V(tip-1, 0), glow, beamColor)
	p.Circle(fmath.V(tip-1, 0), glow/2, theme.White)
}

var laserCharge = sound.New("laser_charge", 1, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.4), sound.Size(v)
	w.Tone(sound.Glide(300*k, 2200*k, 0.4).Wobble(0.03, 40), sound.Swell(1, 0.36, 0.4))
	return w.Mono(0.25)
})

var laserFire = sound.New("laser_fire", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.4), sound.Size(v)
	w.Saw(sound.Glide(2600*k, 160*k, 0.06), sound.Struck(0.8, 0.5))
	w.Saw(sound.Glide(2650*k, 165*k, 0.07), sound.Struck(0.6, 0.45))
	return w.Lowpass(sound.Glide(9000, 1500, 0.12), 1.6).Mono(0.42)
})

var laserBurn = sound.New("laser_burn", 2, 0.75, func(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Punch(v, 150*k, 0.1)
	w.Noise(v, sound.Steady(4800*k), 1.2, sound.Struck(0.7, 0.2).Wobble(0.7, 110))
	return w.Drive(1.5).Lowpass(sound.Steady(9000), 0.7).Mono(0.36)
})
