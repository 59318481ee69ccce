package world

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Melody is a tune that the bounces play.
type Melody struct {
	Chords     []audio.Chord
	Instrument *audio.Instrument
}

const (
	crowdBalls = 12
	// A crowd has so many effects a second, and may save up those of savedSeconds.
	crowdVoices, savedSeconds = 22, 0.2
	// Effects keep so much of their volume in the largest crowd, and under a melody.
	crowdVolume, underMelody = 0.54, 0.6
)

// voices keeps the sound of a fight clear.
type voices struct {
	played map[*sound.Effect]int // the tick from which each may sound again
	// spentUntil is the second up to which a crowd's effects are paid for.
	spentUntil float64
	// note is the next of the melody, and noteAt the tick from which it may sound.
	note, noteAt int
}

// Play sounds an effect from a place in the arena.
func (f *Fight) Play(e *sound.Effect, at fmath.Vec) { f.PlayAt(e, at, 1) }

// PlayAt is Play at a pitch. An effect that has only just sounded is left out, so that a storm stays clear.
// In a crowd they are fewer and quieter, the faintest going first, so that a knockout stands out and the final is the loudest part.
func (f *Fight) PlayAt(e *sound.Effect, at fmath.Vec, pitch float64) {
	const vary = 0.05
	if f.audience == nil || e == nil || f.Run.Tick() < f.played[e] {
		return
	}
	volume, crowd := e.Volume, f.crowding()
	if !e.Signal && crowd > 0 {
		now := float64(f.Run.Tick()) / retake.TickRate
		if f.spentUntil = max(f.spentUntil, now-savedSeconds); f.spentUntil > now-mul(savedSeconds, fmath.Ramp(0.8, 0.3, volume)) {
			return
		}
		f.spentUntil += 1.0 / crowdVoices
		volume *= fmath.Lerp(1, crowdVolume, crowd)
	} else if crowd > 0 { // there are several knockouts a second
		volume *= fmath.Lerp(1, 0.7, crowd)
	}
	if f.Match.Melody != nil && f.Winner == Nobody {
		volume *= underMelody
	}
	f.played[e] = f.Run.Tick() + Ticks(mul(e.Gap, 1+crowd))
	f.Run.Audio().Play(e.Sound, audio.Options{Volume: volume, Pitch: pitch, Vary: vary, Pan: f.pan(at)})
}

// crowding runs from 0, for a few balls, to 1 for a crowd. What began as a crowd stays one until its final.
func (f *Fight) crowding() float64 {
	if len(f.Match.Entrants) > crowdBalls {
		return fmath.Ramp(2, 5, float64(f.Living()))
	}
	return fmath.Ramp(3, crowdBalls, float64(f.Living()))
}

// InFinal reports whether a crowd is down to its last two.
func (f *Fight) InFinal() bool { return len(f.Match.Entrants) > crowdBalls && f.Living() == 2 }

func (f *Fight) pan(at fmath.Vec) float64 {
	const widest = 0.4
	bounds := f.Arena.Bounds()
	return fmath.Lerp(-widest, widest, fmath.Ramp(bounds.Min.X, bounds.Max.X, at.X))
}

// PlayBounce sounds a bounce: with the melody's next note if there is one, and else with an effect, which may be nil.
// The note is logged whether or not anyone listens.
func (f *Fight) PlayBounce(e *sound.Effect, at fmath.Vec) {
	const closest, mostKeys = 0.06, 4 // seconds between two notes that can be told apart
	m := f.Match.Melody
	if m == nil {
		f.Play(e, at)
		return
	} else if f.Run.Tick() < f.noteAt || f.Winner != Nobody {
		return
	}
	keys := m.Chords[f.note].Keys
	keys = keys[max(len(keys)-mostKeys, 0):]
	f.note, f.noteAt = (f.note+1)%len(m.Chords), f.Run.Tick()+Ticks(mul(closest, 1+mul(2, f.crowding())))
	for _, key := range keys {
		f.Run.EventWith("note", nil, retake.Detail{Key: "key", Number: float64(key)})
		if f.audience != nil {
			f.Run.Audio().Play(m.Instrument.Note(key), audio.Options{Volume: 1 - mul(0.08, float64(len(keys))), Pan: f.pan(at)})
		}
	}
}
