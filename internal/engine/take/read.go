package take

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/internal/format/jsonfile"
)

// MaxTicks is the length of the longest run: four hours.
const MaxTicks = 4 * 3600 * 120

// Read loads a take and checks all that does not depend on the game.
func Read(fsys fs.FS, name string) (*Take, error) {
	text, err := asset.Text(fsys, name)
	if err != nil {
		return nil, err
	}
	// Versions first: a newer format may have changed the type of any other key.
	var versions struct{ Format, Engine int }
	if err := jsonfile.Decode(name, text, "a take", &versions); err != nil {
		return nil, err
	}
	switch {
	case versions.Format < 1:
		return nil, fmt.Errorf(`%s: this is not a take: it lacks "format": %d`, name, Format)
	case versions.Format > Format:
		return nil, TooNew(name, "format", versions.Format, Format)
	case versions.Engine > version.Newest:
		return nil, TooNew(name, "engine", versions.Engine, version.Newest)
	}
	t := &Take{Outcome: Outcome{Seed: 1}}
	if err := jsonfile.Decode(name, text, "a take", t); err != nil {
		return nil, err
	}
	if err := t.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	slices.SortStableFunc(t.Inputs, func(a, b Input) int { return cmp.Compare(a.Tick, b.Tick) })
	slices.SortStableFunc(t.Edits, func(a, b Edit) int { return cmp.Compare(a.Tick, b.Tick) })
	return t, nil
}

// Peek loads as much of a take as it can, even one that Read refuses as too new or
// mistyped, so that a caller can tell what replacing the file would lose.
func Peek(fsys fs.FS, name string) (*Take, error) {
	text, err := asset.Text(fsys, name)
	if err != nil {
		return nil, err
	}
	t := &Take{Outcome: Outcome{Seed: 1}}
	err = jsonfile.Decode(name, text, "a take", t)
	if t.Format >= 1 && (err == nil || len(t.Inputs)+len(t.Edits) > 0) {
		return t, nil
	}
	return nil, fmt.Errorf("%s: this is not a take", name)
}

// TooNew is the error for a version that this build does not know.
func TooNew(name, key string, got, known int) error {
	return fmt.Errorf("%s: its %q is %d, and this build knows up to %d; use a newer build", name, key, got, known)
}

func (t *Take) check() error {
	inRange := func(tick int) bool { return tick >= 0 && tick <= MaxTicks }
	if !inRange(t.Ticks) {
		return fmt.Errorf(`"ticks" must be from 0 to %d, not %d`, MaxTicks, t.Ticks)
	}
	if t.Rules < 0 || t.Engine < 0 {
		return errors.New(`"rules" and "engine" cannot be negative`)
	}
	for i, in := range t.Inputs {
		switch pointer := strings.EqualFold(in.Action, Pointer); {
		case !inRange(in.Tick):
			return fmt.Errorf(`input %d: "tick" must be from 0 to %d, not %d`, i+1, MaxTicks, in.Tick)
		case pointer && (in.X == nil || in.Y == nil):
			return fmt.Errorf(`input %d: the pointer needs "x" and "y"`, i+1)
		case in.IsAction() && in.Down == nil && in.Value == nil:
			return fmt.Errorf(`input %d: it needs "down" (true or false) or "value"`, i+1)
		}
	}
	for i, e := range t.Edits {
		if !inRange(e.Tick) {
			return fmt.Errorf(`edit %d: "tick" must be from 0 to %d, not %d`, i+1, MaxTicks, e.Tick)
		}
	}
	return nil
}

// Text is a string that a person may also write as a bare number or boolean.
type Text string

// UnmarshalJSON accepts any JSON scalar.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '{' || data[0] == '[' {
		return fmt.Errorf("an option or an edit's value must be text, not %.40s", strings.Join(strings.Fields(string(data)), " "))
	}
	if json.Unmarshal(data, (*string)(t)) != nil {
		*t = Text(data)
	}
	return nil
}

// UnmarshalJSON accepts any JSON scalar as a value.
func (o *Options) UnmarshalJSON(data []byte) error {
	var loose map[string]Text
	if err := json.Unmarshal(data, &loose); err != nil {
		return fmt.Errorf(`"options" must map names to text: %s`, strings.TrimPrefix(err.Error(), "json: "))
	}
	*o = Options{}
	for name, value := range loose {
		(*o)[name] = string(value)
	}
	return nil
}
