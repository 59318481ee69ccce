package audio

import (
	"io/fs"

	"github.com/retake-engine/retake/internal/engine/mix"
)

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

// Load reads a sound file: WAV, FLAC, MP3 or M4A, and Ogg if ffmpeg is installed.
// It goes by the file's content, not its extension, and takes any common sample
// rate and up to 8 channels. The sound of "sfx/jump.wav" is named "jump".
func Load(fsys fs.FS, path string) (*Sound, error) {
	s, err := mix.Load(fsys, path)
	return (*Sound)(s), err
}

// Note is one sound in a Sequence.
type Note struct {
	Sound   *Sound
	Variant int     // which of the sound's; an instrument can have one for each key
	At      float64 // seconds from the start
	Volume  float64 // zero means 1
	Pan     float64 // from -1, left, to 1, right
}

// Sequence returns a stereo sound of the given length, made of other sounds. It
// is the cheap way to make music: only the notes that are heard are built, and
// each only once. Score is called once, like the build function of Synth.
//
// Notes that pass the end are cut off there, unless the sequence loops: then
// they ring on over its start, so that the join is seamless.
func Sequence(name string, seconds float64, score func() []Note) *Sound {
	return (*Sound)(mix.Sequence(name, seconds, func() []mix.Note {
		written := score()
		notes := make([]mix.Note, len(written))
		for i, n := range written {
			notes[i] = mix.Note{Sound: (*mix.Sound)(n.Sound), Variant: n.Variant, At: n.At, Volume: n.Volume, Pan: n.Pan}
		}
		return notes
	}))
}

// Name returns the name under which the sound's cues are logged.
func (s *Sound) Name() string { return (*mix.Sound)(s).Name() }
