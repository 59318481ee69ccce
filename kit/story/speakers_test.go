package story

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestEffectsAndMusic(t *testing.T) {
	for script, want := range map[string]string{
		"load-sound 4 2": "",
		"load-sound 4 2 | sleep 100 | play-sound 2 | play-sound 3":                "hello 12",
		"load-sound 4 2 | loop-sound 2 | sleep 500 | stop-sound 2 | play-sound 2": "hello 0 loop to 60",
		"load-sound 4 2 | play-sound-later 2 1 250 | sleep 500 | load-sound 3 2":  "hello 30 loop to 60",
		"play-voice 4 | stop-voice":                                               "hello 0 to 0",
		"play-bgm 3 | sleep 500 | play-bgm 3 | sleep 500 | stop-bgm":              "tune 0 loop to 120",
		"play-bgm 3 | sleep 500 | restart-bgm 3":                                  "tune 0 loop to 60; tune 60 loop",
		"play-bgm 3 | sleep 500 | play-bgm 0":                                     "tune 0 loop to 60; tune 60 loop",
		"play-bgm 3 | fade-bgm 0 1000 | sleep 1500 | play-bgm 0":                  "tune 0 loop to 120",
		"play-bgm 3 | fade-bgm 0 1000 | sleep 500 | play-bgm 3":                   "tune 0 loop to 60; tune 60 loop",
		"play-bgm 1": "hello 0 loop", // the map has a track of that number as well as a picture
	} {
		files := withFiles(script)
		files["resources.json"].Data = []byte(`{"1": "red.agf", "BGM 0x1": "hello.wav", "3": "tune.wav", "4": "hello.wav"}`)
		var got []string
		for _, cue := range play(files, "a.asm").at(300).Log().Records() {
			text := fmt.Sprint(cue.Name, " ", cue.Tick)
			if cue.Loop {
				text += " loop"
			}
			if last := len(cue.Changes) - 1; last >= 0 && cue.Changes[last].Stop {
				text += fmt.Sprint(" to ", cue.Changes[last].Tick)
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestMusicFadesEvenlyInAmplitude(t *testing.T) {
	changes := play(withFiles("play-bgm 3 | fade-bgm 2000 1000"), "a.asm").at(300).Log().Records()[0].Changes
	if len(changes) != 120 {
		t.Fatalf("%d changes", len(changes))
	}
	for _, c := range changes {
		if got, want := *c.Volume**c.Volume, 1-0.8*float64(c.Tick)/120; math.Abs(got-want) > 1e-3 {
			t.Fatalf("tick %d: the amplitude is %v, want %v", c.Tick, got, want)
		}
	}
}
