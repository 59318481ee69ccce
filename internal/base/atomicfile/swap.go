package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Swap is a file's contents before and after a write. Nil means that there is no such file.
type Swap struct {
	// Name is what errors call it.
	Name, Path    string
	Before, After []byte
}

// Reversed returns the swaps that undo some.
func Reversed(swaps []Swap) []Swap {
	swaps = slices.Clone(swaps)
	for i, s := range swaps {
		swaps[i].Before, swaps[i].After = s.After, s.Before
	}
	return swaps
}

// CheckUnchanged fails unless each file is as its Before.
func CheckUnchanged(swaps []Swap) error {
	for _, s := range swaps {
		data, err := os.ReadFile(s.Path)
		if s.Before == nil && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || s.Before == nil || !bytes.Equal(data, s.Before) {
			return fmt.Errorf("%s has changed on disk meanwhile, so nothing was written", s.Name)
		}
	}
	return nil
}

// SwapAll renames the files into place only once all of them are written, and none has changed on disk.
func SwapAll(swaps []Swap) error {
	var commits []func() error
	for _, s := range swaps {
		if s.After == nil {
			commits = append(commits, func() error { return Explain(s.Name, os.Remove(s.Path)) })
			continue
		}
		file, err := Create(s.Path)
		if err != nil {
			return err
		}
		defer file.Discard()
		if _, err := file.Write(s.After); err != nil {
			return Explain(s.Path, err)
		}
		commits = append(commits, file.Commit)
	}
	if err := CheckUnchanged(swaps); err != nil {
		return err
	}
	for i, commit := range commits {
		if err := commit(); err != nil {
			return errors.Join(err, SwapAll(Reversed(swaps[:i])))
		}
	}
	return nil
}
