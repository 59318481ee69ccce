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
