package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Limits that keep every product in a step far from overflow.
const (
	maxValue = 1e9  // any coordinate, speed, spin, mass or density
	maxForce = 1e18 // or torque
	minMass  = 1e-9 // lighter bodies weigh this much
	maxStep  = 1.0  // seconds
)

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// limit clamps x to ±maxValue, and turns NaN and the infinities into zero.
func limit(x float64) float64 {
	if x >= -maxValue && x <= maxValue {
		return float64(x)
	}
	if x-x != 0 {
		return 0
	}
	return fmath.Clamp(x, -maxValue, maxValue)
}

func finiteVec(v fmath.Vec) bool { return finite(v.X) && finite(v.Y) }

func limitVec(v fmath.Vec) fmath.Vec { return fmath.Vec{X: limit(v.X), Y: limit(v.Y)} }

func limitForce(x float64) float64 { return fmath.Clamp(x, -maxForce, maxForce) }
