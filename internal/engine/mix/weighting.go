package mix

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// The two stages of BS.1770's K-weighting at 48 kHz: a high shelf, and a
// high-pass whose numerator is 1, -2, 1.
const (
	shelfB0, shelfB1, shelfB2 = 1.53512485958697, -2.69169618940638, 1.19839281085285
	shelfA1, shelfA2          = -1.69065929318241, 0.73248077421585
	highA1, highA2            = -1.99004745483398, 0.99007225036621
)

// weighting is the state of the K-weighting filter: each stage's last two
// values (direct form II), for the left and right channels.
type weighting struct{ shelf1, shelf2, high1, high2 [2]float64 }

// power filters a block and returns its mean square, summed over the channels.
func (w *weighting) power(left, right *[blockFrames]float32) float64 {
	sum := weigh(w, left, right)
	// In silence the state would decay into denormal numbers, which are slow.
	for _, state := range [...]*[2]float64{&w.shelf1, &w.shelf2, &w.high1, &w.high2} {
		if math.Abs(state[0])+math.Abs(state[1]) < 1e-15 {
			*state = [2]float64{}
		}
	}
	return sum / blockFrames
}

// weighGo is the portable twin of weighVector.
func weighGo(w *weighting, left, right *[blockFrames]float32) float64 {
	var sums [2]float64
	for ch, block := range [...]*[blockFrames]float32{left, right} {
		s1, s2, h1, h2, sum := w.shelf1[ch], w.shelf2[ch], w.high1[ch], w.high2[ch], 0.0
		for _, x := range block {
			s := float64(x) - fmath.Mul(shelfA2, s2) - fmath.Mul(shelfA1, s1)
			shelved := fmath.Mul(shelfB2, s2) + fmath.Mul(shelfB1, s1) + fmath.Mul(shelfB0, s)
			h := shelved - fmath.Mul(highA2, h2) - fmath.Mul(highA1, h1)
			y := (h - h1) - (h1 - h2)
			sum += fmath.Mul(y, y)
			s1, s2, h1, h2 = s, s1, h, h1
		}
		w.shelf1[ch], w.shelf2[ch], w.high1[ch], w.high2[ch], sums[ch] = s1, s2, h1, h2, sum
	}
	return sums[0] + sums[1]
}
