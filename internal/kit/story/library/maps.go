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
	return names, readMap(f, `{"0x21": "BG001.AGF"}`, func(id vm.ID, value json.RawMessage) error {
		var name string
		if json.Unmarshal(value, &name) != nil {
			return fmt.Errorf("%v must be a file's name in quotes", id)
		}
		names[id] = strings.TrimSpace(name)
		return nil
	})
}

func readOpcodes(f File, profile *vm.Profile) error {
	return readMap(f, `{"0x800": 2}`, func(key vm.ID, value json.RawMessage) error {
		code := uint32(key)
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
func readMap(f File, example string, entry func(key vm.ID, value json.RawMessage) error) error {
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
	for seen := map[vm.ID]bool{}; in.More(); {
		if err := readEntry(in, seen, entry); err != nil {
			return at(in.InputOffset(), err)
		}
	}
	return nil
}

func readEntry(in *json.Decoder, seen map[vm.ID]bool, entry func(vm.ID, json.RawMessage) error) error {
	token, _ := in.Token() // the syntax has been checked
	word, _ := token.(string)
	hex, isTrack := strings.CutPrefix(asset.Fold(word), "bgm")
	number, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(hex), "0x"), 16, 32)
	key := vm.ID(number)
	if isTrack {
		key |= vm.Track
	}
	switch {
	case err != nil:
		return fmt.Errorf(`the key %.60q is not a hex number such as "0x21"`, word)
	case seen[key]:
		return fmt.Errorf("%v is given twice", key)
	}
	seen[key] = true
	var value json.RawMessage
	if err := in.Decode(&value); err != nil {
		return err
	}
	return entry(key, value)
}
