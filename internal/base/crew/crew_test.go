package crew

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
)

func TestWithoutHelpersTasksRunInOrder(t *testing.T) {
	for _, c := range []*Crew{nil, New()} {
		var got []int
		c.Each(3, func(i int) { got = append(got, i) })
		if !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("ran %v", got)
		}
	}
}

func TestHelpersWorkSideBySide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New()
		defer c.Dismiss()
		var runs [4]int
		var together sync.WaitGroup
		together.Add(len(runs) - 1)
		c.Each(len(runs), func(i int) {
			if i == 0 { // the helpers come late
				go c.Help()
				go c.Help()
				synctest.Wait()
			} else {
				together.Done()
				together.Wait()
			}
			runs[i]++
		})
		if runs != [4]int{1, 1, 1, 1} {
			t.Errorf("the tasks ran %v times", runs)
		}
	})
}
