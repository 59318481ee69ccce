package fight

import (
	"math"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

type plant struct {
	emoji      string
	x, height  float64
	order      int
	phase      float64
	bend, whip float64 // radians, and radians a second
	touched    bool
}

// sow plants clusters along the floor, inside the arena and out.
func (s *show) sow() {
	const clusters, spacing, clearOfWalls = 9, 58.0, 10
	kinds := s.fight.stage.theme.Plants
	for cluster := range clusters {
		middle := arena().Center().X + mul(float64(cluster-clusters/2), spacing) + s.rand.Range(-5, 5)
		for i := range 2 + s.rand.Int(2) {
			p := plant{
				emoji: kinds[s.rand.Int(len(kinds))], x: math.Floor(middle + mul(float64(i-1), 12)),
				height: float64(14 + 4*s.rand.Int(3)), order: theme.OrderBackPlants, phase: s.rand.Range(0, fmath.Tau),
			}
			if i == 1 && cluster%2 == 0 { // only short ones stand in front, so that they hide little
				p.height, p.order = 12, theme.OrderFrontPlants
			}
			if math.Abs(math.Abs(p.x-arena().Center().X)-arenaSide/2-wallWidth/2) > clearOfWalls {
				s.plants = append(s.plants, p)
			}
		}
	}
}

func (s *show) bendPlants(dt float64) {
	const stiffness, damping, rest = 180, 9, 0.01
	var low [8]*fighter
	near := low[:0]
	for _, b := range s.fight.fighters {
		if !b.out && b.at.Y+b.radius > arenaFloor-22 {
			near = append(near, b)
		}
	}
	for i := range s.plants {
		p := &s.plants[i]
		was := p.touched
		p.touched = false
		for _, b := range near {
			if math.Abs(b.at.X-p.x) < b.radius && b.at.Y+b.radius > arenaFloor-p.height {
				if p.touched = true; !was {
					s.brush(p, b)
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

func (s *show) brush(p *plant, by *fighter) {
	v, top := by.body.Velocity(), fmath.V(p.x, arenaFloor-p.height)
	p.whip = math.Copysign(14, v.X)
	if s.rand.Int(3) > 0 {
		return
	}
	if v.Y > math.Abs(v.X) {
		s.fight.play(sound.GrassLand, 0.75, top)
	} else {
		s.fight.play(sound.GrassImpact, 0.5, top)
	}
	s.emit(particle{
		draw: drawScrap, order: theme.OrderGlow, at: top, velocity: s.scatter(fmath.V(0, -1), 1, 50, 110), gravity: 160, drag: 3,
		spin: s.rand.Range(-8, 8), size: 2.4, color: s.fight.stage.theme.Leaf, life: 0.6,
	})
}

func (s *show) drawPlants(c *gfx.Canvas, seconds, zoom float64) {
	// Plants lean in steps, like drawn frames. Most video frames then find them unchanged.
	const swayAngle, swaySpeed, step = 0.11, 1.7, 0.09
	for i := range s.plants {
		p := &s.plants[i]
		lean := p.bend + mul(swayAngle, fmath.Sin(mul(seconds, swaySpeed)+p.phase))
		c.Use(layer(p.order))
		c.Sprite(emoji.Must(p.emoji, sharpSize(p.height, zoom)), fmath.V(p.x, arenaFloor+2), gfx.SpriteOptions{
			Anchor: fmath.V(0.5, 1), Angle: float64(fmath.Round(lean/step)) * step, Scale: sharpScale(zoom),
		})
	}
}

// sharpSize returns the size in screen pixels at which to make a sprite that is so large in the world.
func sharpSize(size, zoom float64) int { return fmath.Round(size * min(zoom, 4)) }

// sharpScale returns the scale that puts that sprite's pixels on the screen's, one for one.
func sharpScale(zoom float64) fmath.Vec { return fmath.V(1/min(zoom, 4), 1/min(zoom, 4)) }
