package main

import (
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

type country struct{ name, flag string }

var countries = [...]country{
	{"Argentina", "🇦🇷"}, {"Australia", "🇦🇺"}, {"Belgium", "🇧🇪"}, {"Brazil", "🇧🇷"},
	{"Canada", "🇨🇦"}, {"Chile", "🇨🇱"}, {"China", "🇨🇳"}, {"Colombia", "🇨🇴"},
	{"Egypt", "🇪🇬"}, {"France", "🇫🇷"}, {"Germany", "🇩🇪"}, {"Greece", "🇬🇷"},
	{"India", "🇮🇳"}, {"Indonesia", "🇮🇩"}, {"Italy", "🇮🇹"}, {"Jamaica", "🇯🇲"},
	{"Japan", "🇯🇵"}, {"Kenya", "🇰🇪"}, {"Korea", "🇰🇷"}, {"Mexico", "🇲🇽"},
	{"Morocco", "🇲🇦"}, {"Nigeria", "🇳🇬"}, {"Norway", "🇳🇴"}, {"Portugal", "🇵🇹"},
	{"Spain", "🇪🇸"}, {"Sweden", "🇸🇪"}, {"Thailand", "🇹🇭"}, {"Türkiye", "🇹🇷"},
	{"UK", "🇬🇧"}, {"Ukraine", "🇺🇦"}, {"USA", "🇺🇸"}, {"Vietnam", "🇻🇳"},
}

// draw paints the flag as a glass marble, whose shine does not turn with it.
func (k country) draw(c *gfx.Canvas, at fmath.Vec, radius, angle float64) {
	const cover = 3.5 // radii; a flag waves inside its square, and must fill the circle
	anchor := gfx.Center()
	switch k.name {
	case "Chile", "China", "Greece", "Portugal", "Spain", "USA":
		anchor.X = 0.36 // what tells these apart is near the pole
	}
	c.Circle(at, fmath.Mul(radius, 1.09), white)
	c.Push()
	c.ClipCircle(at, radius)
	c.Sprite(emoji.Must(k.flag, fmath.Round(radius*cover)), at, gfx.SpriteOptions{Anchor: anchor, Angle: angle, Smooth: true})
	c.Pop()
	c.Glow(at.Add(fmath.V(-0.35, -0.42).Scale(radius)), fmath.Mul(radius, 0.55), gfx.Fade(white, 0.55))
}
