package world

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Pickup is something that appears in the arena. Whoever touches it makes its moves.
type Pickup struct {
	Name, About string
	Art         picture.Picture
	// Seconds is the time from the start, or from when one was taken, until one appears.
	Seconds float64
	Moves   Moves
}

// lying is one kind of pickup in a fight. It is in the arena while its wait is below zero.
type lying struct {
	*Pickup
	wait float64
	at   fmath.Vec // moves with the walls
}

const pickupRadius = 10 // px

func (f *Fight) offerPickups(dt float64) {
	for i := 0; i < len(f.pickups) && f.Winner == Nobody; i++ {
		p := &f.pickups[i]
		if before := p.wait; before > 0 {
			if p.wait -= dt; p.wait <= 0 {
				p.at = f.Arena.Fix(f.Anywhere(3 * pickupRadius))
				f.FX.Wave(f.Arena.Place(p.at), 3*pickupRadius, theme.White, 0.4)
				f.Play(sound.PickupAppears, f.Arena.Place(p.at))
			}
			continue
		}
		p.wait -= dt
		at := f.Arena.Place(p.at)
		var taker *Ball
		for _, b := range f.Entrants() {
			if b.HP > 0 && b.within(Spot(at), pickupRadius) && (taker == nil || b.At.Sub(at).Len() < taker.At.Sub(at).Len()) {
				taker = b
			}
		}
		if taker != nil {
			p.wait = p.Seconds
			f.Run.EventWith("pickup", taker.Node, retake.Detail{Key: "name", Text: p.Name})
			f.FX.Sparks(at, fmath.Vec{}, 8)
			f.Play(sound.PickupTaken, at)
			p.Moves.Attach(taker.Arms[0]).Notice(Moment{Kind: Started, At: taker.At})
		}
	}
}

// Anywhere returns a random place that is some px clear of the walls.
func (f *Fight) Anywhere(clear float64) fmath.Vec {
	rng, half := f.Run.Rand(), f.Arena.Half.Scale(f.Arena.Size)
	middle := arena.Center()
	if half.Y > 2*half.X { // on a course, it is ahead of one of the balls
		middle.Y, half.Y = f.Balls[rng.Int(len(f.Match.Entrants))].At.Y+half.X, half.X
	}
	return f.Arena.Keep(middle.Add(fmath.V(rng.Range(-half.X, half.X), rng.Range(-half.Y, half.Y)).Scale(0.85)), clear)
}

// DrawPickups paints those that are in the arena.
func (f *Fight) DrawPickups(p Pen) {
	for i := range f.pickups {
		it := &f.pickups[i]
		if it.wait > 0 {
			continue
		}
		p.Push()
		p.Translate(f.Arena.Place(it.at).Add(fmath.V(0, mul(2, fmath.Sin(p.Seconds*4)))))
		p.Scale(gfx.ScaleBy(fmath.EaseOutBack(fmath.Ramp(0.02, -0.25, it.wait))))
		p.Use(p.Light)
		p.Circle(fmath.Vec{}, pickupRadius+4, gfx.Fade(theme.White, 0.25))
		p.Ring(fmath.Vec{}, pickupRadius+4, 1.5, theme.White)
		p.Use(p.Solid)
		p.Picture(it.Art, 2*pickupRadius, gfx.SpriteOptions{})
		p.Pop()
	}
}
