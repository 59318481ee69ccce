package audio_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mix"
)

func TestAMelodyIsReadFromTheTrackAskedFor(t *testing.T) {
	track := func(events string) string { return "MTrk\x00\x00\x00" + string([]byte{byte(len(events))}) + events }
	files := fstest.MapFS{"a.mid": {Data: []byte("MThd\x00\x00\x00\x06\x00\x01\x00\x02\x00\x60" +
		track("\x00\x90\x48\x40\x60\x90\x4a\x40\x00\x90\x4d\x40") + track("\x00\x91\x24\x40"))}}
	for number, want := range []string{"[{0 [72]} {1 [74 77]}]", "[{0 [72]} {1 [74 77]}]", "[{0 [36]}]", "a.mid: track 3 has no tune; those that do are 1, 2"} {
		if melody, err := audio.LoadMelody(files, "a.mid", number); !strings.Contains(fmt.Sprint(melody, err), want) {
			t.Errorf("track %d gives %v, %v; want %s", number, melody, err, want)
		}
	}
}

func TestInstrumentsAreInTune(t *testing.T) {
	for _, in := range []*audio.Instrument{audio.Piano(), audio.Marimba(), audio.Bell(), audio.Harp()} {
		for _, key := range []int{45, 69, 96} {
			log, stereo := mix.NewLog(fmath.NewRand(1, 1), false), make([]float32, 48000)
			(*audio.Player)(log).Play(in.Note(key), audio.Options{})
			mix.NewMixer(log, mix.Settings{}).Read(stereo)
			strength := func(cents int) float64 {
				var re, im float64
				for i := 0; i < len(stereo); i += 2 {
					s, c := math.Sincos(fmath.Tau * 440 * math.Exp2(float64(100*(key-69)+cents)/1200) * float64(i/2) / 48000)
					re, im = re+c*float64(stereo[i]), im+s*float64(stereo[i])
				}
				return math.Hypot(re, im)
			}
			if exact := strength(0); exact <= strength(-5) || exact <= strength(5) {
				t.Errorf("%s is out of tune", in.Note(key).Name())
			}
		}
	}
}
