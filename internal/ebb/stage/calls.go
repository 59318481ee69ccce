package stage

import (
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
	// side is -1 for over the ball, and 1 for under it.
	side float64
}

const callSeconds = 1.1

// Said implements world.Audience. A ball's new call takes the place of its last.
func (v *view) Said(b *world.Ball, text string, color gfx.Color) {
	const most = 4
	v.calls = slices.DeleteFunc(v.calls, func(c call) bool { return c.by == b })
	if len(v.calls) >= most || b.Scale < crowded {
		return
	}
	// It takes the side on which there is room, away from the nearest enemy.
	side, y := -1.0, v.fx.Camera.ToScreen(b.At, v.Size).Y
	if y < v.frame.Min.Y+70 || b.Target != nil && b.Target.At.Y < b.At.Y && y < min(v.frame.Max.Y, v.Safe.Max.Y)-70 {
		side = 1
	}
	v.calls = append(v.calls, call{b, v.Fit(text, v.frame.Size().X-70, 15), color, 0, side})
}

func (v *view) ageCalls(dt float64) {
	for i := range v.calls {
		v.calls[i].age += dt
	}
	v.calls = slices.DeleteFunc(v.calls, func(c call) bool { return c.age >= callSeconds })
}

// drawCalls paints each on a plate by its ball.
func (cl *clearing) drawCalls(c *gfx.Canvas) {
	for _, said := range cl.calls {
		half := fmath.V((cl.Width(said.label)+10)/2, float64(said.label.Size+10)/2)
		gap := mul(said.by.Radius, 1.2*cl.camera.Zoom) + half.Y + 6
		// It overshoots as it pops up.
		box := cl.keep(around(cl.screen(said.by).Add(fmath.V(0, said.side*gap)), half.Scale(2.2)), cl.frame)
		if !cl.claim(box, nil) {
			continue
		}
		c.Use(theme.Interface(theme.OrderPanels))
		c.Push()
		c.Translate(whole(box.Center()))
		c.Scale(gfx.ScaleBy(fmath.EaseOutBack(fmath.Ramp(-0.05, 0.15, said.age))))
		c.RoundRect(fmath.Rect{Min: half.Scale(-1), Max: half}, 5, said.color)
		c.Use(gfx.Layer{Order: theme.OrderVeil, Screen: true})
		said.label.Draw(c, fmath.Vec{}, gfx.AlignCenter, theme.InkOn(said.color))
		c.Pop()
	}
}
