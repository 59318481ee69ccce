package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var spearPart = world.Part{
	Name: "spear",
	New:  func(a *world.Arm) world.Weapon { return &spear{Arm: a} },
}

const (
	pokeSeconds = 0.22
	pokeReach   = 26 // px that a poke adds
)

type spear struct {
	*world.Arm
	poking float64 // seconds left
}

func (s *spear) Tip() float64 {
	return edge + s.Reach + mul(pokeReach, 1-math.Abs(2*s.poking/pokeSeconds-1))
}

func (s *spear) Turns() float64 {
	if s.poking > 0 {
		return track(s.Arm)
	}
	return s.Spin
}

func (s *spear) Update(dt float64) {
	if s.poking = max(s.poking-dt, 0); s.Ready() && s.Distance() < s.Reach+pokeReach {
		s.poking, s.Wait = pokeSeconds, s.Cooldown
		s.Fight.Play(spearPoke, s.Owner.At)
	}
	s.Blade = world.Blade{From: edge + 3, To: s.Tip() - 3, Radius: 2.5}
}

func (s *spear) Strike(victim *world.Ball, at fmath.Vec) {
	s.StrikeWait = 0.4 // it turns slowly, and would else count twice in one pass
	s.Hurt(victim, at, spearHit)
}

func (s *spear) Draw(p world.Pen) {
	const head, stripe = 16, 22 // px
	neck, metal := s.Tip()-head, heat(s.Arm, theme.Steel)
	shaft(p, neck, 1.7, theme.Brown)
	for x := edge + 12.0; x < neck-10; x += stripe {
		p.Rect(fmath.R(x, -1.8, 4, 3.6), s.Owner.Def.Color)
	}
	p.Translate(fmath.V(neck, 0))
	mirrored(p, theme.Red, -8, 4.5, -5, 1, 0, 1.5)
	mirrored(p, metal, -1, 1.5, 4, 4.8, head+1, 0)
	shape(p, shine(metal), -1, 0, 4, -4.8, head+1, 0)
}

var spearPoke = sound.New("spear_poke", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.14), sound.Size(v)
	w.Noise(v, sound.Glide(1400*k, 4200*k, 0.05), 3, sound.Swell(1, 0.05, 0.13))
	return w.Mono(0.3)
})

var spearHit = sound.New("spear_hit", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Punch(v, 160*k, 0.18)
	w.Saw(sound.Steady(118*k), sound.Struck(0.35, 0.45).Wobble(0.9, 24)) // the shaft quivers
	return w.Drive(1.8).Lowpass(sound.Glide(8000, 1500, 0.06), 0.8).Mono(0.4)
})
