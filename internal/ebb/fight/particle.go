package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// maxParticles bounds the work of a match file with extreme numbers.
const maxParticles = 400

type particle struct {
	// draw paints it at the origin. Left is the share of its life that remains.
	draw         func(c *gfx.Canvas, p *particle, left float64)
	order        int // of its layer
	at, velocity fmath.Vec
	gravity      float64 // px/s²
	drag         float64 // share of its speed lost in a second
	angle, spin  float64
	size         float64
	color        gfx.Color
	text         string
	follows      *fighter // whose damage the text shows
	amount       int
	age, life    float64
	realTime     bool
}

func (s *show) emit(p particle) {
	if len(s.particles) < maxParticles {
		s.particles = append(s.particles, p)
	}
}

func (s *show) moveParticles(scaled, realTime float64) {
	kept := 0
	for i := range s.particles {
		p, dt := &s.particles[i], scaled
		if p.realTime {
			dt = realTime
		}
		if p.age += dt; p.age >= p.life {
			continue
		}
		p.velocity = p.velocity.Scale(1 - mul(p.drag, dt)).Add(fmath.V(0, p.gravity*dt))
		p.at = p.at.Add(p.velocity.Scale(dt))
		p.angle += mul(p.spin, dt)
		if kept != i {
			s.particles[kept] = *p
		}
		kept++
	}
	s.particles = s.particles[:kept]
}

func (s *show) drawParticles(c *gfx.Canvas) {
	for i := range s.particles {
		p := &s.particles[i]
		if p.text != "" {
			s.drawDigits(c, p)
			continue
		}
		if p.order == theme.OrderEffects || p.order == theme.OrderBackPlants {
			c.Use(layer(p.order))
		} else {
			c.Use(gfx.Layer{Order: p.order})
		}
		c.Push()
		c.Translate(p.at)
		if p.angle != 0 {
			c.Rotate(p.angle)
		}
		p.draw(c, p, 1-p.age/p.life)
		c.Pop()
	}
}

// layer returns the world layer at an order. Effects fly above the ground and cast no shadow.
func layer(order int) gfx.Layer {
	if order == theme.OrderEffects {
		return theme.Outlined(order)
	}
	return theme.Solid(order)
}

// drawDigits draws on the screen, so that the number keeps its size and stays where text may go.
func (s *show) drawDigits(c *gfx.Canvas, p *particle) {
	stage := s.fight.stage
	size := max(int(p.size), stage.smallText)
	if p.age < 0.06 {
		size += 3
	}
	options := gfx.TextOptions{Size: size, Color: p.color, Align: gfx.AlignCenter}
	half := float64(gfx.TextWidth(p.text, options)/2 + 2)
	at := s.fx.Camera.ToScreen(p.at, stage.Size)
	at.X = fmath.Clamp(at.X, stage.safe.Min.X+half, stage.safe.Max.X-half)
	at.Y = fmath.Clamp(at.Y, stage.safe.Min.Y, stage.safe.Max.Y-float64(size+2))
	c.Use(theme.Interface(theme.OrderEffects))
	c.Text(p.text, at, options)
}

// shrink keeps a size for most of a life, and then takes it to nothing.
func shrink(size, left float64) float64 { return mul(size, min(left*3, 1)) }

func drawStar(c *gfx.Canvas, p *particle, left float64) {
	starShape(c, 5, shrink(p.size, left), 0.48, p.color)
}

func drawFlare(c *gfx.Canvas, p *particle, left float64) {
	starShape(c, 4, p.size*fmath.EaseOut(left), 0.3, p.color)
}

func starShape(c *gfx.Canvas, points int, radius, waist float64, color gfx.Color) {
	var outline [16]fmath.Vec
	spoke, step := fmath.V(radius, 0), fmath.Dir(fmath.Tau/float64(2*points))
	for i := range points {
		outline[2*i], outline[2*i+1] = spoke, spoke.Turn(step).Scale(waist)
		spoke = spoke.Turn(step).Turn(step)
	}
	c.Polygon(outline[:2*points], color)
}

func drawStreak(c *gfx.Canvas, p *particle, left float64) {
	c.Line(fmath.Vec{}, p.velocity.Unit().Scale(-p.size*left), 1.6, p.color)
}

func drawDot(c *gfx.Canvas, p *particle, left float64) {
	c.Circle(fmath.Vec{}, shrink(p.size, left), p.color)
}

func drawGhost(c *gfx.Canvas, p *particle, left float64) {
	c.Circle(fmath.Vec{}, p.size*fmath.Lerp(0.4, 1, left), gfx.Fade(p.color, 0.45))
}

func drawRing(c *gfx.Canvas, p *particle, left float64) {
	c.Ring(fmath.Vec{}, p.size*fmath.EaseOut(1-left), fmath.Lerp(0.5, p.size/6, left), p.color)
}

func drawScrap(c *gfx.Canvas, p *particle, left float64) {
	size := shrink(p.size, left)
	c.Rect(fmath.R(-size, -size*0.55, size+size, size*1.1), p.color)
}

func drawStuckArrow(c *gfx.Canvas, p *particle, _ float64) {
	const sunk = 5 // px, and more as it vanishes into the wall
	c.Translate(fmath.V(fmath.Lerp(arrowLength, sunk, fmath.Ramp(0, 0.15, p.life-p.age))*p.size, 0))
	c.Scale(fmath.V(p.size, p.size))
	drawArrow(c, p.color)
}
