// Package clean breaks no rule.
package clean

import "math"

func Length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
