package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// CommitWith puts files in place that belong with a main one, and then calls
// commitMain. If any step fails, the files are all as they were before.
func CommitWith(files []*File, commitMain func() error) (err error) {
	var undo []func()
	defer func() {
		for _, step := range slices.Backward(undo) {
			step()
		}
	}()
	for _, f := range files {
		aside := f.Name() + ".old"
		moved := os.Rename(f.target, aside)
		if moved != nil && !errors.Is(moved, fs.ErrNotExist) {
			return Explain(f.name, moved)
		}
		undo = append(undo, func() {
			switch {
			case err == nil:
				_ = os.Remove(aside)
			case moved == nil:
				_ = os.Rename(aside, f.target)
			case f.done:
				_ = os.Remove(f.target)
				f.done = false // so that Discard removes a folder made for it
			}
		})
		if err := f.Commit(); err != nil {
			return err
		}
	}
	return commitMain()
}
