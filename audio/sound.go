package audio

import "github.com/retake-engine/retake/internal/mix"

// SampleRate is the number of samples in a second of one channel.
const SampleRate = 48000

// Sound is something that can be played: a name and one or more variants, of
// which each cue picks one at random. It never changes, so any number of runs
// may share it. The name appears in the take, and lets --sounds replace it.
type Sound mix.Sound

// Clip holds samples at SampleRate, from -1 to 1. Right is nil for mono.
type Clip struct{ Left, Right []float32 }

// Synth returns a sound made by code. Each variant, from 0 to variants-1, is
// built once, when it is first mixed, on any goroutine; so a sound that is never
// heard costs nothing. The result of build must depend only on its argument.
func Synth(name string, variants int, build func(variant int) Clip) *Sound {
	return (*Sound)(mix.Synth(name, variants, func(variant int) mix.Clip { return mix.Clip(build(variant)) }))
}

// Name returns the name under which the sound's cues are logged.
func (s *Sound) Name() string { return (*mix.Sound)(s).Name() }
