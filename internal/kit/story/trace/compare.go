package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/fault"
)

// Print writes one line of a trace.
func Print[T Call | Summary](out io.Writer, line T) error {
	e := json.NewEncoder(out)
	e.SetEscapeHTML(false)
	return e.Encode(line)
}

// Earlier is a stored trace that a new one is compared with, line by line.
type Earlier struct {
	name  string
	lines []storedLine
}

type storedLine struct {
	number int
	text   string
}

// fields holds a line's values as JSON in one spelling.
type fields map[string]string

func parseLine(line string) (fields, bool) {
	var values map[string]any
	if json.Unmarshal([]byte(line), &values) != nil || values["call"] == nil && values["steps"] == nil {
		return nil, false
	}
	f := fields{}
	for key, value := range values {
		text, _ := json.Marshal(value) // it came from JSON
		f[key] = string(text)
	}
	return f, true
}

// Read checks the text of a stored trace.
func Read(name, text string) (*Earlier, error) {
	e := &Earlier{name: name}
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		if _, ok := parseLine(line); !ok {
			return nil, fmt.Errorf("%s:%d: this is not a line of a trace; make one with retake trace SCENE -o FILE", name, number)
		}
		e.lines = append(e.lines, storedLine{number, line})
	}
	if len(e.lines) == 0 {
		return nil, fmt.Errorf("%s: the trace is empty; make one with retake trace SCENE -o FILE", name)
	}
	return e, nil
}

// Compare takes the next line of e, and returns a fault.Difference unless it says
// the same. A call's step and offset do not count: an edit moves all that follow
// it, and would hide the call that changed.
func Compare[T Call | Summary](e *Earlier, line T) error {
	var printed bytes.Buffer
	if err := Print(&printed, line); err != nil {
		return err
	}
	now, _ := parseLine(printed.String())
	if len(e.lines) == 0 {
		return fault.Differs("%s ends before %s", e.name, now.subject())
	}
	stored := e.lines[0]
	e.lines = e.lines[1:]
	was, _ := parseLine(stored.text)
	if was["call"] != now["call"] {
		return fault.Differs("%s:%d: the first difference: %s is now %s", e.name, stored.number, was.subject(), now.subject())
	}
	either := maps.Clone(was)
	maps.Copy(either, now)
	var changes []string
	for _, key := range slices.Sorted(maps.Keys(either)) {
		if key != "step" && key != "offset" && was[key] != now[key] {
			changes = append(changes, fmt.Sprintf("%s was %.200s and is now %.200s", key, cmp.Or(was[key], "absent"), cmp.Or(now[key], "absent")))
		}
	}
	if len(changes) > 0 {
		return fault.Differs("%s:%d: the first difference is in %s: %s", e.name, stored.number, now.subject(), strings.Join(changes, "; "))
	}
	if now["call"] == "" && len(e.lines) > 0 {
		return fault.Differs("%s:%d: the trace goes on after the end of the scene", e.name, e.lines[0].number)
	}
	return nil
}

func (f fields) subject() string {
	if f["call"] == "" {
		return "the summary at the end"
	}
	return strings.ReplaceAll(fmt.Sprintf("%s at %s (step %s)", f["call"], f["offset"], f["step"]), `"`, "")
}
