package audio_test

import (
	"fmt"
	"testing/fstest"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

func ExampleSynth() {
	// Three variants of a plink, each a little higher than the last.
	plink := audio.Synth("plink", 3, func(variant int) audio.Clip {
		hz := float64(880 + 40*variant)
		samples := make([]float32, audio.SampleRate/4)
		for i := range samples {
			t := float64(i) / audio.SampleRate
			samples[i] = float32(0.5 * fmath.Sin(fmath.Tau*hz*t) * fmath.Exp(-30*t))
		}
		return audio.Clip{Left: samples}
	})
	fmt.Println(plink.Name())
	// Output: plink
}

func ExampleSequence() {
	// One bar at 120 beats a minute, to pass to Player.Music.
	beat := audio.Sequence("beat", 2, func() []audio.Note {
		notes := []audio.Note{{Sound: audio.Chime(), Volume: 0.7, Pan: 0.4}}
		for i := range 4 {
			notes = append(notes, audio.Note{Sound: audio.Thud(), At: float64(i) / 2})
		}
		return notes
	})
	fmt.Println(beat.Name())
	// Output: beat
}

func ExampleLoad() {
	files := fstest.MapFS{"sfx/jump.wav": {Data: []byte("RIFF")}}
	_, err := audio.Load(files, "sfx/jump.wav")
	fmt.Println(err)
	// Output: sfx/jump.wav: the file is cut short; copy or export it again
}

func ExampleLoadMelody() {
	// A file with one track, and two notes in that.
	files := fstest.MapFS{"tune.mid": {Data: []byte("MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00\x08\x00\x90\x3c\x40\x60\x90\x43\x40")}}
	melody, _ := audio.LoadMelody(files, "tune.mid", 0)
	for _, chord := range melody {
		fmt.Println(chord.Beat, audio.Piano().Note(chord.Keys[0]).Name()) // in a game: r.Audio().Play(note, audio.Options{})
	}
	// Output:
	// 0 piano-60
	// 1 piano-67
}
