package effect

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// trailGap is the least time between a trail's points, in seconds: just under a frame.
const trailGap = 0.016

// trail is where something round has lately been, the oldest place first.
type trail struct {
	of     *fmath.Vec
	places []fmath.Vec
	times  []float64
	radius float64
	color  gfx.Color
	// life is how long a place is kept, in seconds.
	life float64
	// fed reports that Trail was called for it in this tick.
	fed bool
}

// Trail leaves a faint tail behind something round. Call it in every tick for
// which the tail should grow, with the address of the thing's position.
func (s *System) Trail(of *fmath.Vec, radius float64, color gfx.Color, seconds float64) {
	if s == nil {
		return
	}
	if s.Scale < Crowded {
		seconds /= 3
	}
	i := slices.IndexFunc(s.trails, func(t trail) bool { return t.of == of })
	if i < 0 {
		i, s.trails = len(s.trails), append(s.trails, trail{of: of, places: []fmath.Vec{*of}, times: []float64{s.time}})
	}
	t := &s.trails[i]
	t.radius, t.color, t.life, t.fed = radius, color, seconds, true
}

// stepTrails runs after the things have moved.
func (s *System) stepTrails(dt float64) {
	s.time += dt
	for i := range s.trails {
		s.trails[i].step(s.time)
	}
	s.trails = slices.DeleteFunc(s.trails, func(t trail) bool { return len(t.places) == 0 })
}

func (t *trail) step(now float64) {
	if t.fed {
		kept := len(t.places)
		if kept >= 2 && t.times[kept-1]-t.times[kept-2] < trailGap {
			kept--
		}
		t.places, t.times, t.fed = append(t.places[:kept], *t.of), append(t.times[:kept], now), false
	}
	gone, _ := slices.BinarySearch(t.times, now-t.life)
	t.places, t.times = slices.Delete(t.places, 0, gone), slices.Delete(t.times, 0, gone)
}

func (s *System) drawTrails(c *gfx.Canvas, within fmath.Rect) {
	c.Use(gfx.Layer{Order: theme.OrderTrails})
	c.Push()
	c.Clip(within)
	for _, t := range s.trails {
		// One that is left behind dwindles.
		left := 1 - (s.time-t.times[len(t.times)-1])/t.life
		c.Trail(t.places, 2*t.radius*left, gfx.Fade(t.color, 0.45))
	}
	c.Pop()
}
