package stage

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// call is what a move has a ball say.
type call struct {
	by    *world.Ball
	label Label
	color gfx.Color
	age   float64
}

const callSeconds = 1.1

// Said implements world.Audience. A ball's new call takes the place of its last.
func (v *view) Said(b *world.Ball, text string, color gfx.Color) {
	const most = 4
	if v.calls = slices.DeleteFunc(v.calls, func(c call) bool { return c.by == b }); len(v.calls) < most {
		v.calls = append(v.calls, call{b, v.Fit(text, v.frame.Size().X-50, 15), color, 0})
	}
}

func (v *view) ageCalls(dt float64) {
	for i := range v.calls {
		v.calls[i].age += dt
	}
	v.calls = slices.DeleteFunc(v.calls, func(c call) bool { return c.age >= callSeconds })
}

// drawCalls paints each on a plate over its ball, or under one that is near the top.
func (v *view) drawCalls(c *gfx.Canvas) {
	safe := v.Safe()
	for _, said := range v.calls {
		half := fmath.V((v.Width(said.label)+10)/2, float64(said.label.Size+10)/2)
		at, gap := v.fx.Camera.ToScreen(said.by.At, v.Size()), mul(said.by.Radius, v.fx.Camera.Zoom)+half.Y+4
		if at.Y -= gap; at.Y-half.Y < v.frame.Min.Y {
			at.Y += gap + gap
		}
		at.X = fmath.Clamp(at.X, max(safe.Min.X, v.frame.Min.X)+half.X, min(safe.Max.X, v.frame.Max.X)-half.X)
		at.Y = min(at.Y, safe.Max.Y-half.Y)
		c.Use(theme.Interface(theme.OrderPanels))
		c.Push()
		c.Translate(fmath.V(math.Floor(at.X), math.Floor(at.Y)))
		c.Scale(gfx.ScaleBy(fmath.EaseOutBack(fmath.Ramp(-0.05, 0.15, said.age))))
		c.RoundRect(fmath.Rect{Min: half.Scale(-1), Max: half}, 5, said.color)
		c.Use(gfx.Layer{Order: theme.OrderVeil, Screen: true})
		said.label.Draw(c, fmath.Vec{}, gfx.AlignCenter, theme.InkOn(said.color))
		c.Pop()
	}
}
