package take

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/unicodetext"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/internal/format/jsonfile"
)

// MaxTicks is the length of the longest run: twelve hours, as on YouTube.
const MaxTicks = 12 * 3600 * 120

// ExactSeeds is how many seeds survive a program that holds every number as a float.
const ExactSeeds = 1 << 53

// RoundedSeed is the advice for a take that fails with a larger seed.
const RoundedSeed = `JavaScript, jq and spreadsheets round a seed past 2^53; if the take went through one, put the first seed back, in quotes`

// MaxBytes is the size of the largest take that is read or written.
const MaxBytes = 1 << 30

func readText(fsys fs.FS, name string) (string, error) {
	data, err := asset.Bytes(fsys, name, MaxBytes)
	if err != nil {
		return "", err
	}
	return unicodetext.Decode(name, data)
}

// Read loads a take and checks all that does not depend on the game.
func Read(fsys fs.FS, name string) (*Take, error) {
	text, err := readText(fsys, name)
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
	t, err := decode(name, text)
	if err != nil {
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
	text, err := readText(fsys, name)
	if err != nil {
		return nil, err
	}
	t, err := decode(name, text)
	if t.Format >= 1 && (err == nil || len(t.Inputs)+len(t.Edits) > 0) {
		return t, nil
	}
	return nil, fmt.Errorf("%s: this is not a take", name)
}

// decode returns what it could read, also with an error.
func decode(name, text string) (*Take, error) {
	file := struct {
		Take
		Seed Text `json:"seed"`
	}{Seed: "1"}
	if err := jsonfile.Decode(name, text, "a take", &file); err != nil {
		return &file.Take, err
	}
	seed, err := strconv.ParseUint(strings.TrimSuffix(asset.Fold(string(file.Seed)), ".0"), 10, 64)
	if file.Take.Seed = seed; err == nil {
		return &file.Take, nil
	}
	if at := regexp.MustCompile(`(?i)"seed"\s*:\s*"?` + regexp.QuoteMeta(fmt.Sprintf("%.40s", file.Seed))).FindStringIndex(text); at != nil {
		name = fmt.Sprintf("%s:%d", name, 1+strings.Count(text[:at[0]], "\n"))
	}
	err = fmt.Errorf(`%s: "seed" must be a whole number from 0 to %d, not %.40s`, name, uint64(math.MaxUint64), file.Seed)
	if x, _ := strconv.ParseFloat(string(file.Seed), 64); x >= ExactSeeds {
		err = fmt.Errorf("%w\n%s", err, RoundedSeed)
	}
	return &file.Take, err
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
		return fmt.Errorf("a seed, an option or an edit's value must be text, not %.40s", strings.Join(strings.Fields(string(data)), " "))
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
