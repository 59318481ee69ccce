package command

import (
	"os"

	"golang.org/x/term"
)

// Progress returns a function that moves a bar with the time left, and removes it
// when done equals total. It shows nothing unless standard error is a terminal.
func (c *Call) Progress(label string) func(done, total int) {
	file, ok := c.Stderr.(*os.File)
	if c.Quiet || !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int, int) {}
	}
	return func(done, total int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if done < total {
			c.bar.show(file, label, done, total)
		} else {
			c.bar.erase()
		}
	}
}
