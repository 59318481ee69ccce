package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// number is damage or healing, rising from a ball.
type number struct {
	over   *world.Ball
	cause  string
	amount int
	at     fmath.Vec // in the world
	size   float64
	color  gfx.Color
	age    float64
	since  int // the tick of its first blow
}

const numberSeconds = 0.65

// count shows a change of HP. Blows in quick succession count up in one number, or two sevens would read as 77.
// After a second a new number begins, so that steady hits do not add up for ever.
func (v *view) count(b *world.Blow, lost int, force float64) {
	const succession, largest = 0.3, 20 // seconds; px
	if lost == 0 || b.To.Scale < crowded || len(v.numbers) >= 12 {
		return
	}
	// A hit's number rises from above the ball, and any other from beside it.
	at := b.To.At.Sub(fmath.V(0, b.To.Radius+12))
	if b.Cause != "" {
		at = b.To.At.Add(fmath.V(math.Copysign(b.To.Radius+10, float64(lost)), -8))
	}
	tick, size := v.fight.Run.Tick(), fmath.Lerp(9, largest, force)
	for i := range v.numbers {
		if n := &v.numbers[i]; n.over == b.To && n.cause == b.Cause && n.age < succession {
			if tick-n.since > retake.TickRate {
				n.amount, n.since, n.size = 0, tick, size
			}
			n.amount, n.age, n.size, n.at = n.amount+lost, 0, min(n.size+0.4, largest), at
			return
		}
	}
	color := cmp.Or(b.Color, gfx.Mix(theme.White, theme.Yellow, fmath.Ramp(0.2, 0.7, force)))
	v.numbers = append(v.numbers, number{b.To, b.Cause, lost, at, size, color, 0, tick})
}

func (v *view) ageNumbers(dt float64) {
	for i := range v.numbers {
		v.numbers[i].age += dt
	}
	v.numbers = slices.DeleteFunc(v.numbers, func(n number) bool { return n.age >= numberSeconds })
}

// drawNumbers draws on the screen, so that a number keeps its size and stays where text may go.
func (cl *clearing) drawNumbers(c *gfx.Canvas) {
	c.Use(theme.Interface(theme.OrderNumbers))
	for _, n := range cl.numbers {
		l := Number(-n.amount, max(int(n.size), cl.SmallText))
		if n.amount < 0 {
			l.Text = "+" + l.Text
		}
		if n.age < 0.06 {
			l.Size += 3
		}
		at := cl.camera.ToScreen(n.at, cl.Size).Sub(fmath.V(0, 16*fmath.EaseOut(n.age/numberSeconds)))
		if box := cl.keep(cl.box(l, at), cl.frame); box.Grow(24).Contains(at) && cl.claim(box, nil) {
			l.Draw(c, box.Center(), gfx.AlignCenter, n.color)
		}
	}
}
