package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// ErrBusy is why a file cannot be replaced on Windows while a player, a preview or a virus scanner reads it.
var ErrBusy = errors.New("another program has it open")

// Tests stand in for Windows through these.
var (
	renameOnce = os.Rename
	sleep      = time.Sleep
	isBusy     = func(err error) bool {
		const accessDenied, sharingViolation = 5, 32
		return runtime.GOOS == "windows" && (errors.Is(err, syscall.Errno(accessDenied)) || errors.Is(err, syscall.Errno(sharingViolation)))
	}
)

// Rename is os.Rename, which it tries again for about two seconds while a file is busy.
func Rename(from, to string) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := renameOnce(from, to)
		if !isBusy(err) {
			return err
		}
		if info, missing := os.Stat(to); missing == nil && info.IsDir() { // which Windows refuses in the same words
			return err
		}
		if wait > 2*time.Second {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: ErrBusy}
		}
		sleep(wait / 2)
	}
}
