package player

import (
	"math"
	"time"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// longestCatchUp is the most lost time that one frame makes up. The rest is
// forgotten, or a game too slow for its machine would fall ever further behind.
const longestCatchUp = 100 * time.Millisecond

// clock turns real time into whole ticks.
type clock struct {
	last time.Time
	owed float64 // ticks; within one of zero between calls
}

// due returns how many ticks to run now. Each frame gets the count that its own
// length suggests until a whole tick is owed, so that jitter in a 60 Hz screen's
// timing does not turn 2, 2, 2 into 1, 3, 2.
func (c *clock) due(now time.Time, speed float64) int {
	elapsed := min(now.Sub(c.last), longestCatchUp)
	if c.last.IsZero() {
		elapsed = 0
	}
	c.last = now
	passed := fmath.Mul(elapsed.Seconds(), speed*loop.TickRate)
	c.owed += passed
	ticks := math.Round(passed)
	ticks += math.Trunc(c.owed - ticks)
	c.owed -= ticks
	return int(ticks)
}
