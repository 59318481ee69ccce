package mix

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/pcm"
)

// withAndWithoutFFmpeg runs a test on both ways of decoding.
func withAndWithoutFFmpeg(t *testing.T, test func(t *testing.T)) {
	t.Run("ffmpeg", func(t *testing.T) {
		testenv.Heavy(t)
		testenv.Program(t, "ffmpeg")
		test(t)
	})
	t.Run("built in", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		test(t)
	})
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustDecode(t *testing.T, data []byte) *pcm.Samples {
	t.Helper()
	s, err := decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func bothChannels(s *pcm.Samples) []float32 {
	all := make([]float32, 2*s.Frames())
	s.Stereo(all[:s.Frames()], all[s.Frames():], 0)
	return all
}

// checkLoop wants a tone of so many frames, give or take, that is nowhere quiet for half a millisecond.
func checkLoop(t *testing.T, data []byte, frames, slack float64) {
	t.Helper()
	s := mustDecode(t, data)
	near(t, "the length", float64(s.Frames()), frames, slack)
	left := bothChannels(s)[:s.Frames()]
	floor, quiet := slices.Max(left)/20, 0
	for at, x := range slices.Concat(left, left) {
		if quiet++; max(x, -x) > floor {
			quiet = 0
		}
		if quiet > s.Rate/2000 {
			t.Fatalf("there is a gap at frame %d of %d", at, len(left))
		}
	}
}

func TestM4ALoopsWithoutAGap(t *testing.T) {
	withAndWithoutFFmpeg(t, func(t *testing.T) {
		for _, name := range []string{"a.m4a", "dash.m4a"} {
			data := fixture(t, name)
			checkLoop(t, data, 48000, 0)
			if _, err := decode(data[:len(data)/2]); !strings.Contains(fmt.Sprint(err), "cut short") {
				t.Errorf("half of %s gave %v", name, err)
			}
		}
	})
}

func TestEveryFormatLoopsWithoutAGap(t *testing.T) {
	for _, c := range []struct {
		options string
		builtIn bool
		slack   float64 // frames, where the file does not record its length
	}{
		{"-f mp3", true, 0},
		{"-f mp3 -ac 2 -q:a 4", true, 0},
		{"-f mp3 -write_xing 0", true, 60},
		{"-f mp4", true, 0},
		{"-f mp4 -use_editlist 0", true, 0},
		{"-f adts", true, 60},
		{"-f ogg -c:a libvorbis", false, 0},
		{"-f ogg -c:a libopus", false, 0},
		{"-f webm -c:a libopus", false, 0},
		{"-f ipod -c:a alac", false, 0},
	} {
		t.Run(c.options, func(t *testing.T) {
			data := exported(t, 48000, 0.4, c.options)
			checkLoop(t, data, 19200, c.slack)
			if c.builtIn {
				t.Setenv("PATH", t.TempDir())
				checkLoop(t, data, 19200, c.slack)
			}
		})
	}
}

func TestBuiltInDecodersAgreeWithFFmpeg(t *testing.T) {
	// Bursts of noise that is partly shared call for short windows, noise shaping and both kinds of joint stereo.
	const bursts = "-af aeval=val(0)/4+(random(0)-0.5)*exp(-40*mod(t\\,0.13))|val(0)/5+(random(0)+random(1)/9-0.55)*exp(-40*mod(t\\,0.13)):c=stereo,aformat=channel_layouts=stereo "
	for _, c := range []struct {
		rate     int
		options  string
		decibels float64
	}{
		{44100, "-f mp4 -aac_pns 0 -b:a 64k", 100},
		{48000, "-f mp4 -aac_pns 0 -b:a 320k", 100},
		{22050, "-f adts -aac_pns 0 -ac 1", 100},
		{8000, "-f mp4 -aac_pns 0", 100},
		{96000, "-f mp4 -aac_pns 0", 100},
		{44100, "-f mp4 -b:a 48k", 6}, // each decoder makes up its own noise
		{44100, "-f mp3", 60},
		{32000, "-f mp3 -b:a 320k", 60},
	} {
		t.Run(fmt.Sprint(c.rate, c.options), func(t *testing.T) {
			data := exported(t, c.rate, 0.5, bursts+c.options)
			want := bothChannels(mustDecode(t, data))
			t.Setenv("PATH", t.TempDir())
			got := bothChannels(mustDecode(t, data))
			if len(got) != len(want) {
				t.Fatalf("got %d samples, want %d", len(got), len(want))
			}
			var signal, ours, noise float64
			for i, x := range want {
				signal, ours, noise = signal+float64(x*x), ours+float64(got[i]*got[i]), noise+float64((x-got[i])*(x-got[i]))
			}
			near(t, "the energy", ours/signal, 1, 0.02)
			if decibels := 10 * math.Log10(signal/noise); !(decibels >= c.decibels) {
				t.Errorf("they agree to %.1f dB, want %v", decibels, c.decibels)
			}
		})
	}
}

// silentMP3 is 48 kHz stereo at 32 kbit/s.
func silentMP3(seconds int) []byte {
	return bytes.Repeat(append([]byte{0xff, 0xfb, 0x14, 0}, make([]byte, 92)...), seconds*48000/1152)
}

func TestALongSongIsRefusedBeforeItIsDecoded(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := decode(silentMP3(27 * 60)); !strings.Contains(fmt.Sprint(err), "27 minutes long") {
		t.Errorf("got %v", err)
	}
}

func TestASongTakesLittleMoreThanItsSamples(t *testing.T) {
	testenv.Heavy(t)
	testenv.Program(t, "ffmpeg")
	data := silentMP3(30)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s := mustDecode(t, data)
	runtime.ReadMemStats(&after)
	if used := int(after.TotalAlloc - before.TotalAlloc); used > len(s.Data)*3/2 {
		t.Errorf("%d bytes of samples took %d", len(s.Data), used)
	}
}

func FuzzCompressed(f *testing.F) {
	f.Add([]byte("OggS\x00\x02" + strings.Repeat("\x00", 20) + "\x01\x03abc"))
	f.Add(silentMP3(1)[:500])
	f.Add(fixture(f, "a.m4a"))
	f.Add(fixture(f, "dash.m4a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := inspect(data)
		if err != nil || c.decode == nil || c.frames > 1<<20 {
			return
		}
		if s, err := c.decode(); err == nil {
			if s.Trim(c.span); int64(s.Frames()) > c.frames {
				t.Errorf("%d frames came of %d", s.Frames(), c.frames)
			}
		}
	})
}
