// Package audio plays sounds and music.
//
// Playing a sound only logs a cue, so it is cheap and cannot change a run. The
// engine mixes the log afterwards for a video, or just behind the game for a
// window, and gets the same samples on every CPU. A cue made in tick t starts at
// sample 400t; hit-stop and slow motion do not touch it.
//
// Volume is as on a slider: amplitude is volume squared. Pitch is playback rate,
// so 2 is an octave higher and half as long.
//
// It imports fmath and the engine's mixer.
package audio
