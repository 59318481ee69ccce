package fmath

// Ease shapes progress. It maps 0 to 0 and 1 to 1; a nil Ease means linear.
type Ease func(t float64) float64

// EaseIn starts slowly.
func EaseIn(t float64) float64 { return Mul(Mul(t, t), t) }

// EaseOut ends slowly.
func EaseOut(t float64) float64 { return 1 - EaseIn(1-float64(t)) }

// EaseInOut starts and ends slowly.
func EaseInOut(t float64) float64 { return Mul(Mul(t, t), 3-Mul(2, t)) }

// EaseOutBack overshoots by about a tenth, then settles.
func EaseOutBack(t float64) float64 {
	const pull = 1.7
	u := float64(t) - 1
	return 1 + Mul(Mul(u, u), Mul(pull+1, u)+pull)
}
