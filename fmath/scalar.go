package fmath

import "math"

// Tau is one full turn, in radians.
const Tau = 2 * math.Pi

// Mul returns a*b, rounded so that it cannot fuse with a later sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Lerp returns a at t = 0 and b at t = 1, and extends the line beyond them.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// Ramp returns where x lies between a and b, from 0 to 1.
func Ramp(a, b, x float64) float64 {
	if a == b {
		if x < a {
			return 0
		}
		return 1
	}
	return Clamp(float64((x-a)/(b-a)), 0, 1)
}

// Clamp limits x to the range lo to hi. NaN becomes lo.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x >= lo {
		return x
	}
	return lo
}

// Floor rounds down to an int. Unlike a conversion it is defined for every
// input: NaN gives 0, and the result stops at the limits of an int32.
func Floor(x float64) int {
	if x > math.MinInt32 && x < math.MaxInt32 {
		return int(math.Floor(x))
	}
	if math.IsNaN(x) {
		return 0
	}
	return int(Clamp(x, math.MinInt32, math.MaxInt32))
}

// Round rounds to the nearest int, halves upward, with the limits of [Floor].
func Round(x float64) int { return Floor(float64(x) + 0.5) }
