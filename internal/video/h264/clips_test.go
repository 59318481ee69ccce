package h264

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"

	"github.com/retake-engine/retake/fmath"
)

// A clip draws its nth frame, over the one before.
type clip func(m *image.RGBA, n int)

func eachPixel(m *image.RGBA, r image.Rectangle, shade func(x, y int) color.RGBA) {
	r = r.Intersect(m.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if c := shade(x, y); c.A != 0 {
				m.SetRGBA(x, y, c)
			}
		}
	}
}

func rgb(r, g, b int) color.RGBA { return color.RGBA{uint8(r), uint8(g), uint8(b), 255} }

func noise(m *image.RGBA, n int) {
	r := rand.New(rand.NewPCG(1, uint64(n)))
	eachPixel(m, m.Rect, func(_, _ int) color.RGBA { return rgb(r.Int(), r.Int(), r.Int()) })
}

// harshNoise has only the corners of the colour cube, which make the largest levels.
func harshNoise(m *image.RGBA, n int) {
	r := rand.New(rand.NewPCG(2, uint64(n)))
	size := 1 + n%4
	for y := 0; y < m.Rect.Dy(); y += size {
		for x := 0; x < m.Rect.Dx(); x += size {
			fill(m, image.Rect(x, y, x+size, y+size), rgb(-r.IntN(2), -r.IntN(2), -r.IntN(2)))
		}
	}
}

func fill(m *image.RGBA, r image.Rectangle, c color.RGBA) {
	eachPixel(m, r, func(_, _ int) color.RGBA { return c })
}

// collage moves random parts of the frame about and roughens others, by amounts
// of every size, to reach rare codes and mixtures of neighbours.
func collage(m *image.RGBA, n int) {
	r := rand.New(rand.NewPCG(3, uint64(n)))
	if n == 0 {
		battle(m, 0)
	}
	for range 8 {
		at := image.Pt(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy()))
		area := image.Rectangle{at, at}.Inset(-1 - r.IntN(24))
		if r.IntN(2) == 0 {
			draw.Draw(m, area, m, area.Min.Add(image.Pt(r.IntN(37)-18, r.IntN(9)-4)), draw.Src)
			continue
		}
		amount, rarity := 2<<r.IntN(8), 1<<r.IntN(5)
		eachPixel(m, area, func(x, y int) color.RGBA {
			c := m.RGBAAt(x, y)
			if r.IntN(rarity) > 0 {
				return c
			}
			return rgb(int(c.R)^r.IntN(amount), int(c.G)^r.IntN(amount), int(c.B)^r.IntN(amount))
		})
	}
}

// battle is like a game: a sky with drifting clouds, an arena with swaying plants,
// outlined balls that turn, sparks, and a camera that shakes now and then.
func battle(m *image.RGBA, n int) {
	var camera image.Point
	if since := n % 50; since >= 42 {
		camera = image.Pt(n*7%9-4, n*5%7-3)
	}
	w, h := m.Rect.Dx(), m.Rect.Dy()
	eachPixel(m, m.Rect, func(_, y int) color.RGBA { return rgb(90+y*100/h, 160+y*60/h, 240) })
	disc := func(x, y, radius int, shade func(dx, dy int) color.RGBA) {
		at := image.Pt(x, y).Add(camera)
		eachPixel(m, image.Rectangle{at, at}.Inset(-radius), func(x, y int) color.RGBA {
			if dx, dy := x-at.X, y-at.Y; dx*dx+dy*dy < radius*radius {
				return shade(dx, dy)
			}
			return color.RGBA{}
		})
	}
	plain := func(c color.RGBA) func(_, _ int) color.RGBA { return func(_, _ int) color.RGBA { return c } }
	for i := range 12 {
		disc((i/3*131+i%3*14+n/(8+i/3))%w, 30+i/3*53%h, 12+i%2*4, plain(rgb(245, 248, 255)))
	}
	arena := image.Rect(w/2-100, h/2-100, w/2+100, h/2+100)
	fill(m, arena.Add(camera).Inset(-2), rgb(30, 30, 40))
	eachPixel(m, arena.Add(camera), func(x, y int) color.RGBA {
		return rgb(130, 190+((x-camera.X+800)/20+(y-camera.Y+800)/20)%2*8, 90)
	})
	for i := range 14 {
		disc(arena.Min.X+i*67%200+(n+i*5)/12%3, arena.Min.Y+i*43%200, 5, func(dx, dy int) color.RGBA { return rgb(60+dx*dy, 140+9*dy, 50) })
	}
	bounce := func(t int) int { return 20 + max(t%320-160, 160-t%320) }
	for i := range 4 {
		x, y := arena.Min.X+bounce(n*(2+i%2)+i*70), arena.Min.Y+bounce(n*(3-i/2)+i*110)
		sin, cos := int(64*fmath.Sin(float64(n+i*9)/9)), int(64*fmath.Cos(float64(n+i*9)/9))
		disc(x, y, 17, plain(rgb(20, 20, 30)))
		disc(x, y, 15, func(dx, dy int) color.RGBA {
			u, v := (dx*cos+dy*sin)>>6, (dy*cos-dx*sin)>>6
			if (u*u/24+v*v/16)%4 == 1 {
				return rgb(110, 60+i*30, 20+v*v/2)
			}
			return rgb(250-i*40, 200+2*u, 70+3*v+i*30)
		})
		for spark := range 8 {
			disc(x+(spark*5%8-4)*(n%25), y+(spark-4)*(n%25)/2, 2, plain(rgb(255, 230-n%25*6, 80)))
		}
	}
}

// glide is like a game drawn at the video's size: soft discs and glows that move by
// fractions of a pixel, over a gradient and a grid that scrolls.
func glide(m *image.RGBA, n int) {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	eachPixel(m, m.Rect, func(x, y int) color.RGBA {
		r, g, b := 20+60*y/h, 20+30*x/w, 70
		if (x+n)%37 < 2 || (y+3*n)%41 < 2 {
			r, g, b = r+30, g+60, b+40
		}
		for i := range 4 {
			// In sixteenths of a pixel.
			dx, dy := 16*x-(i*613+n*(21+17*i))%(16*w), 16*y-(i*397+n*(53-11*i))%(16*h)
			far := (dx*dx + dy*dy) / 256
			light := max(900-far, 0)/12 + min(max(170-far, 0)*4, 100)
			r, g, b = r+light*(i%2), g+light*(i/2), b+light/2
		}
		return rgb(min(r, 255), min(g, 255), min(b, 255))
	})
}
