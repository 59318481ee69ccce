package large

import (
	"slices"
	"testing"
)

func TestMakeGivesZerosOfTheLengthAsked(t *testing.T) {
	for _, n := range []int{0, 1, hugePage/8 - 1, hugePage / 8, hugePage / 4, hugePage/4 + 1, 1920 * 1080} {
		got := Make[uint32](n)
		if cap(got) != n || !slices.Equal(got, make([]uint32, n)) {
			t.Errorf("Make(%d) has length %d and capacity %d, or is not blank", n, len(got), cap(got))
		}
	}
}
