package fmath

import "math"

// horner evaluates the polynomial whose coefficients run from the highest power down.
func horner(x float64, coefficients []float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = Mul(sum, x) + c
	}
	return sum
}

// Taylor series, long enough for a relative error near 1e-16 on the reduced ranges.
var (
	sinSeries = [...]float64{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
	oddSeries = [...]float64{1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1}
	expSeries = [...]float64{1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1}
)

// Each constant is split so that its head times a whole number is exact.
const (
	quarterTurnHead = 105414357.0 / (1 << 26)
	quarterTurnTail = math.Pi/2 - quarterTurnHead
	ln2Head         = 2977044471.0 / (1 << 32)
	ln2Tail         = math.Ln2 - ln2Head
)

func sincos(x float64) (sin, cos float64) {
	x = float64(x)
	if !(math.Abs(x) < 1e8) {
		if x = math.Mod(x, Tau); math.IsNaN(x) {
			return x, x
		}
	}
	quarters := math.Floor(Mul(x, 2/math.Pi) + 0.5)
	x = x - Mul(quarters, quarterTurnHead) - Mul(quarters, quarterTurnTail)
	xx := Mul(x, x)
	sin, cos = Mul(x, horner(xx, sinSeries[:])), horner(xx, cosSeries[:])
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	sin, _ := sincos(x)
	return sin
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	_, cos := sincos(x)
	return cos
}

// Atan2 returns the angle of the point (x, y), from -π to π, and 0 for the origin.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	if ax == 0 && ay == 0 {
		return 0
	}
	t := min(ax, ay) / max(ax, ay)
	// Halving the angle twice brings the tangent under 0.2, where the series is quick.
	for range 2 {
		t /= 1 + math.Sqrt(1+Mul(t, t))
	}
	angle := Mul(Mul(4, t), horner(-Mul(t, t), oddSeries[:]))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = Clamp(float64(x), -800, 800)
	twos := math.Floor(Mul(x, math.Log2E) + 0.5)
	x = x - Mul(twos, ln2Head) - Mul(twos, ln2Tail)
	return math.Ldexp(horner(x, expSeries[:]), int(twos))
}

// Log returns the natural logarithm of x: -Inf for 0, and NaN below it.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, twos = m+m, twos-1
	}
	s := (m - 1) / (m + 1)
	k := float64(twos)
	return Mul(k, ln2Head) + (Mul(s+s, horner(Mul(s, s), oddSeries[:])) + Mul(k, ln2Tail))
}

// Pow returns x to the power y, for x of at least 0.
func Pow(x, y float64) float64 {
	if y == 0 {
		return 1
	}
	return Exp(Mul(y, Log(x)))
}
