// Package take reads and writes the JSON file that lets a run be had again.
// docs/takes.md describes the format. It imports asset and the mixer's log.
package take

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/retake-engine/retake/internal/engine/mix"
)

// Format is the version of the file that this build writes, and the newest that it reads.
const Format = 1

// Take says how to repeat a run, and what happened in it.
type Take struct {
	Format  int     `json:"format"`
	Engine  int     `json:"engine"`
	Game    string  `json:"game"`
	Rules   int     `json:"rules"`
	Options Options `json:"options"`
	Files   []File  `json:"files"`
	Saved   Saved   `json:"saved,omitempty"`
	Inputs  []Input `json:"inputs"`
	Edits   []Edit  `json:"edits"`
	Outcome
	Video  *Video       `json:"video,omitempty"`
	Events []Event      `json:"events"`
	Sounds []mix.Record `json:"sounds"`
}

// Outcome describes the moment that a run ended, or was stopped.
type Outcome struct {
	Seed      uint64          `json:"seed"`
	Ended     bool            `json:"ended"`
	Ticks     int             `json:"ticks"`
	StateHash string          `json:"state_hash"`
	Score     float64         `json:"score"`
	Result    json.RawMessage `json:"result"`
	// Verdict and Why are the game's words for people. They are not stored.
	Verdict string `json:"-"`
	Why     string `json:"-"`
}

// Options are a game's options, as they would be typed.
type Options map[string]string

// Saved is a game's saved data, by name.
type Saved map[string]json.RawMessage

// Equal reports whether both hold the same, however it is spaced.
func (s Saved) Equal(other Saved) bool {
	return maps.EqualFunc(s, other, func(a, b json.RawMessage) bool {
		var flatA, flatB bytes.Buffer
		return json.Compact(&flatA, a) == nil && json.Compact(&flatB, b) == nil && bytes.Equal(flatA.Bytes(), flatB.Bytes())
	})
}

// File is a file from outside the program that the run read.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	// Text is the whole file, for one that the take repeats without.
	Text *string `json:"text,omitempty"`
	// SystemFont marks a font that was found on the system, and that a repeat prefers to any other there.
	SystemFont bool `json:"system_font,omitempty"`
}

// Pointer is the action whose inputs carry X and Y.
const Pointer = "pointer"

// Input changes a button (Down), an axis (Value) or the pointer, or types
// some Text, before its tick runs.
type Input struct {
	Tick   int      `json:"tick"`
	Action string   `json:"action,omitempty"`
	Down   *bool    `json:"down,omitempty"`
	Value  *float64 `json:"value,omitempty"`
	X      *float64 `json:"x,omitempty"`
	Y      *float64 `json:"y,omitempty"`
	Text   Text     `json:"text,omitempty"`
}

// IsText reports whether the input is typed text, which has no action.
func (in Input) IsText() bool { return in.Action == "" && in.Text != "" }

// IsAction reports whether the input is for one of the game's own actions.
func (in Input) IsAction() bool { return !in.IsText() && !strings.EqualFold(in.Action, Pointer) }

// Edit sets a node's property once Tick ticks are done.
type Edit struct {
	Tick     int    `json:"tick"`
	Node     string `json:"node"`
	Property string `json:"property"`
	Value    Text   `json:"value"`
	// Hold sets it again after every tick, until the next edit of that property.
	Hold bool `json:"hold,omitempty"`
}

// Video describes the pictures that were written with the take.
type Video struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	FPS    int `json:"fps"`
	Frames int `json:"frames"`
	// FirstFrame is the run's frame that a slice starts at.
	FirstFrame int `json:"first_frame,omitempty"`
}

// Marshal writes one key to a line, and one line to each item of a list, so that takes diff well.
func (t *Take) Marshal() ([]byte, error) {
	whole := *t
	if whole.Options == nil {
		whole.Options = Options{}
	}
	flat, err := json.Marshal(whole)
	if err != nil {
		return nil, fmt.Errorf("cannot write the take: %w", err)
	}
	out := bytes.NewBuffer(make([]byte, 0, len(flat)+len(flat)/8))
	dec := json.NewDecoder(bytes.NewReader(flat))
	if _, err := dec.Token(); err != nil {
		return nil, err
	}
	for separator := "{"; dec.More(); separator = "," {
		key, err := dec.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := dec.Decode(&value); err != nil {
			return nil, err
		}
		fmt.Fprintf(out, "%s\n  %q: ", separator, key)
		var items []json.RawMessage
		if key == "result" || json.Unmarshal(value, &items) != nil {
			out.Write(value)
			continue
		}
		writeList(out, items)
	}
	out.WriteString("\n}\n")
	return out.Bytes(), nil
}

func writeList(out *bytes.Buffer, items []json.RawMessage) {
	out.WriteByte('[')
	for i, item := range items {
		out.WriteString("\n    ")
		out.Write(item)
		if i < len(items)-1 {
			out.WriteByte(',')
		} else {
			out.WriteString("\n  ")
		}
	}
	out.WriteByte(']')
}
