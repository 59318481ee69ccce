package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var laserPart = world.Part{
	Name: "laser",
	Flourish: fan(4, func(p world.Pen, _ *world.Arm, _ int) {
		effect.Beam(p.Canvas, &effect.Particle{To: fmath.V(40, 0), Size: beamRadius, Color: beamColor}, 1)
	}),
	New: func(a *world.Arm) world.Weapon { return &laser{Arm: a} },
}

const (
	beamRadius  = 2.5  // px
	laserLocked = 0.13 // seconds before it fires, from which it no longer follows its target
)

var beamColor = gfx.RGB(255, 60, 130)

type laser struct {
	*world.Arm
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
	f.Play(LaserFire, b.At)
	l.beam(l.Count()).Fire(world.Blow{Arm: l.Arm, From: b, Sound: LaserBurn, Push: 0.3}, l.NextDamage)
}

func (l *laser) beam(bounces int) Beam {
	return Beam{From: l.Point(edge), Heading: l.Facing, Bounces: bounces, Radius: beamRadius, Color: beamColor}
}

// DrawWorld shows where it will fire.
func (l *laser) DrawWorld(p world.Pen) {
	if l.charging && l.Owner.Target != nil && l.Owner.Scale >= effect.Crowded {
		p.Use(p.Light)
		l.beam(0).trace(l.Fight.Arena, func(beam arena.Stretch) { p.Line(beam.A, beam.B, 1, gfx.Fade(beamColor, 0.6)) })
	}
}

func (l *laser) Draw(p world.Pen) {
	tip := l.Tip()
	p.RoundRect(fmath.R(edge+1, -5, 9, 10), 1.5, iron)
	p.Rect(fmath.R(edge+3, -5, 3, 10), l.Owner.Def.Color)
	p.Line(fmath.V(edge+8, 0), fmath.V(tip-2, 0), 2.4, beamColor)
	// Two prongs hold the charge between them.
	for _, side := range [...]float64{-1, 1} {
		shape(p, theme.Steel, edge+7, 2.6*side, edge+9, 8.5*side, tip-4, 8*side, tip+4, 4.5*side, tip-5, 4.8*side)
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

// LaserFire is the sound of a beam.
var LaserFire = sound.New("laser_fire", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.4), sound.Size(v)
	w.Saw(sound.Glide(2600*k, 160*k, 0.06), sound.Struck(0.8, 0.5))
	w.Saw(sound.Glide(2650*k, 165*k, 0.07), sound.Struck(0.6, 0.45))
	return w.Lowpass(sound.Glide(9000, 1500, 0.12), 1.6).Mono(0.42)
})

// LaserBurn is that of its hit.
var LaserBurn = sound.New("laser_burn", 2, 0.75, func(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Punch(v, 150*k, 0.1)
	w.Noise(v, sound.Steady(4800*k), 1.2, sound.Struck(0.7, 0.2).Wobble(0.7, 110))
	return w.Drive(1.5).Lowpass(sound.Steady(9000), 0.7).Mono(0.36)
})
