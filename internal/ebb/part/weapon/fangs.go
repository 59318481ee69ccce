package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var fangsPart = world.Part{
	Name: "fangs",
	New:  func(a *world.Arm) world.Weapon { return &fangs{Arm: a} },
}

type fangs struct {
	*world.Arm
	Thrust
	drain  trait.Drain
	biting float64 // seconds until the jaws are open again
}

func (f *fangs) Drop() { f.Stop() }

func (f *fangs) Update(dt float64) {
	f.biting -= dt
	f.Blade = world.Blade{From: edge + 8, To: f.Tip() - 8, Radius: 9}
	f.Dash(f.Arm, f.Ready(), dt)
}

func (f *fangs) Strike(victim *world.Ball, at fmath.Vec) {
	f.biting, f.StrikeWait = 0.25, 0.3
	f.Hurt(victim, at, fangsBite)
}

func (f *fangs) Dealt(b *world.Blow) { f.drain.Drink(b, f.Amount/100) }

func (f *fangs) MarkShot(p world.Pen, radius float64) { trait.MarkBlood(p, radius) }

// Draw paints jaws, which gain teeth and darken as they feed.
func (f *fangs) Draw(p world.Pen) {
	grown := maturity(f.Arm)
	length, fang := f.Reach+mul(grown, 9), fmath.Lerp(7, 17, grown)
	gape := fmath.Lerp(fmath.Lerp(0.5, 0.75, grown), 0.08, fmath.Ramp(0, 0.15, f.biting))
	tooth, gum := gfx.Mix(theme.White, theme.Red, fmath.Ramp(0, 0.25, f.biting)), gfx.Mix(theme.Red, gfx.RGB(120, 20, 110), grown)
	for _, side := range [...]float64{-1, 1} {
		p.Push()
		p.Translate(fmath.V(edge, 0))
		p.Scale(fmath.V(1, side))
		p.Rotate(-gape)
		shape(p, tooth, length-8, -3, length, -3, length-4, fang)
		for i := range 1 + fmath.Round(grown*2) {
			x := length - mul(5.5, float64(i+2))
			shape(p, theme.White, x-2.5, -3, x+2.5, -3, x, fmath.Lerp(3, 6, grown))
			if grown > 0.5 { // horns
				shape(p, gum, x-1, -4, x+6, -4, x-2, -14)
			}
		}
		p.Capsule(fmath.V(2, -2), fmath.V(length-3, -4), fmath.Lerp(2.6, 4, grown), gum)
		p.Pop()
	}
}

var fangsBite = sound.New("fangs_bite", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.22), sound.Size(v)
	w.Strike(sound.Wood, 1300*k, 0.8, 0.04)
	w.From(0.02).Punch(v, 125*k, 0.18)
	w.Rustle(v, 14, 1800, 0.7, 0.14) // a crunch
	return w.Drive(2).Lowpass(sound.Steady(7000), 0.7).Mono(0.38)
})
