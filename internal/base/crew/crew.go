// Package crew lets goroutines that have run out of work help one that has not.
// It starts none, so a program keeps to the number that it chose.
package crew

import (
	"sync"
	"sync/atomic"
)

// A Crew is one goroutine that calls Each, and any number that call Help.
// A nil Crew has no helpers.
type Crew struct{ offers chan func() }

// New returns a crew, which must be dismissed.
func New() *Crew { return &Crew{offers: make(chan func())} }

// Help works for Each until the crew is dismissed.
func (c *Crew) Help() {
	for work := range c.offers {
		work()
	}
}

// Dismiss makes Help return. Each must not be called afterwards.
func (c *Crew) Dismiss() { close(c.offers) }

// Each calls task with every number from 0 to n-1, and returns when all the calls
// have. They are taken in order, by the caller and by whoever is free to help.
func (c *Crew) Each(n int, task func(i int)) {
	var taken atomic.Int64
	var helpers sync.WaitGroup
	take := func() int { return int(taken.Add(1)) - 1 }
	help := func() {
		defer helpers.Done()
		for i := take(); i < n; i = take() {
			task(i)
		}
	}
	for i := take(); i < n; i = take() {
		for wanted := n - 1 - i; wanted > 0 && c.offer(help, &helpers); {
			wanted--
		}
		task(i)
	}
	helpers.Wait()
}

// offer hands work to a helper, if one is waiting.
func (c *Crew) offer(work func(), helpers *sync.WaitGroup) bool {
	if c == nil {
		return false
	}
	helpers.Add(1)
	select {
	case c.offers <- work:
		return true
	default:
		helpers.Done()
		return false
	}
}
