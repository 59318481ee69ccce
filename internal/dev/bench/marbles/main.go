// Marbles is the benchmark's footage of a game drawn at the video's own size: a race down
// a 1080x1920 screen of pegs, with glows, under a camera that follows the leader.
package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Lengths are in pixels.
const (
	width, height = 1080, 1920
	finish        = 9000
	pegGap        = 180
	pegRadius     = 16
	marbleRadius  = 30
	glowRadius    = 90
	gravity       = 900
	trailLength   = 8
)

type marble struct {
	At, Velocity fmath.Vec
	Trail        [trailLength]fmath.Vec
}

type race struct {
	Marbles []marble
	Top     float64 // the camera's place
	Leader  int
}

// peg returns the centre of a peg. Every other row is set half a gap along.
func peg(col, row int) fmath.Vec {
	return fmath.V(float64(col*pegGap+row&1*pegGap/2), float64(row*pegGap))
}

func (g *race) Update(r *retake.Run) {
	for i := range g.Marbles {
		m := &g.Marbles[i]
		m.Velocity = m.Velocity.Add(fmath.V(0, gravity).Scale(r.Dt()))
		m.At = m.At.Add(m.Velocity.Scale(r.Dt()))
		if x := fmath.Clamp(m.At.X, 2*marbleRadius, width-2*marbleRadius); x != m.At.X {
			m.At.X, m.Velocity.X = x, -m.Velocity.X
		}
		row := fmath.Round(m.At.Y / pegGap)
		nearest := peg(fmath.Round((m.At.X-peg(0, row).X)/pegGap), row)
		// Stragglers fall through the pegs, so that the screen stays full.
		if away := m.At.Sub(nearest); away.Len() < pegRadius+marbleRadius && m.At.Y > g.Top+200 {
			normal := away.Scale(1 / away.Len())
			m.At = nearest.Add(normal.Scale(pegRadius + marbleRadius))
			m.Velocity = m.Velocity.Sub(normal.Scale(fmath.Mul(1.6, min(m.Velocity.Dot(normal), 0))))
			if i == g.Leader {
				r.Audio().Play(audio.Thud(), audio.Options{Vary: 0.1})
			}
		}
		if r.Tick()%4 == 0 {
			copy(m.Trail[1:], m.Trail[:])
			m.Trail[0] = m.At
		}
		if m.At.Y > g.Marbles[g.Leader].At.Y {
			g.Leader = i
		}
	}
	lead := g.Marbles[g.Leader].At.Y
	if g.Top = fmath.Lerp(g.Top, lead-1500, 0.02); lead > finish {
		r.End()
	}
	r.Cosmetic(func(fx *retake.Cosmetics) { fx.Camera.Offset.Y = g.Top })
}

var (
	colors = []gfx.Color{
		gfx.RGB(255, 80, 80), gfx.RGB(255, 170, 40), gfx.RGB(250, 240, 70), gfx.RGB(80, 230, 110),
		gfx.RGB(60, 220, 240), gfx.RGB(90, 130, 255), gfx.RGB(190, 100, 255), gfx.RGB(255, 110, 200),
	}
	glow = newGlow()
)

// newGlow makes a white disc that fades toward its rim.
func newGlow() *gfx.Sprite {
	m := image.NewNRGBA(image.Rect(0, 0, 2*glowRadius, 2*glowRadius))
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			left := max(1-fmath.V(float64(x-glowRadius), float64(y-glowRadius)).Len()/glowRadius, 0)
			m.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(fmath.Round(220 * left * left))})
		}
	}
	return gfx.NewSprite(m)
}

func (g *race) Draw(c *gfx.Canvas, _ retake.View) {
	c.Use(gfx.Layer{Screen: true})
	c.Gradient(fmath.R(0, 0, width, height), gfx.RGB(14, 12, 44), gfx.RGB(64, 20, 84))
	c.Use(gfx.Layer{Order: 1})
	for row, first := 0, fmath.Floor(g.Top/pegGap)-1; row <= height/pegGap+3; row++ {
		c.Capsule(peg(-1, first+row), peg(width/pegGap+1, first+row+1), 30, gfx.Fade(gfx.RGB(255, 120, 220), 0.08))
		for col := range width/pegGap + 1 {
			c.Circle(peg(col, first+row), pegRadius+8, gfx.Fade(gfx.RGB(120, 200, 255), 0.25))
			c.Circle(peg(col, first+row), pegRadius, gfx.RGB(200, 230, 255))
		}
	}
	for i, m := range g.Marbles {
		tint := colors[i%len(colors)]
		for age, at := range m.Trail {
			c.Circle(at, float64(marbleRadius-3*age-4), gfx.Fade(tint, 0.15))
		}
		c.SetBlend(gfx.Add)
		c.Sprite(glow, m.At, gfx.SpriteOptions{Anchor: gfx.Center(), Tint: tint})
		c.SetBlend(gfx.Normal)
		c.Circle(m.At, marbleRadius, tint)
		c.Text(fmt.Sprint(i+1), m.At.Sub(fmath.V(0, 12)), gfx.TextOptions{Size: 24, Color: gfx.RGB(20, 16, 40), Align: gfx.AlignCenter})
	}
	c.Use(gfx.Layer{Order: 2, Screen: true})
	c.RoundRect(fmath.R(140, 60, 800, 130), 30, gfx.Fade(gfx.RGB(0, 0, 0), 0.6))
	c.Text(fmt.Sprintf("No. %d leads, %d m to go", g.Leader+1, max(finish-int(g.Marbles[g.Leader].At.Y), 0)/10),
		fmath.V(width/2, 104), gfx.TextOptions{Size: 42, Align: gfx.AlignCenter})
}

func newRace(r *retake.Run) retake.Game {
	g := &race{Marbles: make([]marble, 36), Top: -1000}
	for i := range g.Marbles {
		m := &g.Marbles[i]
		m.At = fmath.V(r.Rand().Range(100, width-100), r.Rand().Range(-500, 500))
		for age := range m.Trail {
			m.Trail[age] = m.At
		}
	}
	return g
}

func main() { cli.Main(retake.Spec{Name: "marbles", Width: width, Height: height, New: newRace}) }
