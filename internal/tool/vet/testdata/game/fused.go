// Package game breaks every rule. A line that should be found ends in "want" and its kinds.
package game

import (
	"math"

	"example.com/game/lib"
)

func Plain(a, b, c float64) float64 { return a*b + c } // want fma

func Single(a, b, c float32) float32 { return c - a*b } // want fma

func Halved(a, c float64) float64 { return a/2 + c } // want fma

func Apart(a, b, c float64) float64 {
	product := a * b
	return product - c // want fma
}

func CallsPlain(a float64) float64 { return Plain(a, a, 1) }

func ThroughLibrary(a, b, c float64) float64 { return lib.Add(a*b, c) } // want fma

func Explicit(a, b, c float64) float64 { return math.FMA(a, b, c) / lib.Exact(c, b, a) }

func Both(a, b, c float64) float64 { return math.FMA(a, b, c) / (b*c + a) } // want fma
