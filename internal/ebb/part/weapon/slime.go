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

var slimePart = world.Part{
	Name: "slime", Shots: []string{"copy"},
	Flourish: fan(6, func(p world.Pen, a *world.Arm, _ int) { p.Ball(a.Owner.Def, 7, 0) }),
	New:      newSlime,
}

type slime struct {
	*world.Arm
	brood *trait.Brood
}

func newSlime(a *world.Arm) world.Weapon { return &slime{a, trait.NewBrood(true)} }

// Update keeps up as many copies as its number, and so replaces those that are popped.
func (s *slime) Update(float64) {
	s.Blade = world.Blade{From: edge + 7, To: s.Tip() - 7, Radius: 7}
	if s.brood.Living() < s.Count() && s.Wait <= 0 {
		s.Wait = s.Cooldown
		s.brood.Bud(s.Arm, s.Point(s.Tip()-7), s.Speed, 0)
	}
}

func (s *slime) Strike(victim *world.Ball, at fmath.Vec) {
	if s.Hurt(victim, at, slimeSplat) {
		s.Fight.FX.Crumbs(at, theme.Venom, 3*s.Owner.Scale, 4)
	}
}

func (s *slime) Draw(p world.Pen) {
	goo, wobble := gfx.RGB(90, 220, 150), fmath.Sin(p.Seconds*9)
	end := fmath.V(s.Tip()-7, wobble)
	p.Capsule(fmath.V(edge+2, 0), end, 3.2, goo)
	p.Circle(fmath.V(edge+2, 0), 5, goo)
	p.Circle(end, 7+mul(wobble, 0.6), goo)
	p.Circle(end.Add(fmath.V(-6, 5-wobble)), 2.5, goo)
	p.Circle(end.Add(fmath.V(1.5, -2.5)), 2, shine(goo))
}

var slimeSplat = sound.New("slime_splat", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.22), sound.Size(v)
	w.Tone(sound.Glide(520*k, 110*k, 0.03).Wobble(0.25, 46), sound.Struck(1, 0.26))
	w.Noise(v, sound.Glide(2600*k, 600, 0.04), 2, sound.Struck(0.9, 0.16).Wobble(0.6, 61))
	return w.Drive(1.6).Mono(0.38)
})
