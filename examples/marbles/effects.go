package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

const (
	softestHit = 60 // px/s; a slower bounce makes no sound
	noteTicks  = 9  // between notes, at least; a crowd would be noise
)

func heard(r *retake.Run, c physics.Contact) bool {
	return c.Speed > softestHit && r.Camera().Visible().Contains(c.Point)
}

func pan(at fmath.Vec) float64 { return (at.X - middle) / (1.5 * middle) }

// bounce plays a note, from low on the left to high on the right, and lights up what was hit.
func (g *race) bounce(r *retake.Run, hit physics.Contact, kind string) {
	if !heard(r, hit) {
		return
	}
	if r.Tick() >= g.quietUntil {
		g.quietUntil = r.Tick() + noteTicks
		step := fmath.Floor(fmath.Clamp(hit.Point.X/width, 0, 0.99) * 10)
		r.Audio().Play(marimba, audio.Options{
			Pitch: pentatonic(step), Volume: fmath.Lerp(0.42, 0.7, fmath.Ramp(softestHit, 300, hit.Speed)), Pan: pan(hit.Point),
		})
	}
	r.Cosmetic(func(fx *retake.Cosmetics) {
		fx.Emit(hit.Point, retake.Particles{Count: 4, Speed: 110, Drag: 4, Seconds: 0.35, Radius: 1.6, Color: gold, Layer: sparkLayer})
		if kind == "peg" || kind == "bumper" {
			ripple(fx, hit.B.Bounds())
		}
	})
}

func ripple(fx *retake.Cosmetics, round fmath.Rect) {
	node, spent := fx.Root.Add("ripple", "effect"), 0.0
	node.Draw = func(c *gfx.Canvas) {
		c.Use(sparkLayer)
		c.Ring(round.Center(), fmath.Mul(round.Size().X, 0.5)+fmath.Mul(spent, 12), 2, gfx.Fade(white, 0.8*(1-spent)))
	}
	node.Tween(&spent, 1, 0.35, fmath.EaseOut).Then(node.Remove)
}

// clack is the sound of two marbles.
func (g *race) clack(r *retake.Run, hit physics.Contact) {
	if heard(r, hit) {
		r.Audio().Play(glass, audio.Options{Volume: fmath.Lerp(0.2, 0.36, fmath.Ramp(softestHit, 300, hit.Speed)), Vary: 0.15, Pan: pan(hit.Point)})
	}
}

// cheer greets the marble that takes a place, counted from 0.
func (g *race) cheer(r *retake.Run, place int) {
	if place >= podium {
		return
	}
	r.Audio().Play(audio.Chime(), audio.Options{Volume: 0.8, Pitch: pentatonic(5-place) / 2})
	if place == 0 {
		r.Audio().Duck(0.7, 1.5)
		r.Cosmetic(func(fx *retake.Cosmetics) { confetti(fx, g.order[0].body.Position(), gfx.Layer{Order: 1}) })
	}
}

func confetti(fx *retake.Cosmetics, at fmath.Vec, layer gfx.Layer) {
	for hue := range 6 {
		fx.Emit(at, retake.Particles{
			Count: 18, Speed: 520, Drag: 2.4, Gravity: fmath.V(0, 200), Seconds: 2.4, Radius: 3.5,
			Color: gfx.HSV(float64(hue*60), 0.7, 1), Layer: layer,
		})
	}
}
