// Package atomicfile writes files that appear under their name only when they
// are complete. It imports only the standard library.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of every unfinished file and folder.
const TempPrefix = ".retake-"

// File is an unfinished file beside its final place. Defer Discard, and call Commit on success.
type File struct {
	*os.File
	name    string // as the user gave it
	target  string // with links followed
	madeDir string
	done    bool
}

// Create starts a file, and so finds out at once whether it can be written. It
// makes the file's folder if that alone is missing.
func Create(name string) (*File, error) {
	f := &File{name: name, target: name}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		f.target = resolved
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(f.target); err == nil {
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("cannot write %s: it is a folder or a device", name)
		}
		mode = info.Mode().Perm()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, Explain(name, err)
	}
	dir := filepath.Dir(f.target)
	err := os.Mkdir(dir, 0o777)
	if err == nil {
		f.madeDir = dir
	} else if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot write %s: there is no folder %s", name, dir)
	}
	temp := filepath.Join(dir, TempPrefix+rand.Text()[:10]+".tmp")
	if f.File, err = os.OpenFile(temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return nil, Explain(name, err)
	}
	return f, nil
}

// Commit puts the finished file in place. If that is busy, it keeps it under another name, which its error gives.
func (f *File) Commit() error {
	err := f.Replace()
	if !errors.Is(err, ErrBusy) {
		return err
	}
	other, claimErr := ClaimLike(f.name)
	if f.Redirect(other); claimErr != nil || f.Replace() != nil {
		return err
	}
	return fmt.Errorf("%w, so the finished file is %s", err, other)
}

// Replace is Commit for a caller that deals with ErrBusy itself. After an error it may be called again.
func (f *File) Replace() error {
	err := f.Close()
	if err == nil || errors.Is(err, fs.ErrClosed) {
		err = Rename(f.Name(), f.target)
	}
	f.done = err == nil
	return Explain(f.name, err)
}

// Redirect gives the file another final name, in the same folder.
func (f *File) Redirect(name string) {
	if name != f.name {
		f.name, f.target = name, name
	}
}

// Discard removes all trace of a file that was not committed.
func (f *File) Discard() {
	if f.done {
		return
	}
	_ = f.Close()
	_ = os.Remove(f.Name())
	if f.madeDir != "" {
		_ = os.Remove(f.madeDir)
	}
}

// Write stores a whole file.
func Write(name string, data []byte) error {
	f, err := Create(name)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return Explain(name, err)
	}
	return f.Commit()
}

// Explain words a file system error under the name that the user knows, not a
// temporary one. It passes other errors, and nil, through.
func Explain(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, e.Err)
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, e.Err)
	}
	return err
}

// Same reports whether two names lead to one existing file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
