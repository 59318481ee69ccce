package game

import (
	. "math"
	. "math/rand/v2"
	. "time"
)

type span struct{ Until Duration }

func Dots(x float64, s span) []any {
	Log := Sqrt
	return []any{
		Log(x), s.Until, span{Until: Second},
		Cos(x),        // want math
		Float64(),     // want rand
		Until(Time{}), // want clock
	}
}
