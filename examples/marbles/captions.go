package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// A phone's own buttons and text cover the video's top 250 pixels, its bottom 400 and
// its lower right 200. So all text stays between these lines, and the lower text is narrow.
const (
	safeTop    = 84
	safeBottom = 506
	safeRight  = 293 // below the middle
)

const shownPlaces = 5

var (
	panelLayer = gfx.Layer{Order: 1, Screen: true}
	textLayer  = gfx.Layer{Order: 2, Screen: true}
	titleLayer = gfx.Layer{Order: 3, Screen: true, Outline: gfx.Outline{Width: 3, Color: night}}
	medals     = [podium]gfx.Color{gold, gfx.RGB(208, 216, 232), gfx.RGB(226, 148, 92)}
)

// title pops a line of text up, some seconds after it was due.
func title(c *gfx.Canvas, text string, y float64, size int, color gfx.Color, seconds float64) {
	c.Use(titleLayer)
	c.Push()
	c.Translate(fmath.V(middle, y+float64(size/2)))
	c.Scale(gfx.ScaleBy(fmath.EaseOutBack(fmath.Ramp(0, 0.25, seconds))))
	c.Text(text, fmath.V(0, float64(-size/2)), gfx.TextOptions{Size: size, Color: color, Align: gfx.AlignCenter})
	c.Pop()
}

func drawCountdown(c *gfx.Canvas, seconds float64) {
	title(c, "WHICH FLAG", 116, 28, white, 1)
	title(c, "WINS?", 160, 44, gold, 1)
	count := fmath.Floor(seconds / (countdown / 3))
	title(c, strconv.Itoa(3-count), 430, 52, white, seconds-fmath.Mul(float64(count), countdown/3)+0.08)
}

func drawRanking(c *gfx.Canvas, g *race, tick int) {
	const column, left = 68, 10
	panel := fmath.R(left, safeTop+2, shownPlaces*column, 62)
	c.Use(panelLayer)
	c.RoundRect(panel, 12, night)
	from, to := fmath.V(left+12, panel.Max.Y-7), fmath.V(panel.Max.X-12, panel.Max.Y-7)
	c.Capsule(from, to, 1.5, edge)
	c.Capsule(from, from.Lerp(to, max(g.progress(), float64(min(g.Finished, 1)))), 1.5, gold)

	c.Use(textLayer)
	c.Push()
	c.Clip(panel)
	for place := len(g.order) - 1; place >= 0; place-- {
		m, color := g.shown[place], white
		if place < podium {
			color = medals[place]
		}
		x := left + column/2 + fmath.Mul(m.row, column)
		if m.row < shownPlaces-0.1 {
			m.draw(c, fmath.V(x+8, panel.Min.Y+20), 12, 0)
		}
		if place < shownPlaces {
			x = float64(left + column/2 + place*column)
			c.Text(strconv.Itoa(place+1), fmath.V(x-16, panel.Min.Y+14), gfx.TextOptions{Size: 12, Color: color, Align: gfx.AlignCenter})
			c.Text(m.name, fmath.V(x, panel.Min.Y+39), gfx.TextOptions{Size: 8, Color: color, Align: gfx.AlignCenter})
		}
	}
	c.Pop()
	if winner := g.order[0]; g.Finished > 0 {
		since := float64(tick-winner.finished) / retake.TickRate
		title(c, strings.ToUpper(winner.name), 172, 30, gold, since)
		title(c, "WINS!", 214, 24, white, since-0.1)
	}
}

func drawReplay(c *gfx.Canvas, g *race, seconds float64) {
	c.Use(panelLayer)
	c.Rect(fmath.R(0, 0, width, height), gfx.Fade(white, fmath.Mul(0.7, 1-fmath.Ramp(0, 0.2, seconds))))
	title(c, "REPLAY", safeTop+16, 26, white, seconds)
	title(c, fmt.Sprintf("won by %.3f s", g.margin()), safeTop+56, 14, gold, seconds-0.2)
}

func drawResults(c *gfx.Canvas, g *race, seconds float64) {
	c.Use(panelLayer)
	c.Rect(fmath.R(0, 0, width, height), gfx.Fade(night, 0.94*fmath.Ramp(0, 0.2, seconds)))
	winner, at := g.order[0], fmath.V(middle, 250)
	c.Glow(at, 170, gfx.Fade(gold, 0.5))
	c.Use(textLayer)
	c.Push()
	c.Translate(at)
	c.Scale(gfx.ScaleBy(fmath.EaseOutBack(fmath.Ramp(0, 0.35, seconds))))
	winner.draw(c, fmath.Vec{}, 48, fmath.Mul(0.1, fmath.Sin(fmath.Mul(3, seconds))))
	drawCrown(c, fmath.V(0, -56), 3)
	c.Pop()
	title(c, strings.ToUpper(winner.name), safeTop+20, 30, gold, seconds)
	for place, m := range g.order[:podium] {
		if seconds < 0.3+fmath.Mul(float64(place), 0.15) {
			break
		}
		row := fmath.R(width-safeRight, float64(safeBottom-156+place*48), 2*safeRight-width, 40)
		y, style := row.Center().Y, gfx.TextOptions{Size: 12, Color: medals[place]}
		c.Use(textLayer)
		c.RoundRect(row, 12, gfx.Mix(night, edge, 0.6))
		c.Text(strconv.Itoa(place+1), fmath.V(row.Min.X+12, y-6), style)
		m.draw(c, fmath.V(row.Min.X+44, y), 13, 0)
		c.Text(m.name, fmath.V(row.Min.X+66, y-6), style)
		time := fmt.Sprintf("+%.2f", m.time-winner.time)
		if place == 0 {
			time = fmt.Sprintf("%.2f", m.time)
		}
		c.Text(time, fmath.V(row.Max.X-10, y-5), gfx.TextOptions{Size: 10, Align: gfx.AlignRight})
	}
}
