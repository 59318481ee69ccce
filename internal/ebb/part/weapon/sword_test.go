package weapon

import (
	"math"
	"testing"
)

func TestWhooshPitch(t *testing.T) {
	for progress, want := range map[float64]float64{0: 1, 0.375: 1.9, 0.75: 2.8, 0.875: 2.8 + 2.8/(math.E+1), 1: 5.6} {
		if got := whooshPitch(1, 2.8, progress); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %v the pitch is %v, want %v", progress, got, want)
		}
	}
}
