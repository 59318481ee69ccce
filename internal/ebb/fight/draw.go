package fight

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// ThumbnailMode is the render mode that draws the poster in place of the fight.
const ThumbnailMode = "thumbnail"

// Draw implements retake.Game.
func (f *fight) Draw(c *gfx.Canvas, v retake.View) {
	if v.Mode == ThumbnailMode {
		f.drawThumbnail(c)
		return
	}
	s, seconds := f.show, float64(v.Tick)/retake.TickRate
	zoom := s.fx.Camera.Zoom * v.Zoom
	f.stage.sky().Draw(c, seconds)
	f.drawArena(c, v.Tick)
	s.drawPlants(c, seconds, zoom)
	for _, b := range f.fighters {
		if !b.out && !b.node.Hidden {
			s.drawFighter(c, b, zoom)
		}
	}
	c.Use(layer(theme.OrderWeapons))
	for _, shot := range f.shots {
		if shot.node.Alive() && !shot.node.Hidden {
			drawShot(c, shot, zoom)
		}
	}
	s.drawParticles(c)
	s.drawInterface(c, v.Tick)
}

// alarmOn reports whether what blinks in sudden death is lit.
func (f *fight) alarmOn(tick int) bool {
	const halfPeriod = 30 // ticks: two blinks a second, well under what troubles the photosensitive
	return f.suddenDeath() && f.winner == nobody && tick/halfPeriod%2 == 0
}

func (f *fight) drawArena(c *gfx.Canvas, tick int) {
	t := &f.stage.theme
	c.Use(gfx.Layer{Order: theme.OrderBackdrop})
	c.Rect(arena(), t.Veil)

	const reach, depth, turf = 300, 220, 7 // px: the ground passes the edge of every view
	c.Use(theme.Outlined(theme.OrderCover))
	left := arena().Center().X - reach
	c.Rect(fmath.R(left, arenaFloor+2, 2*reach, depth), t.Ground)
	c.Rect(fmath.R(left, arenaFloor+2, 2*reach, turf), t.Turf)
	for i := range 2 * reach / 20 {
		x := left + float64(20*i)
		c.Rect(fmath.R(x, arenaFloor+2+turf, 10, 2), t.Turf)
		for row := range f.stage.Size.Y / 160 {
			c.Rect(fmath.R(x+float64((i*7+row*5)%13), arenaFloor+float64(16+row*32+i*i*11%29), float64(4+i%3*2), 2), t.Pebbles)
		}
	}

	wall := t.Wall
	if f.alarmOn(tick) {
		wall = theme.Red
	}
	// The outline takes two pixels on the inside, so the walls stand back by that much.
	const inner, width = 2, wallWidth - 1
	box := arena().Grow(inner + width)
	c.Use(theme.Solid(theme.OrderCover))
	c.Rect(fmath.R(box.Min.X, box.Min.Y, box.Size().X, width), wall)
	c.Rect(fmath.R(box.Min.X, box.Max.Y-width, box.Size().X, width), wall)
	c.Rect(fmath.R(box.Min.X, box.Min.Y, width, box.Size().Y), wall)
	c.Rect(fmath.R(box.Max.X-width, box.Min.Y, width, box.Size().Y), wall)
}

