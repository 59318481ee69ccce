// Package mix logs the cues of a run and turns them into samples.
//
// A game only appends to a Log. A Mixer reads the log later, a tick at a time:
// it resamples and sums the sounding cues, then applies one gain and a limiter.
// Package audio is the public face of Sound, Log and Cue.
//
// It imports fmath, asset, internal/base and the sound file formats.
package mix

const (
	// SampleRate is the number of stereo frames in a second.
	SampleRate = 48000
	// TickFrames is the number of stereo frames in a tick.
	TickFrames = 400

	ticksPerSecond = SampleRate / TickFrames
)
