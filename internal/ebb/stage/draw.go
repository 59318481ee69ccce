package stage

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

func (v *view) draw(c *gfx.Canvas, frame retake.View) {
	f, seconds := v.fight, float64(frame.Tick)/retake.TickRate
	p := world.Pen{Canvas: c, Zoom: v.fx.Camera.Zoom * frame.Zoom, Seconds: f.Seconds, Light: gfx.Layer{Order: theme.OrderGlow}}
	v.sky().Draw(c, seconds)
	v.drawFans(c, seconds)
	c.Push()
	if v.fx.Camera.Zoom > v.camera.Zoom {
		// A close view is seen through the arena's own place, so that it covers nothing else.
		window := v.frame.Grow(wallWidth)
		c.Use(gfx.Layer{Order: theme.OrderBackdrop, Screen: true})
		c.RoundRect(window.Grow(2), 3, theme.Black)
		c.Clip(window)
	}
	v.drawArena(c, frame.Tick)
	v.drawPlants(p, seconds)
	// The winner is on the card from the moment that it pops up, and no longer in the arena.
	if v.card == 0 {
		c.Push()
		c.Clip(f.Arena.Bounds().Grow(wallWidth))
		v.drawFight(p)
		c.Pop()
		v.drawNumbers(c)
		v.drawCalls(c)
	}
	v.dust.Draw(c, f.Arena.Bounds().Grow(wallWidth))
	c.Pop()
	v.panel().draw(c, v)
	v.drawBanners(c, frame.Tick)
}

func (v *view) drawFight(p world.Pen) {
	outline, shots, weapons := 2, theme.OrderShots, theme.OrderWeapons
	if v.dust.Scale < crowded { // the faces then come first
		outline, shots, weapons = 1, theme.OrderBackPlants, theme.OrderBackPlants
	}
	for _, b := range v.fight.Balls {
		if b.Out || b.Node.Hidden {
			continue
		}
		p.Solid = theme.Outlined(shots, 1)
		for _, a := range b.Arms {
			p.Use(p.Solid)
			a.Weapon.DrawWorld(p)
		}
		p.Push()
		p.Translate(b.Body.Position())
		p.Snap()
		p.Solid = theme.Solid(theme.OrderBalls, outline)
		v.drawBall(p, b)
		p.Solid = theme.Solid(weapons, outline)
		for _, a := range b.Arms {
			v.drawWeapon(p, a)
		}
		drawHP(p, b)
		p.Pop()
	}
	p.Solid, p.Light = theme.Outlined(shots, 1), gfx.Layer{Order: theme.OrderTrails}
	v.fight.Mechanics.Draw(p)
	v.fight.DrawPickups(p)
}

func (v *view) drawBall(p world.Pen, b *world.Ball) {
	// Springs ring on for long after they can be seen; a face that is left unscaled stays sharp.
	const unseen = 0.03
	l := v.look(b)
	p.Use(p.Solid)
	p.Push()
	if math.Abs(l.squash) > unseen {
		p.Rotate(l.squashAngle)
		p.Scale(fmath.V(1-l.squash, 1+l.squash))
		p.Rotate(-l.squashAngle)
	}
	if math.Abs(l.pop) > unseen {
		p.Scale(fmath.V(1+l.pop, 1+l.pop))
	}
	if b.Ghostly() { // what is behind it shows through
		p.Use(p.Light)
		p.Circle(fmath.Vec{}, b.Radius, gfx.Fade(b.Def.Color, 0.3))
		p.Ring(fmath.Vec{}, b.Radius, 1.2, gfx.Fade(theme.White, 0.7))
		p.Picture(b.Def.Face, 1.6*b.Radius, gfx.SpriteOptions{Fade: 0.5})
	} else {
		p.Ball(b.Def, b.Radius, mul(0.75, fmath.EaseOut(l.flash)))
	}
	for _, h := range b.Hooks() {
		if tint := h.Tint(); tint.A > 0 {
			p.Circle(fmath.Vec{}, b.Radius, tint)
		}
	}
	p.Use(p.Light)
	marks := p.Scaled(b.Scale)
	for _, h := range b.Hooks() {
		h.Mark(marks, b)
	}
	p.Pop()
}

func (v *view) drawWeapon(p world.Pen, a *world.Arm) {
	const shortest = 0.4 // the share of its length to which a wall can press it
	b := a.Owner
	if v.look(b).glint > 0 {
		p.Solid.Recolor = theme.White
	}
	p.Use(p.Solid)
	p.Push()
	p.Rotate(a.Angle())
	p = p.Scaled(b.Scale)
	// A weapon gives way against a wall, so that it stays in sight.
	room := (v.fight.Arena.Cast(b.Body.Position(), fmath.Dir(a.Angle())).Depth+2)/b.Scale - world.FullRadius
	if length := a.Weapon.Tip() - world.FullRadius; length > room && length > 12 {
		p.Translate(fmath.V(world.FullRadius, 0))
		p.Scale(fmath.V(max(room/length, shortest), 1))
		p.Translate(fmath.V(-world.FullRadius, 0))
	}
	p.Held(a)
	p.Pop()
}

// drawHP prints a ball's HP on its lower part. On one too small for that, a shade comes down as the HP falls.
func drawHP(p world.Pen, b *world.Ball) {
	const legible = 8.5 // px of radius on the screen
	if radius := mul(b.Radius, p.Zoom); radius < legible || b.Leader != nil {
		p.Use(gfx.Layer{Order: theme.OrderBalls})
		p.Clip(fmath.R(-b.Radius, -b.Radius, 2*b.Radius, 2*b.Radius*(1-b.Health())))
		p.Circle(fmath.Vec{}, b.Radius, gfx.Fade(theme.Black, 0.45))
		return
	}
	color := theme.White
	if b.Health() <= lowHP {
		color = lowColor
	}
	size := min(max(fmath.Round(b.Radius*p.Zoom*0.56), 7), 22)
	p.Use(theme.Outlined(theme.OrderNumbers, 1+size/11))
	p.Translate(fmath.V(0, 0.76*b.Radius))
	Number(b.HP, size).Draw(p.Scaled(1/p.Zoom).Canvas, fmath.Vec{}, gfx.AlignCenter, color)
}

var lowColor = gfx.RGB(255, 110, 120)
