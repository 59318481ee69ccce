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

var flailPart = world.Part{
	Name: "flail", Shots: []string{"head"}, Idle: true,
	New: newFlail,
}

const (
	flailGrip   = 7   // px of handle
	flailFollow = 7   // how quickly the head takes up the swing, per second
	flailAgain  = 0.3 // seconds between its hits
)

type flail struct {
	*world.Arm
	swing world.ShotKind
	head  *world.Shot
}

func newFlail(a *world.Arm) world.Weapon {
	f := &flail{Arm: a}
	f.swing = world.ShotKind{
		Name: "head", Again: flailAgain, Fly: f.whirl,
		Hit: func(s *world.Shot, victim *world.Ball) {
			s.Damage = f.HitDamage
			s.Hurt(victim, 1.6, flailHit)
		},
		Wall: func(s *world.Shot, t arena.Touch) {
			if s.Velocity.Dot(t.Normal) > 200 {
				a.Fight.Play(flailWall, t.Point)
				a.Fight.FX.Sparks(t.Point, t.Normal, 3)
			}
		},
		Draw: func(p world.Pen, s *world.Shot) {
			if p.Rotate(s.Age * 6); !p.Art(a.Gear, 2.4*f.radius()) {
				f.drawHead(p)
			}
		},
	}
	return f
}

func (f *flail) radius() float64 { return 3 + f.Reach/7 }

// Tip is the whole weapon's for a Model, which has no head in the arena.
func (f *flail) Tip() float64 {
	if f.Fight == nil {
		return edge + f.Reach + f.radius()
	}
	if f.Gear.Art != nil {
		return 0
	}
	return edge + flailGrip
}

func (f *flail) Update(float64) {
	if f.head == nil {
		f.head = f.Launch(&f.swing, f.Point(edge+flailGrip), fmath.Vec{}, f.radius())
	}
}

// whirl drives the head round its owner, and holds it to the chain.
func (f *flail) whirl(s *world.Shot, dt float64) {
	b := f.Owner
	out, chain := s.At.Sub(b.At), mul(edge+f.Reach, b.Scale)
	spoke, own := out.Unit(), s.Velocity.Sub(b.Body.Velocity())
	if !b.Stunned() {
		along := spoke.Perp().Scale(f.Turn)
		own = own.Add(along.Scale((mul(f.Spin*fmath.Tau, max(out.Len(), chain/2)) - own.Dot(along)) * flailFollow * dt))
	}
	if out.Len() > chain {
		s.At, own = b.At.Add(spoke.Scale(chain)), own.Sub(spoke.Scale(max(own.Dot(spoke), 0)))
	}
	s.Velocity, s.Radius = own.Add(b.Body.Velocity()), f.radius()*b.Scale
	s.Velocity = s.Velocity.Unit().Scale(min(s.Velocity.Len(), world.Stats[world.Speed].Most))
	f.SetAngle(out.Angle())
	f.Fight.FX.Trail(&s.At, s.Radius, heat(f.Arm, theme.Steel), 0.14)
}

func (f *flail) Turns() float64 { return 0 }

func (f *flail) DrawWorld(p world.Pen) {
	if f.head != nil {
		drawChain(p, f.Point(edge+flailGrip), f.head.At, f.Owner.Scale)
	}
}

func drawChain(p world.Pen, from, to fmath.Vec, scale float64) {
	links := max(fmath.Round(to.Sub(from).Len()/(5.5*scale)), 1)
	p.Line(from, to, 1.4*scale, theme.Steel)
	for i := range links {
		p.Circle(from.Lerp(to, (float64(i)+0.5)/float64(links)), 1.9*scale, theme.OffWhite)
	}
}

// drawHead paints an iron ball with a few long spikes, so that it is not taken for a saw.
func (f *flail) drawHead(p world.Pen) {
	radius, metal := f.radius(), heat(f.Arm, theme.OffWhite)
	effect.StarShape(p.Canvas, 6, radius*1.55, 0.4, metal)
	p.Circle(fmath.Vec{}, radius*0.92, gfx.Mix(iron, f.Owner.Def.Color, 0.2))
	p.Arc(fmath.Vec{}, radius*0.62, 3.5, 4.7, radius*0.2, shine(iron))
	p.Circle(fmath.Vec{}, radius*0.22, metal)
}

func (f *flail) Draw(p world.Pen) {
	if shaft(p, edge+flailGrip, 2.6, theme.Brown); f.Fight == nil {
		end := fmath.V(edge+f.Reach, 0)
		drawChain(p, fmath.V(edge+flailGrip, 0), end, 1)
		p.Translate(end)
		f.drawHead(p)
	}
}

var flailHit = sound.New("flail_hit", 2, 0.88, func(v int) audio.Clip {
	w, k := sound.Silence(0.36), sound.Size(v)
	w.Punch(v, 84*k, 0.34)
	w.Drive(2.2)
	for i := range 4 { // the chain rattles
		w.From(0.045*float64(i+1)).Strike(sound.Steel[2:7], k*float64(1500+370*(i%3)), 0.13, 0.07)
	}
	return w.Mono(0.43)
})

var flailWall = sound.New("flail_wall", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.2), sound.Size(v)
	w.Strike(sound.Steel, 560*k, 0.6, 0.16)
	w.Noise(v, sound.Steady(1800), 0.9, sound.Struck(0.8, 0.04))
	return w.Drive(1.4).Mono(0.4)
}).Every(0.25)
