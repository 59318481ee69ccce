// Avsync is a test card for sound and colour. At each whole second it clicks,
// and its top half is white for that one frame. It never ends.
package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

type card struct{ LastClick int }

func (k *card) Update(r *retake.Run) {
	if tick := r.Tick(); tick > 0 && tick%retake.TickRate == 0 {
		k.LastClick = tick
		r.Audio().Play(audio.Click(), audio.Options{})
	}
}

func (k *card) Draw(c *gfx.Canvas, v retake.View) {
	if k.LastClick > 0 && k.LastClick >= v.Tick-v.Span {
		c.Rect(fmath.R(0, 0, 480, 135), gfx.RGB(255, 255, 255))
	}
	for i, color := range []gfx.Color{gfx.RGB(255, 0, 0), gfx.RGB(0, 255, 0), gfx.RGB(0, 0, 255), gfx.RGB(250, 249, 247)} {
		c.Rect(fmath.R(float64(120*i), 135, 120, 135), color)
	}
}

var game = retake.Spec{
	Name:  "avsync",
	About: "A test card: a click and a white flash at each second.",
	Shots: []retake.Shot{{Label: "dark", Tick: 120}, {Label: "flash", Tick: 122}},
	New:   func(*retake.Run) retake.Game { return &card{} },
}

func main() { cli.Main(game) }
