package fight

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// panelStyle is the height in px of each part of a panel; a part with none is left out.
// Without a row of its own, the HP shares the last one.
type panelStyle struct{ portrait, name, hp, weapon float64 }

var (
	tallPanel = panelStyle{portrait: 58, name: 20, hp: 34, weapon: 52}
	fullPanel = panelStyle{name: 20, hp: 21, weapon: 21}
	halfPanel = panelStyle{name: 22, weapon: 19}
	slimPanel = panelStyle{name: 20}
)

func (s panelStyle) height() float64 { return s.portrait + s.name + s.hp + s.weapon }

// panel is where a fighter's name, HP and weapon are shown.
type panel struct {
	panelStyle
	box fmath.Rect
}

const (
	panelPad   = 4.0
	panelFace  = 16.0
	inlineHP   = 29.0 // px kept for the HP in a name's row
	panelRound = 4
)

// nameWidth returns the room for the name, with or without the face before it.
func (p panel) nameWidth(face bool) float64 {
	width := p.box.Size().X - 2*panelPad
	if face && p.portrait == 0 {
		width -= panelFace + 2
	}
	if p.panelStyle == slimPanel {
		width -= inlineHP
	}
	return width
}

// inkOn returns a text colour that can be read on a background.
func inkOn(background gfx.Color) gfx.Color {
	if 299*int(background.R)+587*int(background.G)+114*int(background.B) > 135_000 {
		return theme.Ink
	}
	return theme.White
}

func (s *show) drawPanel(c *gfx.Canvas, b *fighter) {
	p := s.fight.stage.panels[b.index]
	width := p.box.Size().X
	c.Use(theme.Interface(theme.OrderPanels))
	c.RoundRect(p.box, panelRound, theme.Ink)
	// The rest lies inside that outline, and needs none worked out.
	inside := gfx.Layer{Order: theme.OrderPanels, Screen: true}
	if b.out {
		inside.Recolor = gfx.Fade(theme.Slate, 0.7)
	}
	c.Use(inside)
	c.Push()
	c.Translate(p.box.Min)
	s.drawHeader(c, b, p)
	c.Translate(fmath.V(0, p.portrait+p.name))
	if p.hp > 0 {
		s.drawHPRow(c, b, width, p.hp)
		c.Translate(fmath.V(0, p.hp))
	}
	if p.weapon > 0 {
		s.drawWeaponRow(c, b, p)
	}
	c.Pop()
}

func (s *show) drawHeader(c *gfx.Canvas, b *fighter, p panel) {
	width, color := p.box.Size().X, gfx.Mix(b.def.Color, theme.White, s.looks[b.index].flash)
	header := fmath.R(0, 0, width, p.portrait+p.name)
	name, middle := s.fight.stage.labels().names[b.index], p.portrait+10
	if p.hp == 0 {
		// The header itself is the HP bar.
		c.RoundRect(header, panelRound, gfx.Mix(color, inkOn(inkOn(b.def.Color)), 0.55))
		c.Push()
		c.Clip(fmath.R(0, 0, width*b.health(), p.name))
	}
	c.RoundRect(header, panelRound, color)
	if p.hp == 0 {
		c.Pop()
	}
	if p.panelStyle == slimPanel {
		label{strconv.Itoa(b.hp), phoneText}.draw(c, fmath.V(width-panelPad+1, middle), gfx.AlignRight, inkOn(b.def.Color))
	}
	face, size, at := b.def.Face, panelFace, fmath.V(panelPad-1+panelFace/2, middle)
	if p.portrait > 0 {
		size, at = p.portrait-14, fmath.V(width/2, float64(p.portrait/2)+2)
		c.Circle(at, mul(size, 0.5)+5, gfx.Mix(color, theme.White, 0.45))
		name.draw(c, fmath.V(width/2, middle), gfx.AlignCenter, inkOn(b.def.Color))
	} else if name.width() > p.nameWidth(true) {
		name.draw(c, fmath.V(panelPad, middle), gfx.AlignLeft, inkOn(b.def.Color))
		return
	} else {
		name.draw(c, fmath.V(panelPad+panelFace+2, middle), gfx.AlignLeft, inkOn(b.def.Color))
	}
	sprite := face(int(size))
	if b.out {
		sprite = emoji.Must("💀", int(size))
	}
	c.Sprite(sprite, at, gfx.SpriteOptions{Anchor: gfx.Center()})
}

