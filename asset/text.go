// Package asset reads a game's data files as people really save them, and
// words the errors: text in any of Notepad's encodings, TOML with line numbers,
// and pictures.
//
// Pass it the file system that the engine hands to the game, so that the take
// records each file. It imports only small foundations of the engine.
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/retake-engine/retake/internal/base/slashpath"
	"github.com/retake-engine/retake/internal/base/unicodetext"
)

const maxTextBytes = 64 << 20

// Bytes reads a whole file, and refuses one of more than limit bytes before reading it.
func Bytes(fsys fs.FS, name string, limit int64) ([]byte, error) {
	tooBig := fmt.Errorf("%s: the file is larger than the limit of %d MB", name, limit>>20)
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, fileError(name, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s: this is a folder, not a file", name)
	case info.Size() > limit:
		return nil, tooBig
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer f.Close() //nolint:errcheck // only read
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, fileError(name, err)
	}
	if int64(data.Len()) > limit {
		return nil, tooBig
	}
	return data.Bytes(), nil
}

func fileError(name string, err error) error {
	var pathErr *fs.PathError
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist
	} else if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Text reads a UTF-8 file, or a UTF-16 one with a byte-order mark, and
// ends its lines with "\n" whatever they ended with.
func Text(fsys fs.FS, name string) (string, error) {
	data, err := Bytes(fsys, name, maxTextBytes)
	if err != nil {
		return "", err
	}
	return unicodetext.Decode(name, data)
}

// Resolve returns the path of a file that is named inside the file from. A
// relative name starts at from's folder, and backslashes count as slashes.
func Resolve(from, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	if path.IsAbs(name) || hasDrive {
		return slashpath.Clean(name)
	}
	dir, _ := path.Split(from)
	return slashpath.Join(dir, name)
}
