package mix

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/pcm"
	"github.com/retake-engine/retake/internal/format/wav"
)

// exported has ffmpeg write a 1 kHz sine at an amplitude of 0.5.
func exported(t *testing.T, rate int, seconds float64, options string) []byte {
	t.Helper()
	testenv.Heavy(t)
	name := filepath.Join(t.TempDir(), "out")
	args := strings.Fields(fmt.Sprintf("-v error -f lavfi -i aevalsrc=0.5*sin(2*PI*1000*t):s=%d:d=%v %s", rate, seconds, options))
	if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "ffmpeg"), append(args, name)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func loadBytes(data []byte) (*Sound, error) {
	return Load(fstest.MapFS{"sfx/Beep.WAV": {Data: data}}, "sfx/Beep.WAV")
}

func TestFilesHaveTheRightPitchLengthAndLevel(t *testing.T) {
	for _, c := range []struct {
		rate    int
		options string
		lossy   bool
	}{
		{8000, "-f wav -c:a pcm_u8", true}, {11025, "-f wav -c:a pcm_s16le", false},
		{44100, "-f wav -c:a pcm_s24le -af pan=stereo|c0=c0|c1=c0", false}, {96000, "-f wav -c:a pcm_s32le", false},
		{192000, "-f wav -c:a pcm_f32le", false}, {22050, "-f wav -c:a pcm_f64le -rf64 always", false},
		{48000, "-f wav -af pan=5.1|FL=c0|FR=c0|LFE=c0", false}, {44100, "-f wav -seekable 0", false},
		{24000, "-f flac", false}, {44100, "-f wav -c:a pcm_mulaw", true}, {44100, "-f mp3", true}, {44100, "-f ogg -c:a libvorbis", true},
	} {
		t.Run(fmt.Sprint(c.rate, c.options), func(t *testing.T) {
			data := exported(t, c.rate, 0.4, c.options)
			s, err := loadBytes(data)
			if err != nil {
				t.Fatal(err)
			}
			frames, _ := s.variant(0).shape()
			l := newLog()
			l.Play(s, Options{})
			level, rest := fit(channel(render(l, Settings{}, 18000), 1)[2000:], 1000)
			if c.lossy {
				near(t, "the length", float64(frames), 19200, 200)
				near(t, "the level", level, 0.5, 0.03)
				near(t, "the noise", rest, 0, 0.02)
			} else {
				near(t, "the length", float64(frames), 19200, 0)
				near(t, "the level", level, 0.5, 0.0005)
				near(t, "the noise", rest, 0, 0.0001)
			}
			if strings.Contains(c.options, "seekable") {
				return // A file of unknown length cannot be seen to be cut.
			}
			if _, err := loadBytes(data[:len(data)*2/3]); err == nil || !strings.HasPrefix(err.Error(), "sfx/Beep.WAV: the file is cut short") {
				t.Errorf("two thirds of the file gave %v", err)
			}
		})
	}
}

func TestTenMillisecondOgg(t *testing.T) {
	s, err := loadBytes(exported(t, 48000, 0.01, "-f ogg -c:a libvorbis"))
	if err != nil {
		t.Fatal(err)
	}
	l := newLog()
	l.Play(s, Options{})
	level, _ := fit(channel(render(l, Settings{}, 300), 0), 1000)
	near(t, "the level", level, 0.5, 0.05)
}

func TestConvertedLoopHasNoSeam(t *testing.T) {
	samples := &pcm.Samples{Rate: 44100, Channels: 1, Encoding: pcm.Int16}
	for i := range 441 {
		x := int16(16384 * math.Cos(2*math.Pi*10*float64(i)/441))
		samples.Data = append(samples.Data, byte(x), byte(x>>8))
	}
	l := newLog()
	l.Music(&Sound{sources: []source{&recording{samples}}}, MusicOptions{Volume: 1, Fade: 0})
	_, rest := fit(channel(render(l, Settings{}, 5000), 0)[100:], 1000)
	near(t, "the noise", rest, 0, 0.0002)
}

func steadyFile(t *testing.T, level float32) *fstest.MapFile {
	t.Helper()
	var file bytes.Buffer
	if err := wav.Write(&file, func(dst []float32) { copy(dst, slices.Repeat([]float32{level}, len(dst))) }, 100); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestReplacements(t *testing.T) {
	fsys := fstest.MapFS{
		"song.wav": steadyFile(t, 0.25), "sfx/Hit_1.WAV": steadyFile(t, 0.125), "sfx/hit_2.wav": steadyFile(t, 0.25),
		"sfx/hti.wav": steadyFile(t, 0.5), "sfx/README.txt": {}, "sfx/._hit.wav": {},
	}
	// heard returns the levels at which the ticks start.
	heard := func(l *Log, music, sounds string) []float32 {
		s, err := LoadReplacements(fsys, music, sounds)
		if err != nil {
			t.Fatal(err)
		}
		if unused := s.unused(l); sounds != "" && !slices.Equal(unused, []string{"sfx/hti.wav"}) {
			t.Errorf("unused: %v", unused)
		}
		out := render(l, s, 20*TickFrames)
		levels := wave(20, func(tick float64) float64 { return math.Round(1000*float64(out[2*TickFrames*int(tick)])) / 1000 })
		slices.Sort(levels)
		return slices.Compact(levels)
	}
	hits, music := newLog(), newLog()
	for tick := range 20 {
		hits.SetTick(tick)
		hits.Play(mono("hit", []float32{0.5}), Options{})
	}
	music.Music(steady("theme", 0.5), MusicOptions{Volume: 1, Fade: 0})
	for name, c := range map[string]struct{ got, want []float32 }{
		"own sounds":      {heard(hits, "", ""), []float32{0.5}},
		"two variants":    {heard(hits, "", "sfx/"), []float32{0.125, 0.25}},
		"other music":     {heard(music, "song.wav", ""), []float32{0.25}},
		"no music":        {heard(music, "None", ""), []float32{0}},
		"music in a game": {heard(newLog(), "song.wav", ""), []float32{0.16}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: heard %v, want %v", name, c.got, c.want)
		}
	}
}

func TestReplacementErrorsNameTheFile(t *testing.T) {
	fsys := fstest.MapFS{"notes/a.txt": {}, "sfx/hit.wav": {}, "cut.wav": {Data: steadyFile(t, 0).Data[:200]}}
	for want, args := range map[string][2]string{
		"gone.mp3: file does not exist":  {"gone.mp3", ""},
		"cut.wav: the file is cut short": {"cut.wav", ""},
		"sfx: this is a folder":          {"sfx", ""},
		"gone: cannot read this folder":  {"", "gone"},
		"notes: the folder has no sound": {"", "notes"},
		"sfx/hit.wav: the file is empty": {"", "sfx"},
	} {
		if _, err := LoadReplacements(fsys, args[0], args[1]); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
