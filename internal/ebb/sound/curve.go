package sound

import "github.com/retake-engine/retake/fmath"

// sixtyDB is the natural logarithm of the fall that counts as dying away.
const sixtyDB = 6.9

// Curve is a level or a frequency that changes with time, in seconds.
type Curve func(t float64) float64

// Steady does not change.
func Steady(value float64) Curve { return func(float64) float64 { return value } }

// Glide goes from one value toward another, and covers 63% of the way in tau seconds.
func Glide(from, to, tau float64) Curve {
	from, to = float64(from), float64(to) // Rounding keeps a caller's product from fusing with the sums.
	return func(t float64) float64 { return to + fmath.Mul(from-to, fmath.Exp(-t/tau)) }
}

// Struck starts at a level and dies away in the given time.
func Struck(level, seconds float64) Curve { return Glide(level, 0, seconds/sixtyDB) }

// Arch goes smoothly from one value to another at the time top, and on to a third at the time end.
func Arch(first, middle, last, top, end float64) Curve {
	return func(t float64) float64 {
		if t < top {
			return fmath.Lerp(first, middle, fmath.EaseInOut(t/top))
		}
		return fmath.Lerp(middle, last, fmath.EaseOut(fmath.Ramp(top, end, t)))
	}
}

// Swell rises from silence to a level at the time top, and is silent again at the time end.
func Swell(level, top, end float64) Curve { return Arch(0, level, 0, top, end) }

// Held is a played note: it rises, sags to a share of its level, and fades once let go.
func Held(attack, sustain, seconds, release float64) Curve {
	sag := Glide(1, sustain, 0.09)
	return func(t float64) float64 {
		left := 1 - fmath.Ramp(0, release, t-seconds)
		return fmath.Mul(min(1, t/attack)*sag(t), left*left)
	}
}

// Wobble makes the curve waver by a share of its value, hz times a second.
func (c Curve) Wobble(depth, hz float64) Curve {
	return func(t float64) float64 { return fmath.Mul(c(t), 1+fmath.Mul(depth, sine(hz*t))) }
}

// vibrato is a pitch that starts to waver after a moment, as a player's does.
func vibrato(hz, depth float64) Curve {
	return func(t float64) float64 {
		return fmath.Mul(hz, 1+fmath.Mul(depth*fmath.Ramp(0.1, 0.3, t), sine(5.6*t)))
	}
}
