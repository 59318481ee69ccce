package game

import (
	"math"
	"math/cmplx"
	"math/rand"
	dice "math/rand/v2"
	"time"
)

var wave = math.Sin // want math

var source *rand.Rand // want rand

func Names(x float64) []any {
	start := time.Now() // want clock
	return []any{
		math.Sqrt(x), math.Floor(x), math.Pi, time.Second, "math.Cos(x)",
		math.Pow(x, 2), math.Pow(x, 3), // want math
		cmplx.Abs(complex(x, x)),        // want math
		time.Since(start), dice.IntN(6), // want rand clock
		dice.N[int](6), // want rand
	}
}

func Hidden(time struct{ Now int }) int { return time.Now }
