package fmath_test

import (
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestShuffleGivesEveryOrderAlike(t *testing.T) {
	rng, seen := fmath.NewRand(1, 0), map[[3]int]int{}
	rng.Shuffle(-1, nil)
	for range 6000 {
		order := [3]int{1, 2, 3}
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		seen[order]++
	}
	for _, count := range seen {
		if len(seen) != 6 || count < 900 || count > 1100 {
			t.Fatalf("the orders came %v times", seen)
		}
	}
}
