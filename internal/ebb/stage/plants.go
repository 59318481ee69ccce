package stage

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

type plant struct {
	emoji      string
	x, height  float64
	phase      float64
	bend, whip float64 // radians, and radians a second
	touched    bool
}

// sow plants clusters along the floor of an arena that has a plain one.
func (v *view) sow() {
	const clusters, spacing = 3, 62.0
	place, kinds, rng := v.Match.Arena, v.Theme.Plants, v.fx.Rand
	if place.Shape != arena.Square || place.Closing > 0 || place.Weightless || len(place.Spikes) > 0 || len(kinds) == 0 || v.goal.Arena != nil || v.fight.Scale() < crowded {
		return
	}
	for cluster := range clusters {
		middle := arena.Center().X + mul(float64(cluster-clusters/2), spacing) + rng.Range(-5, 5)
		for i := range 2 + rng.Int(2) {
			v.plants = append(v.plants, plant{
				emoji: kinds[rng.Int(len(kinds))], x: math.Floor(middle + mul(float64(i-1), 11)),
				height: float64(11 + 3*rng.Int(3)), phase: rng.Range(0, fmath.Tau),
			})
		}
	}
}

func (v *view) bendPlants(dt float64) {
	const stiffness, damping, rest, tallest = 180, 9, 0.01, 17
	var low [8]*world.Ball
	near, floor := low[:0], v.fight.Arena.Floor()
	for _, b := range v.fight.Balls {
		if !b.Out && b.At.Y+b.Radius > floor-tallest && len(near) < len(low) {
			near = append(near, b)
		}
	}
	for i := range v.plants {
		p := &v.plants[i]
		was := p.touched
		p.touched = false
		for _, b := range near {
			if math.Abs(b.At.X-p.x) < b.Radius && b.At.Y+b.Radius > floor-p.height {
				if p.touched = true; !was {
					v.brush(p, b)
				}
			}
		}
		if math.Abs(p.bend)+math.Abs(p.whip) < rest {
			p.bend, p.whip = 0, 0
			continue
		}
		p.whip -= mul(mul(stiffness, p.bend)+mul(damping, p.whip), dt)
		p.bend += mul(p.whip, dt)
	}
}

func (v *view) brush(p *plant, by *world.Ball) {
	speed, top := by.Body.Velocity(), fmath.V(p.x, v.fight.Arena.Floor()-p.height)
	p.whip = math.Copysign(14, speed.X)
	if v.fx.Rand.Int(4) > 0 || v.dust.Scale < crowded {
		return
	}
	if speed.Y > math.Abs(speed.X) {
		v.fight.Play(sound.GrassLand, top)
	} else {
		v.fight.Play(sound.GrassImpact, top)
	}
	v.dust.Spray(effect.Particle{
		Draw: effect.Scrap, Order: theme.OrderGlow, At: top, Velocity: fmath.V(0, -110), Gravity: 160, Drag: 3, Spin: 8, Size: 2.4, Color: v.Theme.Leaf, Life: 0.6,
	}, 1, 1)
}

func (v *view) drawPlants(pen world.Pen, seconds float64) {
	// Plants lean in steps, like drawn frames. Most video frames then find them unchanged.
	const swayAngle, swaySpeed, step = 0.11, 1.7, 0.09
	pen.Use(theme.Outlined(theme.OrderBackPlants, 1))
	for i := range v.plants {
		p := &v.plants[i]
		lean := p.bend + mul(swayAngle, fmath.Sin(mul(seconds, swaySpeed)+p.phase))
		pen.Push()
		pen.Translate(fmath.V(p.x, v.fight.Arena.Floor()+2))
		pen.Rotate(float64(fmath.Round(lean/step)) * step)
		pen.Translate(fmath.V(0, -p.height/2))
		pen.Picture(picture.Emoji(p.emoji), p.height, gfx.SpriteOptions{})
		pen.Pop()
	}
}
