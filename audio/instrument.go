package audio

import (
	"fmt"
	"sync"

	"github.com/retake-engine/retake/fmath"
)

// Instrument has a sound for each MIDI key. Its notes are struck, and die away by themselves. It is safe for concurrent use.
type Instrument struct {
	name string
	// seconds is how long middle C rings. Higher notes are shorter.
	seconds  float64
	partials []partial
	notes    sync.Map
}

// partial is a multiple of a note's pitch, with its level and its share of the note's time.
type partial struct{ ratio, level, lasts float64 }

var (
	piano   = Instrument{name: "piano", seconds: 1.5, partials: []partial{{1, 1, 1}, {2, 0.5, 0.8}, {3.002, 0.26, 0.6}, {4.006, 0.16, 0.45}, {5.012, 0.09, 0.3}, {6.02, 0.05, 0.22}, {7.035, 0.03, 0.15}}}
	marimba = Instrument{name: "marimba", seconds: 0.8, partials: []partial{{1, 1, 1}, {2, 0.1, 0.5}, {4, 0.35, 0.22}, {9.8, 0.1, 0.06}}}
	bell    = Instrument{name: "bell", seconds: 2, partials: []partial{{1, 1, 1}, {2, 0.3, 0.6}, {3, 0.14, 0.4}, {4.2, 0.1, 0.2}, {5.4, 0.06, 0.1}}}
	harp    = Instrument{name: "harp", seconds: 1.1, partials: []partial{{1, 1, 1}, {2, 0.6, 0.5}, {3, 0.4, 0.33}, {4, 0.22, 0.25}, {6, 0.1, 0.12}, {8, 0.05, 0.08}}}
)

// Piano returns a soft piano.
func Piano() *Instrument { return &piano }

// Marimba returns wooden bars.
func Marimba() *Instrument { return &marimba }

// Bell returns bells, as of a music box.
func Bell() *Instrument { return &bell }

// Harp returns plucked strings.
func Harp() *Instrument { return &harp }

// Note returns the sound of a key, from 0 to 127, with a name such as "piano-60". Key 69 is at 440 Hz.
func (in *Instrument) Note(key int) *Sound {
	key = min(max(key, 0), 127)
	note, known := in.notes.Load(key)
	if !known {
		note, _ = in.notes.LoadOrStore(key, Synth(fmt.Sprint(in.name, "-", key), 1, func(int) Clip { return in.strike(key) }))
	}
	return note.(*Sound)
}

func (in *Instrument) strike(key int) Clip {
	const attack, sixtyDB, highestHz, peak = 96, 6.9, 16000, 0.5 // samples
	hz := 440 * fmath.Pow(2, float64(key-69)/12)
	samples := make([]float32, fmath.Round(in.seconds*SampleRate*fmath.Pow(2, float64(60-max(key, 48))/48)))
	total := 0.0
	for _, p := range in.partials {
		total += p.level
	}
	for _, p := range in.partials {
		// A turning vector that shrinks is a sine that dies away.
		step := fmath.Dir(fmath.Tau * hz * p.ratio / SampleRate).Scale(fmath.Exp(-sixtyDB / (p.lasts * float64(len(samples)))))
		wave := fmath.V(peak*p.level/total, 0)
		for i := 0; i < fmath.Floor(p.lasts*float64(len(samples))) && hz*p.ratio < highestHz; i++ {
			samples[i] += float32(wave.Y)
			wave = wave.Turn(step)
		}
	}
	for i := range attack {
		samples[i] *= float32(i) / attack
		samples[len(samples)-1-i] *= float32(i) / attack
	}
	return Clip{Left: samples}
}
