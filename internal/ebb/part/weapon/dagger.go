package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var daggerPart = world.Part{
	Name: "dagger", Idle: true,
	New: func(a *world.Arm) world.Weapon { return &dagger{Arm: a} },
}

type dagger struct {
	*world.Arm
	Swinger
}

func (d *dagger) Update(dt float64) {
	d.HoldStraight(3.5)
	d.Swing(d.Arm, dt, DaggerSwing)
}

// Strike lets it cut on every turn, however fast those come.
func (d *dagger) Strike(victim *world.Ball, at fmath.Vec) {
	d.StrikeWait = min(d.StrikeWait, 0.5/d.Spin)
	blow := d.Blow(victim, at, DaggerHit)
	blow.Push = 0.4
	d.Fight.Land(blow)
}

// Draw paints a curved knife. A quick one leaves images of itself all round the ball.
func (d *dagger) Draw(p world.Pen) {
	const guard, turnsEach, most = edge + 7, 1.3, 6 // px; turns a second for each image
	tip, metal, color := d.Tip(), heat(d.Arm, theme.OffWhite), d.Owner.Def.Color
	blade := func(color gfx.Color) {
		shape(p, color, guard, -2.5, fmath.Lerp(guard, tip, 0.6), -4.5, tip-2, -2, tip+2, 5, fmath.Lerp(guard, tip, 0.6), 2, guard, 2.5)
	}
	leading(p, d.Arm)
	images := min(fmath.Floor(math.Abs(d.Spinning())/fmath.Tau/turnsEach)-1, most)
	p.Glowing(func() {
		for i := range max(images, 0) {
			p.Push()
			p.Rotate(-fmath.Tau / (most + 1) * float64(i+1))
			blade(gfx.Fade(shine(color), 0.75-mul(0.08, float64(i))))
			p.Pop()
		}
	})
	shaft(p, guard, 1.7, color)
	blade(metal)
	p.Capsule(fmath.V(guard, -3.5), fmath.V(guard, 3.5), 1.4, theme.Yellow)
}

// The dagger's sounds.
var (
	DaggerHit   = sound.New("dagger_ball", 3, 0.88, daggerBall)
	DaggerSwing = sound.New("dagger_swing", 3, 0.6, daggerSwing)
)

func daggerBall(v int) audio.Clip {
	w, k := sound.Silence(0.24), sound.Size(v)
	w.Punch(v, 135*k, 0.26)
	w.Noise(v+10, sound.Glide(6000*k, 2600*k, 0.05), 2.5, sound.Swell(0.3, 0.012, 0.14))
	w.Strike(sound.Steel, 2050*k, 0.1, 0.24)
	return w.Drive(2).Lowpass(sound.Steady(9000), 0.7).Mono(0.37)
}

func daggerSwing(v int) audio.Clip {
	return sound.Whoosh(v+3, 1750*sound.Size(v), 0.045, 0.16).Mono(0.22)
}