func (s *show) drawHPRow(c *gfx.Canvas, b *fighter, width, height float64) {
	if height >= tallPanel.hp {
		const size, heart = 16, 21
		left := fmath.Floor((width + heart - label{strconv.Itoa(b.hp), size}.width()) / 2)
		drawHP(c, b, fmath.V(float64(left), 13), size)
		s.drawHPBar(c, b, fmath.R(panelPad+2, 26, width-2*panelPad-4, 6))
		return
	}
	left := 58.0
	if b.def.HP > 999 {
		left += 8
	}
	drawHP(c, b, fmath.V(panelPad+17, 12), phoneText)
	s.drawHPBar(c, b, fmath.R(left, 7, width-left-panelPad, 10))
}

// drawHP paints the number from a point on, with a heart before it.
func drawHP(c *gfx.Canvas, b *fighter, at fmath.Vec, size int) {
	color := theme.White
	if b.health() <= lowHP {
		color = gfx.RGB(255, 110, 120)
	}
	c.Sprite(emoji.Must("❤️", size+2), at.Sub(fmath.V(3, 0)), gfx.SpriteOptions{Anchor: fmath.V(1, 0.5)})
	label{strconv.Itoa(b.hp), size}.draw(c, at, gfx.AlignLeft, color)
}

func (s *show) drawHPBar(c *gfx.Canvas, b *fighter, bar fmath.Rect) {
	color := gfx.RGB(110, 214, 90)
	if health := b.health(); health <= lowHP {
		color = theme.Red
	} else if health <= 0.5 {
		color = theme.Star
	}
	c.Rect(bar, theme.Slate)
	fillBar(c, bar, s.looks[b.index].lateHP/float64(b.def.HP), theme.White)
	fillBar(c, bar, b.health(), color)
}

// fillBar fills a share of a bar in whole pixels, and at least one for any share above nothing.
func fillBar(c *gfx.Canvas, bar fmath.Rect, share float64, color gfx.Color) {
	if share > 0 {
		bar.Max.X = bar.Min.X + float64(max(fmath.Round(bar.Size().X*min(share, 1)), 1))
		c.Rect(bar, color)
	}
}

func (s *show) drawWeaponRow(c *gfx.Canvas, b *fighter, p panel) {
	width, height := p.box.Size().X, p.weapon
	kind, arm := KindOf(b.def.Weapon.Base), b.weapon.base()
	glow := gfx.Mix(theme.Yellow, theme.White, s.looks[b.index].grownPop)
	value, name := label{fmt.Sprintf(kind.format, b.weapon.grown()), phoneText}, label{kind.Grows, s.fight.stage.smallText}
	icon, iconSize, middle := fmath.V(panelPad+8, 8), 18.0, 8.0
	nameLeft, bar := panelPad+panelFace+3, fmath.R(panelPad, height-3, width-2*panelPad, 2)
	if height >= tallPanel.weapon {
		icon, iconSize, middle = fmath.V(panelPad+16, 15), 32, 40
		nameLeft, bar = panelPad+2, fmath.R(panelPad+38, 19, width-2*panelPad-40, 4)
		name = label{strings.ToUpper(name.text), 7}
		s.fight.stage.labels().weapons[b.index].draw(c, fmath.V(bar.Min.X, 11), gfx.AlignLeft, theme.OffWhite)
		value.size += 2 + fmath.Round(s.looks[b.index].grownPop*4)
	}
	if p.hp == 0 {
		icon.X = width - 56
		drawHP(c, b, fmath.V(nameLeft, middle), phoneText)
	} else {
		name.draw(c, fmath.V(nameLeft, middle), gfx.AlignLeft, theme.Steel)
	}
	value.draw(c, fmath.V(bar.Max.X, middle), gfx.AlignRight, glow)
	c.Rect(bar, theme.Slate)
	fillBar(c, bar, b.weapon.charge(), b.def.Color)

	scale := min(iconSize/max(arm.Reach, 26), 1)
	c.Push()
	c.Translate(icon)
	c.Rotate(-fmath.Tau / 8)
	c.Scale(fmath.V(scale, scale))
	c.Translate(fmath.V(-fullRadius-mul(arm.Reach, 0.5), 0))
	drawWeapon(c, b, scale, true)
	c.Pop()
}
