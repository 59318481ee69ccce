package fight

import (
	"math"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// drawThumbnail paints a poster before the fight, so it cannot give the winner away.
func (f *fight) drawThumbnail(c *gfx.Canvas) {
	stage := f.stage
	size := fmath.V(float64(stage.Size.X), float64(stage.Size.Y))
	middle := size.Scale(0.5).Add(fmath.V(0, 10))

	f.drawFoliage(c, size)

	// The fighters stand on an ellipse, teammates together, with their weapons toward the middle.
	count := len(f.fighters)
	spread, radius, first := fmath.V(150, 70), [...]float64{2: 58, 40, 36, 30, 27, 25, 24}[count], math.Pi
	if count == 4 {
		first += fmath.Tau / 8
		spread = fmath.V(165, 78)
	}
	if count > 4 && !stage.portrait {
		spread.X = 190
	}
	if stage.portrait {
		spread, radius, first = fmath.V(spread.Y+22, spread.X*0.75), radius*0.85, first+fmath.Tau/4
		if count == 2 {
			first -= 0.7
			spread = fmath.V(88, 118)
		}
	}
	place, sector := 0.0, fmath.Tau/float64(count)
	for _, team := range stage.Match.Teams {
		for _, i := range team.Members {
			angle := first + mul(sector, place)
			drawRays(c, middle, angle-mul(sector, 0.5), sector, 14/count*2, f.fighters[i].def.Color, stage.theme.Poster)
			out := fmath.Dir(angle)
			f.drawPose(c, f.fighters[i], middle.Add(fmath.V(out.X*spread.X, out.Y*spread.Y)), middle, radius)
			place++
		}
	}
	c.Use(posterLayer(theme.OrderBackPlants))
	c.Push()
	c.Translate(middle)
	c.Rotate(0.2)
	starShape(c, 8, float64(62-3*count), 0.68, theme.Red)
	c.Pop()
	c.Use(posterLayer(theme.OrderCardText))
	label{"VS", 40 - 2*count}.draw(c, middle, gfx.AlignCenter, theme.White)
	fit(stage.Match.Title, size.X-20, 24, phoneText).draw(c, fmath.V(middle.X, stage.titleTop+17), gfx.AlignCenter, theme.White)
}

func posterLayer(order int) gfx.Layer {
	l := theme.Solid(order)
	l.Screen, l.Outline.Width = true, 3
	return l
}

// drawRays fills a sector of the picture with stripes of a colour, every other one tinted.
func drawRays(c *gfx.Canvas, middle fmath.Vec, from, width float64, rays int, color, tint gfx.Color) {
	const length = 600
	edge := func(n int) fmath.Vec {
		return middle.Add(fmath.Dir(from + mul(width, float64(n)/float64(rays))).Scale(length))
	}
	c.Use(gfx.Layer{Screen: true})
	for i := range rays {
		c.Polygon([]fmath.Vec{middle, edge(i), edge(i + 1)}, gfx.Mix(color, tint, fmath.Lerp(0.15, 0.45, float64(i%2))))
	}
}

// drawFoliage lines the poster's foot with the run's own plants, so that no two posters are alike.
func (f *fight) drawFoliage(c *gfx.Canvas, size fmath.Vec) {
	c.Use(posterLayer(theme.OrderBackPlants))
	for i, x := 0, 8.0; x < size.X; i, x = i+1, x+29 {
		p := f.show.plants[i%len(f.show.plants)]
		c.Sprite(emoji.Must(p.emoji, int(p.height*size.Y/150)), fmath.V(x, size.Y+3), gfx.SpriteOptions{Anchor: fmath.V(0.5, 1)})
	}
}

func (f *fight) drawPose(c *gfx.Canvas, b *fighter, at, middle fmath.Vec, radius float64) {
	c.Push()
	c.Translate(at)
	c.Use(posterLayer(theme.OrderBalls))
	drawBall(c, b, radius, 1, 0)
	c.Use(posterLayer(theme.OrderCardText))
	fit(b.def.Name, min(radius*2.6, fmath.Lerp(150, 60, fmath.Ramp(2, 5, float64(len(f.fighters))))), int(radius/3)+2, 9).draw(c, fmath.V(0, radius+3), gfx.AlignCenter, theme.White)

	// Each weapon is raised a little off the line to the middle, which leaves the "VS" clear.
	toward, scale := middle.Sub(at), mul(radius/fullRadius, 0.62)
	lift := -0.55
	c.Use(posterLayer(theme.OrderWeapons))
	if toward.X < -1 {
		c.Scale(fmath.V(-1, 1))
		toward.X = -toward.X
	}
	if f.stage.portrait && toward.Y < 0 {
		lift = 0.75
	}
	c.Rotate(toward.Angle() + lift)
	c.Translate(fmath.V(radius-mul(fullRadius, scale), 0))
	c.Scale(fmath.V(scale, scale))
	drawWeapon(c, b, scale, true)
	c.Pop()
}
