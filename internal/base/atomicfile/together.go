package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// CommitWith puts files in place that belong with a main one, and then calls
// commitMain. If any step fails, the files are all as they were before, and can be committed again.
func CommitWith(files []*File, commitMain func() error) (err error) {
	var undo []func()
	defer func() {
		for _, step := range slices.Backward(undo) {
			step()
		}
	}()
	for _, f := range files {
		aside := f.Name() + ".old"
		moved := Rename(f.target, aside)
		if moved != nil && !errors.Is(moved, fs.ErrNotExist) {
			return Explain(f.name, moved)
		}
		undo = append(undo, func() {
			if err == nil {
				_ = os.Remove(aside)
				return
			}
			if f.done {
				_ = Rename(f.target, f.Name())
				f.done = false
			}
			_ = Rename(aside, f.target) // if there was one
		})
		if err := f.Replace(); err != nil {
			return err
		}
	}
	return commitMain()
}
