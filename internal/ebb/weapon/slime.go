package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/trait"
)

var slimeKind = fight.Kind{
	Name: "slime", About: "buds small copies that fight too", Face: "🦠",
	Numbers: fight.Numbers{Damage: 1, Growth: 0.385, Reach: 22, Spin: 1.1, Cooldown: 0.35, Speed: 240},
	Grows:   fight.Amount, Label: "copies", Most: 80,
	Flourish: fan(6, func(p fight.Pen, b *fight.Fighter, _ int) { p.Ball(b.Def, 7, 0) }),
	Pace:     map[string]float64{"hexagon": 0.96, "pinball": 0.93, "spikes": 1.05},
	New:      newSlime,
}

type slime struct {
	*fight.Arm
	brood *trait.Brood
}

func newSlime(a *fight.Arm) fight.Weapon { return &slime{a, trait.NewBrood(true)} }

// Update keeps up as many copies as its number, and so replaces those that are popped.
func (s *slime) Update(float64) {
	s.Blade = fight.Blade{From: edge + 7, To: s.Tip() - 7, Radius: 7}
	if s.brood.Living() < s.Count() && s.Wait <= 0 {
		s.Wait = s.Cooldown
		s.brood.Bud(s.Owner, s.Point(s.Tip()-7), s.Speed, 0)
	}
}

func (s *slime) Strike(victim *fight.Fighter, at fmath.Vec) {
	if s.Hurt(victim, at, slimeSplat) {
		s.Fight.FX.Crumbs(at, theme.Venom, 3*s.Owner.Scale, 4)
	}
}

func (s *slime) Draw(p fight.Pen) {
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
