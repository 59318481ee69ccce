// Package jsonfile reads JSON files, with errors that give a line. It imports only asset and pasted.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
)

// Read decodes a file, as it may have been pasted or typed: in a Markdown fence, or with
// 100.0 or "100" for 100. Its error calls the file what, such as "a Tiled map".
func Read[T any](fsys fs.FS, name, what string, into *T) error {
	text, err := asset.Text(fsys, name)
	if err != nil {
		return err
	}
	return Decode(name, text, what, into)
}

// Decode is Read for a file whose text is at hand.
func Decode[T any](name, text, what string, into *T) error {
	err := unmarshal(&text, into)
	if _, bad := errors.AsType[*json.SyntaxError](err); bad { // which has left into as it was
		text = pasted.Code(text)
		err = unmarshal(&text, into)
	}
	line := func(offset int64) int { return 1 + strings.Count(text[:min(max(int(offset)-1, 0), len(text))], "\n") }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(e.Error(), "escape") {
			return fmt.Errorf(`%s:%d: this is not valid JSON: in a path, write / or \\ for each \`, name, line(e.Offset))
		}
		if stray, ok := pasted.Stray(text[max(e.Offset-1, 0):]); ok {
			return fmt.Errorf("%s:%d: this is not valid JSON: %s; text goes in straight double quotes", name, line(e.Offset), stray)
		}
		return fmt.Errorf("%s:%d: this is not valid JSON: %w", name, line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if e.Field == "" {
			return fmt.Errorf("%s: this is not %s: it holds a JSON %s", name, what, e.Value)
		}
		return fmt.Errorf("%s:%d: this is not %s: %w", name, line(e.Offset), what, wrongType(e))
	}
	if err != nil {
		return fmt.Errorf("%s: this is not %s: %w", name, what, err)
	}
	return nil
}

// Part decodes one value of a file, for an UnmarshalJSON method, with numbers as Read takes them.
// Its error has no line, which it cannot know.
func Part[T any](data []byte, into *T) error {
	err := unmarshal(new(string(data)), into)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return wrongType(e)
	}
	return err
}

// unmarshal respells the numbers in text if it has to, so that an error's offset is in the text that it leaves.
func unmarshal[T any](text *string, into *T) error {
	err := json.Unmarshal([]byte(*text), into)
	if _, bad := errors.AsType[*json.UnmarshalTypeError](err); bad {
		*text = plainNumbers(*text, reflect.TypeFor[T]())
		err = json.Unmarshal([]byte(*text), into)
	}
	return err
}

func wrongType(e *json.UnmarshalTypeError) error {
	if e.Field == "" {
		return fmt.Errorf("a JSON %s stands where it cannot", e.Value)
	}
	return fmt.Errorf("%q cannot be a JSON %s", strings.ToLower(e.Field[strings.LastIndex(e.Field, ".")+1:]), e.Value)
}
