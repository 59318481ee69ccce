package trait

import (
	"cmp"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var split = world.Trait{
	Name: "split", About: "each hit has this chance to bud a small copy, which fights for six seconds", Usual: 0.5, Most: 1,
	New: func(chance float64) world.Hooks {
		brood := NewBrood(false)
		return &onHit{mark: markBud, do: func(b *world.Blow) {
			if (b.Shot == nil || b.Shot.Kind != &brood.kind) && b.From.Fight.Run.Rand().Float() < chance {
				brood.Bud(cmp.Or(b.Arm, b.From.Arms[0]), b.At, budSpeed, budSeconds)
			}
		}}
	},
}

const (
	budRadius  = 6   // px
	budSpeed   = 240 // px/s, for the trait
	budSeconds = 6   // for the trait
	budLives   = 3   // how many parries pop one
	budAgain   = 1.6 // seconds between one's hits
)

// Brood is the small copies of one fighter. They hop at its target, and can be popped by a blade.
type Brood struct {
	kind   world.ShotKind
	living int
}

// NewBrood returns one with no copies yet. Their hits grow their parent's weapon if feeds is true.
func NewBrood(feeds bool) *Brood {
	b := &Brood{}
	b.kind = world.ShotKind{
		Name: "copy", Falls: true, Again: budAgain, Wall: hop, Expire: b.pop,
		Hit: func(s *world.Shot, victim *world.Ball) {
			at := victim.Rim(s.At)
			s.Velocity = s.At.Sub(victim.At).Unit().Scale(s.Timer)
			s.Owner.Fight.Land(world.Blow{Arm: s.Arm, From: s.Owner, To: victim, Damage: s.Damage, At: at, Source: at, Sound: budHit, Push: 0.3, Shot: s, Repeat: !feeds})
		},
		Parried: func(s *world.Shot) {
			if s.Velocity, s.Count = s.Velocity.Scale(-1), s.Count-1; s.Count == 0 {
				s.End()
				b.pop(s)
			}
		},
		Draw: func(p world.Pen, s *world.Shot) {
			squash := mul(0.14, fmath.Sin(s.Age*16))
			p.Scale(fmath.V(1+squash, 1-squash))
			p.Ball(s.Owner.Def, budRadius+1, 0)
		},
	}
	return b
}

// Living returns how many copies there are.
func (b *Brood) Living() int { return b.living }

// Bud adds a copy that hops at some speed, for some seconds, or with 0 until it is popped.
func (b *Brood) Bud(parent *world.Arm, at fmath.Vec, speed, seconds float64) {
	if s := parent.Launch(&b.kind, at, at.Sub(parent.Owner.At).Unit().Scale(speed), budRadius); s != nil {
		s.Life, s.Count, s.Timer = seconds, budLives, speed
		b.living++
		parent.Fight.Play(budPop, at)
	}
}

func (b *Brood) pop(s *world.Shot) {
	b.living--
	s.Owner.Fight.FX.Crumbs(s.At, s.Owner.Def.Color, 2.5*s.Owner.Scale, 5)
}

// hop sends a copy off a wall, half toward its parent's target.
func hop(s *world.Shot, t arena.Touch) {
	heading := s.Velocity.Unit().Add(t.Normal.Scale(0.5))
	if target := s.Owner.Target; target != nil {
		heading = heading.Add(target.At.Sub(s.At).Unit().Scale(0.7))
	}
	speed := s.Timer
	if t.Normal.Y < -0.5 && !s.Owner.Fight.Arena.Weightless {
		speed *= 1.4 // enough to get up among the fighters
	}
	s.Velocity = t.Reflect(heading.Unit().Scale(speed))
}

var budPop = sound.New("split", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.12), sound.Size(v)
	w.Tone(sound.Glide(280*k, 900*k, 0.03), sound.Swell(1, 0.008, 0.11))
	return w.Drive(1.3).Mono(0.33)
})

var budHit = sound.New("split_hit", 3, 0.75, func(v int) audio.Clip {
	w, k := sound.Silence(0.13), sound.Size(v)
	w.Tone(sound.Glide(760*k, 260*k, 0.025).Wobble(0.15, 60), sound.Struck(1, 0.16))
	w.Noise(v, sound.Steady(2000*k), 1.5, sound.Struck(0.6, 0.04))
	return w.Drive(1.5).Mono(0.37)
})
