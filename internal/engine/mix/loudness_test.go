package mix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/wav"
)

func normalize(t *testing.T, l *Log, s Settings, frames int, lufs float64) Settings {
	t.Helper()
	s, err := Normalize(t.Context(), l, s, frames, lufs)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// EBU Tech 3341: a 1 kHz sine in both channels at -23 dB reads -23 LUFS, and quiet stretches do not count.
func TestLoudnessOfKnownTones(t *testing.T) {
	level := math.Pow(10, -23.0/20)
	for _, c := range []struct{ toneSeconds, runSeconds, within float64 }{{2, 2, 0.1}, {0.1, 0.1, 0.1}, {6, 12, 0.2}} {
		l := newLog()
		l.Play(tone(1000, level, c.toneSeconds), Options{})
		l.Play(tone(500, level/30, 1), Options{Loop: true})
		s := normalize(t, l, Settings{}, int(c.runSeconds*SampleRate), -17)
		near(t, fmt.Sprint("the gain for ", c), decibels(s.Gain), 6, c.within)
	}
}

func TestSilenceStaysSilent(t *testing.T) {
	faint := newLog()
	faint.Play(tone(1000, 1e-5, 1), Options{})
	for _, l := range []*Log{newLog(), faint} {
		for _, frames := range []int{0, 1, SampleRate} {
			if s := normalize(t, l, Settings{}, frames, -14); s.Gain != 1 || peak(render(l, s, SampleRate)) > 1e-5 {
				t.Errorf("%d frames get a gain of %v", frames, s.Gain)
			}
		}
	}
}

func TestNormalizeSaysWhatItReached(t *testing.T) {
	l := newLog()
	l.Play(mono("click", []float32{0.5}), Options{})
	if s := normalize(t, l, Settings{}, SampleRate, -14); s.Loudness > -30 || peak(render(l, s, 100)) > codecCeiling+1e-6 {
		t.Errorf("one click reached %v LUFS with a peak of %v", s.Loudness, peak(render(l, s, 100)))
	}
}

func TestNormalizeRefusesNonsenseAndCanBeCancelled(t *testing.T) {
	for _, lufs := range []float64{14, 0, -100, math.NaN()} {
		if _, err := Normalize(t.Context(), newLog(), Settings{}, 100, lufs); err == nil {
			t.Errorf("%v LUFS was accepted", lufs)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Normalize(ctx, newLog(), Settings{}, 100, -14); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestKeptTicksEqualFreshOnes(t *testing.T) {
	l := busyLog(300, nil)
	for _, ticks := range []int{0, 1, 70, 91, 210} {
		s := normalize(t, l, Settings{}, ticks*TickFrames, -8)
		fresh := s
		fresh.kept = kept{}
		if !slices.Equal(render(l, s, 300*TickFrames), render(l, fresh, 300*TickFrames)) {
			t.Errorf("the samples differ when %d ticks are kept", ticks)
		}
	}
}

func TestFFmpegAgreesOnLoudnessAndTruePeak(t *testing.T) {
	testenv.Heavy(t)
	ffmpeg := testenv.Program(t, "ffmpeg")
	const ticks = 8 * ticksPerSecond
	l := busyLog(ticks, nil)
	summary := regexp.MustCompile(`(?s)Summary.* I: +(\S+) LUFS.*Peak: +(\S+)`)
	for _, c := range []struct {
		lufs    float64
		noMusic bool
	}{{-23, false}, {-14, false}, {-10, false}, {-14, true}} {
		s := normalize(t, l, Settings{replace: replacements{noMusic: c.noMusic}}, ticks*TickFrames, c.lufs)
		var file bytes.Buffer
		if err := wav.Write(&file, NewMixer(l, s).Read, ticks*TickFrames); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), ffmpeg, "-i", "pipe:0", "-af", "ebur128=peak=true", "-f", "null", "-")
		cmd.Stdin = &file
		out, err := cmd.CombinedOutput()
		match := summary.FindSubmatch(out)
		if err != nil || match == nil {
			t.Fatalf("%v: %s", err, out)
		}
		lufs, _ := strconv.ParseFloat(string(match[1]), 64)
		near(t, fmt.Sprint("the loudness for ", c), lufs, c.lufs, 0.25)
		if truePeak, err := strconv.ParseFloat(string(match[2]), 64); err != nil || truePeak > -1 {
			t.Errorf("%v: the true peak is %s dB", c, match[2])
		}
	}
}

func TestALoudSongIsTurnedDownToTheMusicItReplaces(t *testing.T) {
	l := newLog()
	l.Music(tone(500, 0.05, 1), MusicOptions{Volume: 1, Fade: 0})
	l.Play(tone(2000, 0.2, 2), Options{})
	for song, want := range map[float64]float64{0.9: 0.25, 0.01: 0.05} {
		s := normalize(t, l, Settings{replace: replacements{music: tone(500, song, 1)}}, 2*SampleRate, -20)
		left := channel(render(l, s, SampleRate), 0)[SampleRate/2:]
		music, _ := fit(left, 500)
		effect, _ := fit(left, 2000)
		near(t, "the song's level against the effect's", music/effect, want, 0.005)
	}
}
