// Package jsonfile reads the JSON that editors export, with errors that give a
// line. It imports only asset.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// Read decodes a file. Its error calls the file what, such as "a Tiled map".
func Read[T any](fsys fs.FS, name, what string, into *T) error {
	text, err := asset.Text(fsys, name)
	if err != nil {
		return err
	}
	err = json.Unmarshal([]byte(text), into)
	line := func(offset int64) int { return 1 + strings.Count(text[:min(offset, int64(len(text)))], "\n") }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: this is not valid JSON (%w); export it again", name, line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: this is not %s: %q cannot be %s", name, what, e.Field, e.Value)
	}
	if err != nil {
		return fmt.Errorf("%s: this is not %s: %w", name, what, err)
	}
	return nil
}