func (s *show) drawFighter(c *gfx.Canvas, b *fighter, zoom float64) {
	l, at := &s.looks[b.index], b.body.Position()
	c.Use(layer(theme.OrderBalls))
	c.Push()
	c.Translate(at)
	// Springs ring on for long after they can be seen; a face that is left unscaled stays sharp.
	const unseen = 0.03
	if math.Abs(l.squash) > unseen {
		c.Rotate(l.squashAngle)
		c.Scale(fmath.V(1-l.squash, 1+l.squash))
		c.Rotate(-l.squashAngle)
	}
	if math.Abs(l.pop) > unseen {
		c.Scale(fmath.V(1+l.pop, 1+l.pop))
	}
	drawBall(c, b, b.radius, zoom, fmath.EaseOut(l.flash))
	c.Pop()

	if b.weapon.inHand() {
		c.Push()
		c.Translate(at)
		c.Rotate(b.body.Angle())
		c.Scale(fmath.V(b.size, b.size))
		drawSweep(c, b)
		held := layer(theme.OrderWeapons)
		if l.glint > 0 {
			held.Recolor = theme.White
		}
		c.Use(held)
		drawWeapon(c, b, zoom*b.size, false)
		c.Pop()
	}

	const barWidth, barHeight = 22, 2
	bar := fmath.R(at.X-barWidth/2, max(at.Y-b.radius-9, arenaTop+3), barWidth, barHeight)
	c.Use(gfx.Layer{Order: theme.OrderGlow})
	c.Rect(bar.Grow(1), theme.Black)
	s.drawHPBar(c, b, bar)
}

// drawBall paints a fighter's face on its colour, at the origin.
func drawBall(c *gfx.Canvas, b *fighter, radius, zoom, flash float64) {
	const faceShare = 1.6 // of the radius
	color := gfx.Mix(b.def.Color, theme.White, flash)
	c.Circle(fmath.Vec{}, radius, gfx.Mix(color, theme.Ink, mul(0.22, 1-flash)))
	c.Circle(fmath.V(-radius*0.06, -radius*0.08), radius*0.89, color)
	c.Sprite(b.def.Face(sharpSize(radius*faceShare, zoom)), fmath.Vec{}, gfx.SpriteOptions{
		Anchor: gfx.Center(), Scale: sharpScale(zoom), Flash: flash, Smooth: true,
	})
}

// drawSweep paints the arc that a quick weapon has just passed through.
func drawSweep(c *gfx.Canvas, b *fighter) {
	const steps, seconds, slowest = 6, 0.06, 7 // radians a second
	spin := b.body.Spin()
	if math.Abs(spin) < slowest {
		return
	}
	var outline [2 * steps]fmath.Vec
	tip := b.weapon.base().tip()
	spoke, step := fmath.V(1, 0), fmath.Dir(-spin*seconds/steps)
	for i := range steps {
		outline[i], outline[len(outline)-1-i] = spoke.Scale(tip), spoke.Scale(fmath.Lerp(tip-14, tip, float64(i)/steps))
		spoke = spoke.Turn(step)
	}
	c.Use(gfx.Layer{Order: theme.OrderShadow})
	c.Polygon(outline[:], gfx.Fade(b.def.Color, 0.6))
}

// drawWeapon paints a held weapon, for a ball of fullRadius at the origin that points along +X.
func drawWeapon(c *gfx.Canvas, b *fighter, zoom float64, icon bool) {
	if b.def.Weapon.Art == nil {
		b.weapon.draw(c, icon)
		return
	}
	length := max(b.def.Weapon.Reach, 20)
	c.Translate(fmath.V(fullRadius+1+mul(length, 0.5), 0))
	drawArt(c, b, length, zoom)
}

// drawArt paints a weapon's own picture, centred on the origin and pointing along +X.
func drawArt(c *gfx.Canvas, b *fighter, length, zoom float64) {
	w := &b.def.Weapon
	// Art that lies along its diagonal is longer than its side.
	axis := fmath.Dir(w.ArtAngle)
	side := length * max(math.Abs(axis.X), math.Abs(axis.Y), 0.85)
	c.Sprite(w.Art(sharpSize(side, zoom)), fmath.Vec{}, gfx.SpriteOptions{Anchor: gfx.Center(), Angle: -w.ArtAngle, Scale: sharpScale(zoom), Smooth: true})
}

func drawShot(c *gfx.Canvas, s *shot, zoom float64) {
	c.Push()
	c.Translate(s.body.Position())
	c.Scale(fmath.V(s.owner.size, s.owner.size))
	s.launcher.drawShot(c, s, zoom*s.owner.size)
	c.Pop()
}
