package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var swordPart = world.Part{
	Name: "sword",
	New:  func(a *world.Arm) world.Weapon { return &sword{Arm: a} },
}

type sword struct {
	*world.Arm
	Swinger
	Thrust
}

// swell returns how far the blade has swollen, from 0 toward 1.
func (s *sword) swell() float64 { return (s.HitDamage - s.Gear.Numbers.Damage) / (s.HitDamage + 10) }

func (s *sword) Grown() float64 {
	if s.Gear.Grows == world.Damage {
		return math.Floor(s.HitDamage)
	}
	return s.Arm.Grown()
}

func (s *sword) Tip() float64       { return edge + mul(s.Reach, 1+mul(1.3, s.swell())) }
func (s *sword) halfWidth() float64 { return fmath.Lerp(3.5, 15, s.swell()) }
func (s *sword) Drop()              { s.Stop() }

func (s *sword) Update(dt float64) {
	s.Blade = world.Blade{From: edge + s.halfWidth(), To: s.Tip() - s.halfWidth(), Radius: s.halfWidth()}
	if !s.Dash(s.Arm, s.Ready(), dt) {
		s.Swing(s.Arm, dt, SwordSwing)
	}
}

func (s *sword) Strike(victim *world.Ball, at fmath.Vec) { s.Hurt(victim, at, SwordHit) }

func (s *sword) Draw(p world.Pen) {
	const burnsFrom = 0.27 // of the swell
	width, up := s.halfWidth(), fmath.V(s.Facing.X, -s.Facing.Y)
	DrawBlade(p, s.Arm, width, width+3)
	for x := edge + 14.0; x < s.Tip() && s.swell() > burnsFrom; x += 9 {
		p.Push()
		p.Translate(fmath.V(x, 0))
		p.Rotate(up.Angle())
		p.Glowing(func() { effect.Flame(p.Canvas, fmath.V(0, -0.6*width), width+2, x+mul(p.Seconds, 14)) })
		p.Pop()
	}
}

// Thrust is a dash along the line that a ball faces.
type Thrust struct {
	on      bool
	elapsed float64 // seconds
	heading fmath.Vec

	whoosh                audio.Cue
	firstPitch, peakPitch float64
}

// Every released version of the rules dashes by these numbers.
const (
	thrustSeconds = 0.3
	thrustEnd     = 0.55 // its last speed, as a share of its first
	thrustCourse  = 0.9  // the cosine of the turn that ends it
)

// Stop ends a dash.
func (t *Thrust) Stop() { t.on = false }

// Dash goes on with a dash, or starts one if the weapon is ready. It reports whether the ball is dashing.
func (t *Thrust) Dash(a *world.Arm, ready bool, dt float64) bool {
	b := a.Owner
	if !t.on && ready {
		t.begin(a)
	} else if t.on {
		// Whatever turns the ball from its line, a wall or a blade, ends the dash.
		t.elapsed += dt
		t.on = t.elapsed < thrustSeconds && !b.Pinned() && b.Body.Velocity().Unit().Dot(t.heading) > thrustCourse
	}
	if !t.on {
		return false
	}
	progress := t.elapsed / thrustSeconds
	b.Body.SetVelocity(t.heading.Scale(a.Speed * fmath.Lerp(1, thrustEnd, fmath.EaseInOut(progress))))
	a.SetSpinning(0)
	t.whoosh.SetPitch(whooshPitch(t.firstPitch, t.peakPitch, progress))
	a.Fight.FX.Trail(&b.At, b.Radius, b.Def.Color, 0.16)
	return true
}

func (t *Thrust) begin(a *world.Arm) {
	t.on, t.elapsed, t.heading, a.Wait = true, 0, a.Facing, a.Cooldown
	a.Fight.Run.Event("thrust", a.Owner.Node)
	if player := a.Fight.Run.Audio(); a.Fight.FX != nil && a.Fight.FX.Scale >= effect.Crowded {
		t.firstPitch, t.peakPitch = player.Rand().Range(0.7, 1.1), player.Rand().Range(2, 2.8)
		t.whoosh = player.Play(thrustWind.Sound, audio.Options{Volume: thrustWind.Volume, Pitch: t.firstPitch})
	}
}

// whooshPitch climbs in a line to the peak over three quarters of the dash, then curves up to twice that.
func whooshPitch(first, peak, progress float64) float64 {
	const knee = 0.75
	if progress < knee {
		return fmath.Lerp(first, peak, progress/knee)
	}
	return peak + peak*(fmath.Exp(2*fmath.Ramp(knee, 1, progress))-1)/(fmath.Exp(2)-1)
}

// The sword's sounds.
var (
	SwordHit   = sound.New("sword_ball", 3, 0.88, swordBall)
	SwordSwing = sound.New("sword_swing", 3, 0.6, swordSwing)
	thrustWind = sound.New("wind_small_impact", 2, 0.65, thrust)
)

func swordBall(v int) audio.Clip {
	w, k := sound.Silence(0.42), sound.Size(v)
	w.Punch(v+3, 88*k, 0.44)
	w.Noise(v+20, sound.Glide(4800*k, 1500*k, 0.07), 2, sound.Swell(0.36, 0.016, 0.22))
	w.Strike(sound.Steel, 930*k, 0.13, 0.5)
	return w.Drive(2.4).Lowpass(sound.Glide(10000, 4000, 0.15), 0.7).Room(0.12, 0.43)
}

func swordSwing(v int) audio.Clip { return sound.Whoosh(v, 900*sound.Size(v), 0.09, 0.3).Mono(0.3) }

// thrust is low and dark, because the game plays it at up to 5.6 times the pitch.
// A dash uses up about 0.7 s of it.
func thrust(v int) audio.Clip {
	w, k := sound.Silence(1), sound.Size(v)
	w.Noise(v, sound.Steady(420*k), 2.2, sound.Held(0.05, 1, 0.7, 0.3))
	w.Noise(v+2, sound.Steady(760*k), 9, sound.Swell(0.6, 0.55, 1))
	return w.Lowpass(sound.Steady(1500), 0.7).Mono(0.44)
}
