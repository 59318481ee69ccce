package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Stems yields stem, stem-2, stem-3 and so on, without end.
func Stems(stem string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for n, next := 2, stem; yield(next); n++ {
			next = fmt.Sprint(stem, "-", n)
		}
	}
}

// Claim makes an empty file and reports true, unless the name is taken. Of two programs
// that claim one name at once, only one gets it. The caller replaces the file, or removes it.
func Claim(name string) (bool, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		return true, Explain(name, file.Close())
	}
	if _, missing := os.Lstat(name); errors.Is(err, fs.ErrExist) || missing == nil { // Windows words a folder differently
		return false, nil
	}
	return false, Explain(name, err)
}

// ClaimLike claims the first of a.png, a-2.png and so on that is free.
func ClaimLike(name string) (string, error) {
	ending := filepath.Ext(name)
	for stem := range Stems(strings.TrimSuffix(name, ending)) {
		if claimed, err := Claim(stem + ending); claimed || err != nil {
			return stem + ending, err
		}
	}
	panic("unreachable")
}
