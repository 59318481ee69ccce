//go:build unix

package live

import (
	"os/signal"
	"syscall"
)

// ignoreBrokenPipe keeps a write to a closed standard output from killing the process.
func ignoreBrokenPipe() { signal.Ignore(syscall.SIGPIPE) }
