//go:build !release

package ebb

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/session"
)

const sampleRate = 48000

// event is one of a take's.
type event struct {
	Tick, Key int
	Type      string
}

// finished renders a file, and returns the sound that is in it, with the take's events.
func finished(t *testing.T, name string, seed uint64, options map[string]string) (stereo []float32, events []event) {
	t.Helper()
	dir := t.TempDir()
	source, err := capture.Open(Spec(), capture.Config{Options: options})
	testgame.Must(t, err)
	_, err = capture.Render(t.Context(), source.WithSeed(seed), capture.RenderOptions{Path: filepath.Join(dir, name), Scale: 1, FPS: 2})
	testgame.Must(t, err)
	sound, err := audio.Load(os.DirFS(dir), name)
	testgame.Must(t, err)
	stereo = make([]float32, 2*(*mix.Sound)(sound).Frames())
	mix.NewMixer(alone((*mix.Sound)(sound), 1, 0), mix.Settings{}).Read(stereo)
	text, err := os.ReadFile(filepath.Join(dir, strings.TrimSuffix(name, filepath.Ext(name))+".json"))
	testgame.Must(t, err)
	var take struct{ Events []event }
	testgame.Must(t, json.Unmarshal(text, &take))
	return stereo, take.Events
}

// strength returns how much of a pitch there is in some sound.
func strength(stereo []float32, hz float64) float64 {
	var re, im float64
	for i := 0; i < len(stereo); i += 2 {
		window := 1 - math.Cos(fmath.Tau*float64(i)/float64(len(stereo)))
		s, c := math.Sincos(fmath.Tau * hz * float64(i/2) / sampleRate)
		re, im = re+window*c*float64(stereo[i]), im+window*s*float64(stereo[i])
	}
	return math.Hypot(re, im)
}

func TestAMelodyComesOutInOrderAndInTune(t *testing.T) {
	testenv.Heavy(t)
	// A file of type 0, with a drum between each two notes.
	keys, track := []int{72, 79, 75, 82, 77, 86, 80}, ""
	for _, key := range keys {
		track += string([]byte{0, 0x90, byte(key), 90, 48, 0x80, byte(key), 0, 0, 0x99, 36, 90, 48, 0x89, 36, 0})
	}
	track += "\x00\xff\x2f\x00"
	path := filepath.Join(t.TempDir(), "tune.mid")
	testgame.Must(t, os.WriteFile(path, []byte("MThd\x00\x00\x00\x06\x00\x00\x00\x01\x00\x60MTrk\x00\x00\x00"+string([]byte{byte(len(track))})+track), 0o666))
	stereo, events := finished(t, "a.mp4", 3, map[string]string{"melody": path, "matchup": "sword,spear"})
	notes := slices.DeleteFunc(events, func(e event) bool { return e.Type != "note" })
	if len(notes) < 4*len(keys) {
		t.Fatalf("there are %d notes", len(notes))
	}
	for i, n := range notes {
		const window = sampleRate / 5
		heard := stereo[2*n.Tick*sampleRate/loop.TickRate:][:2*window]
		best, strongest := 0, 0.0
		for cents := -50; cents <= 50; cents += 5 {
			if s := strength(heard, 440*math.Exp2(float64(100*(n.Key-69)+cents)/1200)); s > strongest {
				best, strongest = cents, s
			}
		}
		if n.Key != keys[i%len(keys)] || best < -10 || best > 10 || strongest < 0.02*window {
			t.Errorf("note %d is key %d, %d cents off, at a level of %.3f; want key %d", i, n.Key, best, strongest/window, keys[i%len(keys)])
		}
	}
	with, without := outcomeOf(t, 3, map[string]string{"melody": path}), outcomeOf(t, 3, nil)
	if with.StateHash != without.StateHash {
		t.Error("a melody changes the fight")
	}
}

// lufs measures some sound.
func lufs(t *testing.T, stereo []float32) float64 {
	const unlimited = -60
	var clip mix.Clip
	for pair := range slices.Chunk(stereo, 2) {
		clip.Left, clip.Right = append(clip.Left, pair[0]), append(clip.Right, pair[1])
	}
	settings, err := mix.Normalize(t.Context(), alone(mix.Synth("all", 1, func(int) mix.Clip { return clip }), 1, 0), mix.Settings{}, len(clip.Left), unlimited)
	testgame.Must(t, err)
	return unlimited - 20*math.Log10(settings.Gain)
}

func TestARoyaleIsNeverQuietAndItsFinalIsLoud(t *testing.T) {
	testenv.Heavy(t)
	for seed := range uint64(3) {
		stereo, events := finished(t, "a.wav", seed+1, map[string]string{"cast": "countries"})
		knockouts := slices.DeleteFunc(events, func(e event) bool { return e.Type != "knockout" })
		end, whole := knockouts[len(knockouts)-1].Tick/loop.TickRate+1, lufs(t, stereo)
		var levels []float64
		for from := 0; from+3 <= end; from++ {
			levels = append(levels, lufs(t, stereo[2*from*sampleRate:][:2*3*sampleRate])-whole)
		}
		final := 2 * knockouts[len(knockouts)-2].Tick * sampleRate / loop.TickRate
		gain := lufs(t, stereo[final:2*end*sampleRate]) - lufs(t, stereo[:final])
		if slices.Min(levels) < -6 || gain < 1 {
			t.Errorf("seed %d: the final is %.1f LU louder than the rest, and each 3 s differs from the whole by %.1f", seed+1, gain, levels)
		}
	}
}

func TestEachRoundHasATuneUnlessTheChannelHasOne(t *testing.T) {
	tunes := func(seed uint64, keys string) (all []string) {
		path := filepath.Join(t.TempDir(), "m.toml")
		testgame.Must(t, os.WriteFile(path, []byte(keys+"\nformat = 'knockout'"+fighters(5, 0, "hp = 3")), 0o666))
		run := testgame.Start(t, testgame.Open(t, Spec(), session.Config{Seed: &seed, Options: map[string]string{"match": path}}), loop.Mode{})
		testgame.Must(t, run.Finish(t.Context(), loop.Patience))
		for i, cue := range run.Log().Records() {
			if cue.Music {
				all = append(all, fmt.Sprint(run.Log().Sound(i).Frames(), lufs(t, opening(run.Log().Sound(i)))))
			}
		}
		return all
	}
	if one, other := tunes(1, ""), tunes(2, ""); len(one) != 3 || len(slices.Compact(slices.Sorted(slices.Values(append(one, other...))))) != 6 {
		t.Errorf("two shows of three rounds have the tunes %v and %v", one, other)
	}
	if one, other := tunes(1, "tune = 9"), tunes(2, "tune = 9"); len(one) != 1 || !slices.Equal(one, other) {
		t.Errorf("with a tune of their own, they have %v and %v", one, other)
	}
}

func opening(s *mix.Sound) []float32 {
	stereo := make([]float32, 2*sampleRate)
	mix.NewMixer(alone(s, 1, 0), mix.Settings{}).Read(stereo)
	return stereo
}
