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

var bowPart = world.Part{
	Name: "bow", Idle: true,
	Flourish: fan(7, func(p world.Pen, a *world.Arm, _ int) { DrawArrow(p.Canvas, a.Owner.Def.Color) }),
	New:      func(a *world.Arm) world.Weapon { return &bow{Arm: a} },
}

// BowSpan is the px from a bow's grip to each of its ends.
const BowSpan = 16

type bow struct {
	*world.Arm
	drawn bool // the creak of this draw has sounded
}

var arrowLook = Look{
	Name: "arrow", Radius: 2.5, Fire: BowFire, Hit: sound.ProjectileBall,
	Wall: func(s *world.Shot, t arena.Touch) {
		StickArrow(s.Owner, t.Point, s.Velocity.Sub(t.Normal.Scale(2*s.Velocity.Dot(t.Normal))))
	},
	Draw: func(p world.Pen, s *world.Shot, color gfx.Color) {
		p.Rotate(s.Velocity.Angle())
		DrawArrow(p.Canvas, color)
	},
}

func (b *bow) pull() float64 { return fmath.Ramp(0.4, 1, b.Charge()) }

func (b *bow) Update(float64) {
	b.Blade = world.Blade{From: b.Tip() - 5, To: b.Tip() - 5, Radius: 5}
	if !b.drawn && b.pull() > 0 {
		b.Fight.Play(BowDraw, b.Owner.At)
	}
	b.drawn = b.pull() > 0
}

func (b *bow) Draw(p world.Pen) { DrawBow(p, b.Arm, b.pull()) }

// DrawBow paints a bow whose string is drawn from 0 to 1.
func DrawBow(p world.Pen, a *world.Arm, pull float64) {
	grip, wood := edge+a.Reach-2, heat(a, theme.Brown)
	ends := grip - 8 - pull
	nock := fmath.V(ends-mul(pull, 4), 0)
	for _, side := range [...]float64{-1, 1} {
		end, bend := fmath.V(ends, side*BowSpan), fmath.V(grip-2.5, side*BowSpan*0.55)
		p.Line(end, nock, 1, theme.OffWhite)
		p.Capsule(end, bend, 1.4, wood)
		p.Capsule(bend, fmath.V(grip, side*2), 1.9, wood)
	}
	if pull > 0 {
		p.Translate(nock.Add(fmath.V(arrowLength-3, 0)))
		DrawArrow(p.Canvas, a.Owner.Def.Color)
	}
}

const arrowLength = 22

// DrawArrow paints an arrow that points along +X, with its head at the origin.
func DrawArrow(c *gfx.Canvas, feathers gfx.Color) {
	const tail = 3 - arrowLength
	p := world.Pen{Canvas: c}
	c.Rect(fmath.R(tail, -0.6, arrowLength-6, 1.2), gfx.RGB(240, 196, 130))
	mirrored(p, theme.White, -3, 0, -4.5, 2.8, 4, 0)
	mirrored(p, feathers, tail+1, 0, tail-1.5, 2.8, tail+3.5, 2.8, tail+6.5, 0)
}

// StickArrow leaves an arrow standing in a wall for a moment.
func StickArrow(owner *world.Ball, at, heading fmath.Vec) {
	if owner.Fight.FX == nil {
		return
	}
	owner.Fight.Play(arrowWall, at)
	owner.Fight.FX.Spray(effect.Particle{
		Order: theme.OrderShots, At: at, Angle: heading.Angle(), Size: owner.Scale * 1.15, Color: owner.Def.Color, Life: 0.9,
		Draw: func(c *gfx.Canvas, p *effect.Particle, left float64) {
			c.Scale(fmath.V(p.Size, p.Size))
			c.Translate(fmath.V(fmath.Lerp(arrowLength, 0, min(5*left, 1)), 0)) // it sinks in at last
			DrawArrow(c, p.Color)
		},
	}, 1, 0)
}

// The bow's sounds.
var (
	BowDraw   = sound.New("bow_draw", 2, 1, bowDraw)
	BowFire   = sound.New("bow_fire", 3, 0.6, bowFire)
	arrowWall = sound.New("arrow_hit_wall", 3, 0.75, arrowHitWall).Every(0.12)
)

func bowDraw(v int) audio.Clip {
	const seconds = 0.36
	w, k, rng := sound.Silence(seconds+0.03), sound.Size(v), fmath.NewRand(uint64(v), 2)
	// A creak is wood that sticks and slips, faster as it bends.
	pace, level, pitch := sound.Glide(0.03, 0.006, 0.14), sound.Arch(0.4, 1, 0.3, 0.24, seconds), sound.Glide(480*k, 900*k, 0.3)
	for t := 0.0; t < seconds; t += fmath.Mul(pace(t), rng.Range(0.85, 1.15)) {
		w.From(t).Strike(sound.Wood, pitch(t), level(t)*rng.Range(0.6, 1), 0.022)
	}
	w.Noise(v, sound.Glide(900, 2200, 0.2), 2, sound.Swell(0.1, 0.25, seconds))
	return w.Mono(0.13)
}

func bowFire(v int) audio.Clip {
	w, k := sound.Silence(0.26), sound.Size(v)
	w.Pluck(174*k, 0.9, 0.26)
	w.Tone(sound.Glide(420*k, 170*k, 0.01), sound.Struck(0.6, 0.09))
	w.Noise(v, sound.Glide(4200*k, 1700*k, 0.08), 2.5, sound.Swell(0.25, 0.025, 0.22))
	return w.Drive(1.2).Mono(0.43)
}

func arrowHitWall(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Saw(sound.Steady(165*k), sound.Struck(0.3, 0.5).Wobble(0.9, 29*k)) // the shaft quivers
	w.Lowpass(sound.Steady(1100), 1.5)
	w.Strike(sound.Wood, 430*k, 0.8, 0.1)
	w.Noise(v, sound.Steady(2400), 1, sound.Struck(0.7, 0.02))
	return w.Drive(1.4).Mono(0.19)
}
