package audio

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/midi"
)

// Chord is one step of a melody: a note, or several that start together.
type Chord struct {
	// Beat is when it starts, in quarter notes.
	Beat float64
	// Keys are MIDI keys, the lowest first. Middle C is 60.
	Keys []int
}

// LoadMelody reads one track of a MIDI file of type 0 or 1, without its drums. Tracks count from 1, as do the
// channels that stand for them in a file of type 0. Track 0 asks for the one that most likely has the tune.
func LoadMelody(fsys fs.FS, path string, track int) ([]Chord, error) {
	data, err := asset.Bytes(fsys, path, midi.MaxBytes)
	if err != nil {
		return nil, err
	}
	tracks, err := midi.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if track == 0 {
		track = midi.Lead(tracks).Number
	}
	var names []string
	for _, t := range tracks {
		if t.Number != track {
			names = append(names, strings.TrimSuffix(fmt.Sprintf("%d %.30q", t.Number, t.Name), ` ""`))
			continue
		}
		melody := make([]Chord, len(t.Chords))
		for i, c := range t.Chords {
			melody[i] = Chord(c)
		}
		return melody, nil
	}
	return nil, fmt.Errorf("%s: track %d has no tune; those that do are %.400s", path, track, strings.Join(names, ", "))
}
