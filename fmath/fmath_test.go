package fmath

import (
	"math"
	"testing"
)

func TestFunctionsMatchPackageMath(t *testing.T) {
	r := NewRand(1, 0)
	near := func(name string, x, got, want float64) {
		t.Helper()
		if !(math.Abs(got-want) <= 1e-13*max(1, math.Abs(want))) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 50000 {
		x, y := r.Range(-1000, 1000), r.Range(-20, 20)
		near("Sin", x, Sin(x), math.Sin(x))
		near("Cos", x, Cos(x), math.Cos(x))
		near("Atan2", x, Atan2(y, x/50), math.Atan2(y, x/50))
		near("Exp", y, Exp(y), math.Exp(y))
		near("Log", x, Log(math.Abs(x)), math.Log(math.Abs(x)))
		near("Pow", x, Pow(math.Abs(x), y/4), math.Pow(math.Abs(x), y/4))
	}
}

func TestEdgeValues(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for i, c := range [][2]float64{
		{float64(Floor(nan)), 0}, {float64(Floor(inf)), math.MaxInt32}, {float64(Floor(-1e30)), math.MinInt32},
		{float64(Floor(-0.5)), -1}, {float64(Round(-0.5)), 0}, {Clamp(nan, 1, 2), 1},
		{Exp(-inf), 0}, {Exp(inf), inf}, {Log(1), 0}, {Pow(0, 2), 0}, {Pow(0, 0), 1},
		{Atan2(0, -1), math.Pi}, {Atan2(0, 0), 0}, {Vec{}.Unit().X, 0}, {Ramp(2, 4, 3), 0.5},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
	if !math.IsNaN(Sin(inf)) || !math.IsNaN(Log(-1)) {
		t.Error("Sin(Inf) and Log(-1) must be NaN")
	}
}

func TestEasesKeepTheirEnds(t *testing.T) {
	for i, ease := range []Ease{EaseIn, EaseOut, EaseInOut, EaseOutBack} {
		if math.Abs(ease(0)) > 1e-15 || ease(1) != 1 {
			t.Errorf("ease %d runs from %v to %v", i, ease(0), ease(1))
		}
	}
}

func TestRandIsSplitMix64(t *testing.T) {
	var r Rand
	if got := r.Uint64(); got != 0xe220a8397b1dcdaf {
		t.Errorf("first value from state 0 is %#x", got)
	}
	if NewRand(1, 0).Uint64() == NewRand(1, 1).Uint64() || NewRand(1, 1).Uint64() == NewRand(2, 0).Uint64() {
		t.Error("streams coincide")
	}
}

func TestNoiseIsSmoothAndBounded(t *testing.T) {
	last := Noise(3, -5)
	for x := -5.0; x < 5; x += 0.01 {
		n := Noise(3, x)
		if math.Abs(n) > 1 || math.Abs(n-last) > 0.04 {
			t.Fatalf("Noise(%v) = %v after %v", x, n, last)
		}
		last = n
	}
}
