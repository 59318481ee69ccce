// Package fault holds the two kinds of error that the command line treats
// specially. It imports only the standard library.
package fault

import "fmt"

// Difference says that a check ran and found a difference: exit status 1.
type Difference string

func (d Difference) Error() string { return string(d) }

// Differs formats a Difference.
func Differs(format string, args ...any) error { return Difference(fmt.Sprintf(format, args...)) }

// Panic is a panic in a game's own code, the one error that shows a stack.
type Panic struct {
	Seed    uint64
	Tick    int
	Message string
	Stack   string
}

func (p *Panic) Error() string {
	return fmt.Sprintf("the game panicked at tick %d of seed %d: %s", p.Tick, p.Seed, p.Message)
}
