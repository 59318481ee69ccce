// Package lib is inlined into the others.
package lib

import "math"

func Add(a, b float64) float64 { return a + b }

func Exact(a, b, c float64) float64 { return math.FMA(a, b, c) }

func Mix(a, b, t float64) float64 { return a + (b-a)*t } // want fma
