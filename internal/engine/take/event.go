package take

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// Event is something that the game logged.
type Event struct {
	Tick int    `json:"tick"`
	Type string `json:"type"`
	Node string `json:"node,omitempty"`
	// details is the game's own keys as JSON, each after a comma. They are written, and never read back.
	details string
}

// Add gives the event a key, whose value is the text, or the number if there is no text.
func (e *Event) Add(key, text string, number float64) error {
	if key == "" || key == "tick" || key == "type" || key == "node" || math.IsNaN(number) || math.IsInf(number, 0) {
		return fmt.Errorf("the event %q has the detail %q, with the number %v; give it a key of its own, and a finite number", e.Type, key, number)
	}
	more := append(appendText(append(make([]byte, 0, 64), ','), key), ':')
	if text != "" {
		more = appendText(more, text)
	} else {
		more = strconv.AppendFloat(more, number, 'f', -1, 64)
	}
	e.details += string(more)
	return nil
}

// MarshalJSON puts the details beside the other keys.
func (e Event) MarshalJSON() ([]byte, error) {
	out := strconv.AppendInt(append(make([]byte, 0, 96), `{"tick":`...), int64(e.Tick), 10)
	if out = appendText(append(out, `,"type":`...), e.Type); e.Node != "" {
		out = appendText(append(out, `,"node":`...), e.Node)
	}
	return append(append(out, e.details...), '}'), nil
}

func appendText(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // any text can be written
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
