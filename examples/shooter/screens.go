package main

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

var (
	ink   = gfx.RGB(18, 14, 30)
	chalk = gfx.RGB(176, 172, 190)
	gold  = gfx.RGB(255, 204, 90)
)

func (g *game) Draw(c *gfx.Canvas, v retake.View) {
	c.Use(gfx.Layer{Screen: true})
	if g.run != nil {
		g.run.Draw(c, v)
	} else {
		g.art.maps[0].Draw(c, float64(v.Tick)/retake.TickRate)
		c.Rect(fmath.R(0, 0, width, height), gfx.Fade(ink, 0.75))
	}
	c.Use(gfx.Layer{Order: 1, Screen: true, AboveEffects: true, Outline: gfx.Outline{Width: 1, Color: ink}})
	switch g.Screen {
	case title:
		g.drawTitle(c)
	case playing:
		g.drawTally(c)
	case paused:
		c.RoundRect(fmath.R(80, 54, 160, 70), 6, ink)
		centred(c, "PAUSED", 68, 18, gold)
		centred(c, "Escape goes on     Q quits", 104, 0, chalk)
	case naming:
		g.drawNaming(c, v)
	}
	c.Effect(gfx.Bloom(gfx.BloomOptions{Threshold: 0.78, Strength: 1.2}))
	c.Effect(gfx.ScanLines(0.08))
}

func centred(c *gfx.Canvas, text string, y float64, size int, color gfx.Color) {
	c.Text(text, fmath.V(width/2, y), gfx.TextOptions{Size: size, Color: color, Align: gfx.AlignCenter})
}

func (g *game) drawTitle(c *gfx.Canvas) {
	centred(c, "CELLAR SWEEP", 20, 20, gold)
	c.Sprite(g.mascot.Sprite(), fmath.V(width/2, 70), gfx.SpriteOptions{Anchor: gfx.Center(), Scale: gfx.ScaleBy(2)})
	for i, e := range g.Best {
		y := float64(96 + 12*i)
		c.Text(e.Name, fmath.V(112, y), gfx.TextOptions{Color: chalk})
		c.Text(fmt.Sprint(e.Score), fmath.V(208, y), gfx.TextOptions{Color: gold, Align: gfx.AlignRight})
	}
	centred(c, "Click to start", 142, 0, gold)
	centred(c, "WASD moves   Mouse fires   Escape pauses   Q quits", 162, 0, chalk)
}

func (g *game) drawTally(c *gfx.Canvas) {
	for i := range min(g.Tally.Hearts, fullHearts) {
		c.Sprite(emoji.Must("❤️", 10), fmath.V(float64(6+12*i), 5), gfx.SpriteOptions{})
	}
	centred(c, g.art.maps[g.Level].Properties.Text("title"), 6, 0, chalk)
	c.Text(fmt.Sprint(g.Tally.Score), fmath.V(width-6, 6), gfx.TextOptions{Color: gold, Align: gfx.AlignRight})
}

func (g *game) drawNaming(c *gfx.Canvas, v retake.View) {
	c.RoundRect(fmath.R(68, 24, 184, 126), 6, ink)
	verdict := "ALL CLEAR"
	if g.Tally.Hearts <= 0 {
		verdict = "GAME OVER"
	}
	centred(c, verdict, 36, 18, gold)
	centred(c, fmt.Sprint(g.Tally.Score, " points"), 68, 0, chalk)
	centred(c, g.Name, 98, 12, gold)
	if v.Tick/(retake.TickRate/2)%2 == 0 {
		end := (width + gfx.TextWidth(g.Name, gfx.TextOptions{Size: 12})) / 2
		c.Rect(fmath.R(float64(end+2), 97, 2, 14), gold)
	}
	centred(c, "Type your name, and press Enter", 130, 0, chalk)
}
