package mix

import (
	"bytes"
	"encoding/binary"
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

func TestInstallingFFmpegChangesNoSample(t *testing.T) {
	testenv.Program(t, "ffmpeg")
	for _, name := range []string{"a.m4a", "bursts.mp3"} {
		t.Run(name, func(t *testing.T) {
			with := bothChannels(mustDecode(t, fixture(t, name)))
			if t.Setenv("PATH", t.TempDir()); !slices.Equal(with, bothChannels(mustDecode(t, fixture(t, name)))) {
				t.Error("the samples differ")
			}
		})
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
		{"-f mp4 -c:a libopus", false, 0},
		{"-f mp4 -c:a libmp3lame", false, 0},
		{"-f mp4 -c:a ac3", false, 256}, // ffmpeg 8 records a length that is short by its delay
		{"-f webm -c:a libvorbis", false, 300},
		{"-f matroska -c:a aac", false, 60},
		{"-f wav -c:a adpcm_ms", false, 60},
		{"-f mp2", false, 120},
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
		{44100, "-f mp3", 100},
		{32000, "-f mp3 -b:a 320k", 100},
		{22050, "-f mp3 -q:a 3", 100},
		{8000, "-f mp3 -ac 1", 100},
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
	if _, err := decode(silentMP3(27 * 60)); !strings.Contains(fmt.Sprint(err), "27:00 long, and the limit for a compressed one at 48000 Hz is 23:18") {
		t.Errorf("got %v", err)
	}
}

func TestASongTakesLittleMoreThanItsSamples(t *testing.T) {
	withAndWithoutFFmpeg(t, func(t *testing.T) {
		data := silentMP3(10)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := mustDecode(t, data)
		runtime.ReadMemStats(&after)
		if used := int(after.TotalAlloc - before.TotalAlloc); used > len(s.Data)*5/4 {
			t.Errorf("%d bytes of samples took %d", len(s.Data), used)
		}
	})
}

func mp4Box(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body)+8)), []byte(kind), body)
}

// Apple's encoder has a longer delay than ffmpeg's, and records it in a note, with no edit list.
func TestAnITunesNoteGivesTheGaps(t *testing.T) {
	const delay, frames = 2112, 46080
	plain := fixture(t, "a.m4a")
	whole := bothChannels(mustDecode(t, plain))
	note := fmt.Appendf(make([]byte, 8), " 00000000 %08X 00000340 %016X 00000000 00000000", delay, frames)
	data := bytes.Replace(bytes.Replace(plain, []byte("edts"), []byte("free"), 1), []byte("udta"), []byte("free"), 1)
	at := bytes.Index(data, []byte("moov")) - 4 // it comes last, so it can grow
	data = append(data[:at:at], mp4Box("moov", data[at+8:], mp4Box("udta", mp4Box("meta", make([]byte, 4),
		mp4Box("hdlr", make([]byte, 8), []byte("mdirappl"), make([]byte, 9)),
		mp4Box("ilst", mp4Box("----", mp4Box("mean", []byte("\x00\x00\x00\x00com.apple.iTunes")),
			mp4Box("name", []byte("\x00\x00\x00\x00iTunSMPB")), mp4Box("data", note))))))...)
	withAndWithoutFFmpeg(t, func(t *testing.T) {
		checkLoop(t, data, frames, 0)
		for i, x := range bothChannels(mustDecode(t, data))[:100] {
			near(t, "a sample at the start", float64(x), float64(whole[delay-1024+i]), 0.002)
		}
	})
}

func TestRefusalsNameTheFormatAndTheWayOut(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	const needsFFmpeg = ", and ffmpeg is not installed, or not on the PATH; install ffmpeg, or export it as WAV, FLAC or MP3"
	song := string(fixture(t, "a.m4a"))
	config := "\x05\x80\x80\x80\x05\x11\x88" // AAC-LC, 48 kHz, mono
	for file, want := range map[string]string{
		strings.Replace(song, config, config[:5]+"\x29\x88", 1):           "the sound is HE-AAC" + needsFFmpeg,
		"\xff\xf1\x58\x80\x01\x5f\xfc\xc3\xa0\x00":                        "the sound is HE-AAC" + needsFFmpeg, // which only its packets say
		strings.Replace(song, config, config[:5]+"\x11\xb0", 1):           "the sound is surround AAC" + needsFFmpeg,
		strings.NewReplacer("mp4a", "alac", "esds", "alac").Replace(song): "the sound is Apple Lossless" + needsFFmpeg,
		strings.Replace(song, "mp4a", "drms", 1):                          "the sound is copy-protected",
		strings.Replace(song, "soun", "vide", 1):                          "the file has no sound in it",
		strings.Replace(song, "moov", "free", 1):                          "the file has no index",
		"OggS\x00\x02" + strings.Repeat("\x00", 20) + "\x01\x03abc":       "the sound is Ogg" + needsFFmpeg,
		"MThd\x00\x00\x00\x06":                                            "the sound is MIDI, which cannot be read; export it as WAV",
		"\xff\xfb\x00\x44" + strings.Repeat("\x00", 500):                  "the MP3 file has a free-format bit rate",
		"<!doctype html>": "this is not a WAV, FLAC, MP3",
	} {
		if _, err := decode([]byte(file)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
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

func TestAVideosDefaultTrackIsTheOneHeard(t *testing.T) {
	for _, format := range []string{"mp4", "matroska"} {
		s, err := loadBytes(exported(t, 48000, 0.4, "-f lavfi -t 0.4 -i anullsrc -map 1 -map 0 -c:a aac -disposition:a:0 0 -disposition:a:1 default -f "+format))
		if err != nil {
			t.Fatal(err)
		}
		l := newLog()
		l.Play(s, Options{})
		level, _ := fit(channel(render(l, Settings{}, 12000), 1)[4000:], 1000)
		near(t, "the level of "+format, level, 0.5, 0.05)
	}
}

func TestASongThatIsCutShortOrStartedPastItsEndGetsANote(t *testing.T) {
	for _, format := range []string{"-f mp3 -write_xing 0", "-f adts"} {
		data := exported(t, 44100, 2, format)
		for _, c := range []struct {
			lost  int
			start float64
			want  string
		}{{0, 1, ""}, {1001, 1, "is cut short"}, {0, 5, "a start at 5 s is past its end"}} {
			s, err := loadBytes(data[:len(data)-c.lost])
			if err != nil {
				t.Fatal(err)
			}
			l := newLog()
			l.Music(s, MusicOptions{Start: c.start})
			if got := strings.Join(Settings{}.Notes(l), "|"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
				t.Errorf("%s, %+v: %q", format, c, got)
			}
		}
	}
}
