package stage

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// finish is how the final blow is shown.
type finish struct {
	blow     fmath.Vec  // in the world
	knockout fmath.Rect // where "K.O." goes on the screen, or empty if the balls leave no room
	card     float64    // how far the winner's card has popped up
}

// Decided implements world.Audience. It cuts to as close a view as keeps the winner and the fallen in sight through the slow motion.
func (v *view) Decided() {
	const closest = 1.6 // zoom
	f := v.fight
	var box fmath.Rect
	widest, shown := 0.0, f.Winner
	if !v.goal.ByHP {
		shown, v.middle = v.contest.Decider(), v.wantedMiddle()
		v.blow = f.Balls[shown].At
		v.lookAt(v.middle, 1)
	}
	for _, b := range f.Entrants() {
		if b.Index != shown && (b.HP > 0 || b.Out) {
			continue
		}
		if widest == 0 {
			box = around(b.At, fmath.Vec{})
		}
		for _, p := range [...]fmath.Vec{b.At, v.restingPlace(b)} {
			box = fmath.Rect{Min: fmath.V(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: fmath.V(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
		}
		if widest = max(widest, b.Radius); b.HP == 0 {
			v.blow = b.At
		}
	}
	box = box.Grow(2 * widest)
	inside := v.inView().Size()
	if zoom := min(inside.X/box.Size().X, inside.Y/box.Size().Y, closest*v.fitted); zoom > 1 && v.followed == nil {
		v.lookAt(box.Center(), zoom)
	}
	v.placeKnockout()
	v.dust.Wave(v.blow, 150, theme.White, 0.5)
	v.dust.Shake(5, 0.25)
	f.Run.Audio().Duck(0.9, 2)
	f.Play(sound.FinalBlow, arena.Center())
}

// restingPlace returns about where a ball will be when the slow motion ends.
func (v *view) restingPlace(b *world.Ball) fmath.Vec {
	return b.At.Add(b.Body.Velocity().Scale(v.fight.Rules.KnockoutSpeed * v.fight.Rules.KnockoutSeconds))
}

// placeKnockout puts the "K.O." wherever it is furthest from the balls.
func (v *view) placeKnockout() {
	const least, ample = 4, 30 // px; with ample room, the first place will do
	best := float64(least)
	for _, offset := range [...]fmath.Vec{{Y: -90}, {Y: 90}, {X: -60, Y: -90}, {X: 60, Y: -90}, {X: -60, Y: 90}, {X: 60, Y: 90}, {X: -60}, {X: 60}} {
		box, room := v.keep(around(v.frame.Center().Add(offset), fmath.V(116, 48)), v.frame), float64(ample)
		for _, b := range v.fight.Balls {
			for _, p := range [...]fmath.Vec{b.At, v.restingPlace(b)} {
				if p = v.fx.Camera.ToScreen(p, v.Size); !b.Out {
					nearest := fmath.V(fmath.Clamp(p.X, box.Min.X, box.Max.X), fmath.Clamp(p.Y, box.Min.Y, box.Max.Y))
					room = min(room, p.Sub(nearest).Len()-mul(b.Radius, v.fx.Camera.Zoom/2))
				}
			}
		}
		if room > best {
			best, v.knockout = room, box
		}
	}
}

// slowMotion reports whether the final blow is being shown.
func (v *view) slowMotion() bool { return v.fight.Winner != world.Nobody && !v.fight.Run.Ended() }

// drawRays spreads the winner's colour over the floor, from the final blow.
func (v *view) drawRays(c *gfx.Canvas) {
	const rays, length, spreadTicks = 14, 330, 16
	f := v.fight
	color := gfx.Mix(f.Balls[f.Winner].Def.Color, v.Theme.Floor, 0.5)
	reach := mul(length, fmath.Ramp(-2, spreadTicks, float64(f.Run.Tick()-f.Decided())))
	for i := range rays {
		angle, width := mul(fmath.Tau/rays, float64(i)), 0.08+mul(0.05, float64(i%3))
		// Each stops at the wall, whatever the arena's shape.
		points := []fmath.Vec{v.blow}
		for _, turn := range [...]float64{-1, -0.5, 0, 0.5, 1} {
			out := fmath.Dir(angle + mul(turn, width))
			points = append(points, v.blow.Add(out.Scale(min(f.Arena.Cast(v.blow, out).Depth+2, reach))))
		}
		c.Polygon(points, color)
	}
}

// drawKnockout slams the word into the arena, or writes it as news if a ball is in the way.
func (cl *clearing) drawKnockout(c *gfx.Canvas) {
	v := cl.view
	c.Use(theme.Interface(theme.OrderCardText))
	if text := v.say(v.contest.Ending().Cry); v.knockout == (fmath.Rect{}) || !v.fits(text, v.knockout.Size().X-8) || !cl.claim(v.knockout, nil) {
		v.Write(c, text, v.News, 30, theme.Yellow)
	} else {
		l := v.Fit(text, v.knockout.Size().X-8, 40)
		l.Size = int(math.Ceil(mul(float64(l.Size), fmath.Lerp(0.5, 1, fmath.EaseOut(fmath.Ramp(0, 12, float64(v.fight.Run.Tick()-v.fight.Decided())))))))
		l.Draw(c, whole(v.knockout.Center()), gfx.AlignCenter, theme.Yellow)
	}
}

// Finished implements world.Audience.
func (v *view) Finished() {
	f := v.fight
	v.lookAt(v.middle, 1)
	f.Run.Audio().Duck(0.75, 3)
	v.node.After(0.25, func() {
		v.node.Tween(&v.card, 1, 0.3, fmath.EaseOutBack)
		if v.contest.Ending().Lost {
			return
		}
		f.Play(sound.Victory, arena.Center())
		v.dust.Confetti(v.inView(), f.Balls[f.Winner].Def.Color, theme.White, theme.Star, theme.Red)
	})
}
