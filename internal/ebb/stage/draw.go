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
	p := world.Pen{Canvas: c, Zoom: v.fx.Camera.Zoom * frame.Zoom, Seconds: f.Seconds, Light: v.Theme.Light(theme.OrderGlow)}
	v.Sky(v.Theme, v.horizon()).Draw(c, seconds)
	c.Push()
	if v.fx.Camera.Zoom > v.camera.Zoom || v.scrolls() {
		// A close view is seen through the arena's own place, so that it covers nothing else.
		c.Use(gfx.Layer{Order: theme.OrderBackdrop, Screen: true})
		c.RoundRect(v.window.Grow(wallOutline), 3, theme.Black)
		c.Clip(v.window)
	}
	v.drawArena(c, frame.Tick)
	v.drawPlants(p, seconds)
	v.contest.DrawArena(p, v.Theme)
	cl := v.newClearing()
	// The winner is on the card from the moment that it pops up, and no longer in the arena.
	if v.card == 0 {
		c.Push()
		c.Clip(f.Arena.Bounds().Grow(wallWidth))
		v.drawFight(p)
		c.Pop()
	}
	v.dust.Draw(c, f.Arena.Bounds().Grow(wallWidth), v.Theme)
	c.Pop()
	if v.slowMotion() && v.followed == nil {
		cl.drawKnockout(c)
	}
	if v.card == 0 {
		cl.drawHP(p)
		cl.drawCalls(c)
		cl.drawNumbers(c)
	} else {
		v.drawWinner(c)
	}
	v.drawPanel(c)
	v.drawNews(c, frame.Tick)
}

func (v *view) drawFight(p world.Pen) {
	balls, weapons, shots := theme.Solid(theme.OrderBalls, 2), theme.Solid(theme.OrderWeapons, 2), theme.Outlined(theme.OrderShots, 1)
	if v.dust.Scale < crowded { // the faces then come first, and nothing casts a shadow
		balls, weapons = gfx.Layer{Order: theme.OrderBalls}, theme.Outlined(theme.OrderBackPlants, 1)
		shots, p.Light = weapons, v.Theme.Light(theme.OrderTrails)
	}
	for _, b := range v.fight.Balls {
		if b.Out || b.Node.Hidden {
			continue
		}
		if b.Fixed {
			v.drawBlock(p, b)
			continue
		}
		p.Solid = shots
		for _, a := range b.Arms {
			p.Use(p.Solid)
			a.Weapon.DrawWorld(p)
		}
		p.Push()
		p.Translate(b.Body.Position())
		p.Snap()
		p.Solid = balls
		v.drawBall(p, b)
		p.Solid = weapons
		for _, a := range b.Arms {
			v.drawWeapon(p, a)
		}
		p.Pop()
	}
	p.Solid, p.Light = shots, v.Theme.Light(theme.OrderTrails)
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
		if p.Solid.Outline.Width == 0 {
			p.Circle(fmath.Vec{}, b.Radius+1/p.Zoom, theme.Black)
		}
		p.Ball(b.Def, b.Radius, mul(0.6*min(b.Scale, 1), fmath.EaseOut(l.flash)))
	}
	if b.Def.Crowned {
		drawCrown(p.Canvas, b.Radius)
	}
	// A status shines from behind, so that the face and the team's colour stay as they are.
	p.Use(gfx.Layer{Order: theme.OrderTrails})
	halo := 2/p.Zoom + mul(b.Radius, 1.16)
	if v.Theme.Glow && b.Scale >= crowded {
		p.Circle(fmath.Vec{}, halo+3, gfx.Fade(b.Def.Color, 0.25))
		p.Circle(fmath.Vec{}, halo-1, gfx.Mix(b.Def.Color, theme.White, 0.3))
	}
	for _, h := range b.Hooks() {
		if tint := h.Tint(); tint.A > 0 {
			tint.A = uint8(min(3*int(tint.A), 230))
			p.Circle(fmath.Vec{}, halo, tint)
		}
	}
	p.Use(p.Light)
	marks := p.Scaled(b.Scale)
	for _, h := range b.Hooks() {
		h.Mark(marks, b)
	}
	p.Pop()
}

func (v *view) drawBlock(p world.Pen, b *world.Ball) {
	color := gfx.Mix(b.Def.Color, theme.White, mul(0.5, v.look(b).flash))
	for _, h := range b.Hooks() {
		tint := h.Tint()
		color = gfx.Mix(color, gfx.RGB(tint.R, tint.G, tint.B), float64(tint.A)/400)
	}
	p.Use(gfx.Layer{Order: theme.OrderBackPlants})
	p.RoundRect(b.Square(), 3, theme.Black)
	p.RoundRect(b.Square().Grow(-1.2), 2, color)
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

// drawHP prints each ball's HP on its lower part. One too small for that gets a bar, once it has lost half.
func (cl *clearing) drawHP(p world.Pen) {
	const legible = 9.5 // px of radius on the screen
	for _, b := range cl.fight.Balls {
		if b.Fixed && !b.Out {
			cl.drawBlockHP(p.Canvas, b)
		}
		if b.Out || b.Node.Hidden || !cl.goal.ByHP {
			continue
		}
		radius, color := mul(b.Radius, cl.camera.Zoom), theme.White
		if b.Health() <= lowHP {
			color = lowColor
		}
		small := radius < legible || b.Leader != nil
		l := Number(b.HP, min(max(fmath.Round(radius*0.56), 7), 22))
		at := cl.screen(b).Add(fmath.V(0, 0.8*radius))
		if !cl.window.Contains(at) || small && b.Health() > 0.5 || !small && !cl.claim(cl.box(l, at).Grow(-1), b) {
			continue
		}
		p.Push()
		p.Use(gfx.Layer{Order: theme.OrderBalls})
		p.Translate(b.Body.Position())
		p.Snap()
		p.Scale(gfx.ScaleBy(1 / cl.camera.Zoom))
		if small {
			bar := fmath.R(-math.Floor(radius*0.8), math.Floor(radius), 2*math.Floor(radius*0.8), 2)
			p.Rect(bar, theme.Black)
			bar.Max.X = bar.Min.X + math.Ceil(bar.Size().X*b.Health())
			p.Rect(bar, color)
		} else {
			p.Use(theme.Outlined(theme.OrderNumbers, 1+l.Size/11))
			l.Draw(p.Canvas, fmath.V(0, math.Floor(0.8*radius)), gfx.AlignCenter, color)
		}
		p.Pop()
	}
}

func (cl *clearing) drawBlockHP(c *gfx.Canvas, b *world.Ball) {
	width := mul(b.Square().Size().X, cl.camera.Zoom) - 5
	l := Number(b.HP, int(width/2.8))
	for l.Size > 7 && cl.Width(l) > width {
		l.Size--
	}
	if box := cl.box(l, whole(cl.screen(b))).Grow(-1); within(box, cl.window) == box && cl.claim(box, b) {
		c.Use(gfx.Layer{Order: theme.OrderBalls, Screen: true})
		l.Draw(c, box.Center(), gfx.AlignCenter, theme.InkOn(b.Def.Color))
	}
}

var lowColor = gfx.RGB(255, 110, 120)
