package library

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/format/jsonfile"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

func readResources(f File) (map[vm.ID]string, error) {
	names := map[vm.ID]string{}
	return names, readMap(f, `{"0x21": "BG001.AGF"}`, func(id uint32, value json.RawMessage) error {
		var name string
		if json.Unmarshal(value, &name) != nil {
			return fmt.Errorf("%#x must be a file's name in quotes", id)
		}
		names[vm.ID(id)] = strings.TrimSpace(name)
		return nil
	})
}

func readOpcodes(f File, profile *vm.Profile) error {
	return readMap(f, `{"0x1f4": 2}`, func(code uint32, value json.RawMessage) error {
		var op struct {
			Name     string
			Operands *int
		}
		if jsonfile.Part(value, &op) != nil && jsonfile.Part(value, &op.Operands) != nil || op.Operands == nil {
			return fmt.Errorf(`%#x must be a number of operands, or an object such as {"name": "fade", "operands": 2}`, code)
		}
		return profile.Add(code, asset.Fold(op.Name), *op.Operands, nil)
	})
}

// readMap calls entry for each member of a JSON object whose keys are hex numbers.
func readMap(f File, example string, entry func(key uint32, value json.RawMessage) error) error {
	text, err := asset.Text(f.FS, f.Name)
	if err != nil || strings.TrimSpace(text) == "" {
		return err
	}
	// In a Windows path such as "bg\night.png", the backslash is not meant as an escape.
	text = regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|["\\/])?`).ReplaceAllStringFunc(text, func(escape string) string {
		if escape == `\` {
			return "/"
		}
		return escape
	})
	text = pasted.Code(text)
	at := func(offset int64, err error) error {
		return fmt.Errorf("%s:%d: %w", f.Name, 1+strings.Count(text[:max(offset-1, 0)], "\n"), err)
	}
	if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		cause := e.Error()
		if stray, ok := pasted.Stray(text[max(e.Offset-1, 0):]); ok {
			cause = stray
		}
		return at(e.Offset, fmt.Errorf("%s; write JSON such as %s", cause, example))
	}
	in := json.NewDecoder(strings.NewReader(text))
	if open, _ := in.Token(); open != json.Delim('{') {
		return at(in.InputOffset(), fmt.Errorf("this must be one JSON object, such as %s", example))
	}
	for seen := map[uint32]bool{}; in.More(); {
		if err := readEntry(in, seen, entry); err != nil {
			return at(in.InputOffset(), err)
		}
	}
	return nil
}

func readEntry(in *json.Decoder, seen map[uint32]bool, entry func(uint32, json.RawMessage) error) error {
	token, _ := in.Token() // the syntax has been checked
	word, _ := token.(string)
	key, err := strconv.ParseUint(strings.TrimPrefix(asset.Fold(word), "0x"), 16, 32)
	switch {
	case err != nil:
		return fmt.Errorf(`the key %.60q is not a hex number such as "0x21"`, word)
	case seen[uint32(key)]:
		return fmt.Errorf("%#x is given twice", key)
	}
	seen[uint32(key)] = true
	var value json.RawMessage
	if err := in.Decode(&value); err != nil {
		return err
	}
	return entry(uint32(key), value)
}
