//go:build release

package command

import "io"

// A release build has no long jobs, and the library would bring an HTTP server with it.
type progressBar struct{}

func (*progressBar) show(io.Writer, string, int, int) {}
func (*progressBar) erase()                           {}
