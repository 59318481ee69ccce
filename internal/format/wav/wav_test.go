package wav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/pcm"
)

func u16(v int) string    { return string(binary.LittleEndian.AppendUint16(nil, uint16(v))) }
func u32(v uint32) string { return string(binary.LittleEndian.AppendUint32(nil, v)) }

func chunk(id, body string) string { return id + u32(uint32(len(body))) + body }

func fields(tag, channels int, rate uint32, width, depth int) string {
	return u16(tag) + u16(channels) + u32(rate) + u32(0) + u16(channels*width) + u16(depth)
}

func format(tag, channels, width, depth int) string {
	return chunk("fmt ", fields(tag, channels, 8000, width, depth))
}

func extensible(tag, channels, width int, speakers uint32) string {
	return chunk("fmt ", fields(tagExtensible, channels, 8000, width, 8*width)+u16(22)+u16(8*width)+u32(speakers)+u16(tag)+strings.Repeat("\x00", 14))
}

func file(chunks string) []byte { return []byte("RIFF" + u32(0) + "WAVE" + chunks) }

func decoded(t *testing.T, data []byte) (left, right []float32) {
	t.Helper()
	s, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	left, right = make([]float32, s.Frames()), make([]float32, s.Frames())
	s.Stereo(left, right, 0)
	return left, right
}

const halves = "\x00\x40\x00\xc0" // 0.5 and -0.5 in 16 bits

var (
	plain = format(tagPCM, 1, 2, 16)
	// Each of these holds 0.5 and -0.5 on the left.
	equivalents = map[string]string{
		"8-bit":            format(tagPCM, 1, 1, 8) + chunk("data", "\xc0\x40"),
		"16-bit":           plain + chunk("data", halves),
		"12-bit":           format(tagPCM, 1, 2, 12) + chunk("data", halves),
		"24-bit":           format(tagPCM, 1, 3, 24) + chunk("data", "\x00\x00\x40\x00\x00\xc0"),
		"24 in 32":         format(tagPCM, 1, 4, 24) + chunk("data", u32(0x40000000)+u32(0xc0000000)),
		"32-bit":           format(tagPCM, 1, 4, 32) + chunk("data", u32(0x40000000)+u32(0xc0000000)),
		"float":            format(tagFloat, 1, 4, 32) + chunk("data", u32(0x3f000000)+u32(0xbf000000)),
		"double":           format(tagFloat, 1, 8, 64) + chunk("data", u32(0)+u32(0x3fe00000)+u32(0)+u32(0xbfe00000)),
		"extensible float": extensible(tagFloat, 1, 4, 4) + chunk("data", u32(0x3f000000)+u32(0xbf000000)),
		"2.1":              extensible(tagPCM, 3, 1, 0xb) + chunk("data", "\xc0\x00\xff\x40\x00\xff"),
		"no frame size":    format(tagPCM, 1, 0, 16) + chunk("data", halves),
		"padded chunk":     chunk("LIST", "odd") + "\x00" + plain + chunk("data", halves),
		"padded by space":  chunk("LIST", "odd") + " " + plain + chunk("data", halves),
		"unpadded chunk":   chunk("LIST", "odd") + plain + chunk("data", halves),
		"format last":      chunk("data", halves) + plain,
		"chunk after":      plain + chunk("data", halves) + chunk("id3 ", "tags"),
		"rubbish after":    plain + chunk("data", halves) + "LIST\xff",
		"pipe, ffmpeg":     plain + "data" + u32(0xffffffff) + halves + "\x01",
		"pipe, sox":        plain + "data" + u32(0x7ffff000) + halves,
		"pipe, zero":       plain + "data" + u32(0) + halves,
	}
)

func TestEveryLayoutGivesTheSameSamples(t *testing.T) {
	for name, chunks := range equivalents {
		t.Run(name, func(t *testing.T) {
			if left, _ := decoded(t, file(chunks)); !slices.Equal(left, []float32{0.5, -0.5}) {
				t.Errorf("got %v", left)
			}
		})
	}
}

func TestFiveOneFoldsDown(t *testing.T) {
	const side = math.Sqrt2 / 4
	frames := bytes.Repeat([]byte{0x80}, 36)
	for speaker := range 6 {
		frames[7*speaker] = 0xc0
	}
	left, right := decoded(t, file(format(tagPCM, 6, 1, 8)+chunk("data", string(frames))))
	if !slices.Equal(left, []float32{0.5, 0, side, 0, side, 0}) || !slices.Equal(right, []float32{0, 0.5, side, 0, 0, side}) {
		t.Errorf("got %v and %v", left, right)
	}
}

func TestBadFiles(t *testing.T) {
	data := chunk("data", halves)
	for want, chunks := range map[string]string{
		"0 channels":   format(tagPCM, 0, 2, 16) + data,
		"99 channels":  format(tagPCM, 99, 2, 16) + data,
		"rate is 5 Hz": chunk("fmt ", fields(tagPCM, 1, 5, 2, 16)) + data,
		"have 16 bits": format(tagFloat, 1, 2, 16) + data,
		"compressed":   format(2, 1, 2, 4) + data,
		"no fmt chunk": data,
		"too short":    chunk("fmt ", "\x01\x00") + data,
		"3601 s long":  chunk("fmt ", fields(tagPCM, 1, 1000, 1, 8)) + chunk("data", strings.Repeat("\x80", 3601000)),
	} {
		if _, err := Decode(file(chunks)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	whole := file(plain + data)
	for n := 4; n < len(whole); n++ {
		if _, err := Decode(whole[:n]); !errors.Is(err, pcm.ErrCutShort) {
			t.Errorf("%d of %d bytes gave %v", n, len(whole), err)
		}
	}
}

func TestOtherPeoplesFilesMatchFFmpeg(t *testing.T) {
	testenv.Heavy(t)
	names, err := filepath.Glob(filepath.Join(testenv.Samples(t, "wav"), "*.wav"))
	if err != nil || len(names) == 0 {
		t.Fatal("no files", err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		left, _ := decoded(t, data)
		// ffmpeg takes this layout for a kind of float.
		want := []float32{-96.0 / (1 << 23), 8388607.0 / (1 << 23)}
		if !strings.Contains(name, "24bit-4byte") {
			raw, err := exec.CommandContext(t.Context(), testenv.Program(t, "ffmpeg"), "-i", name, "-af", "pan=mono|c0=c0", "-f", "f32le", "-").Output()
			if err != nil {
				t.Fatal(name, err)
			}
			want = make([]float32, len(raw)/4)
			for i := range want {
				want[i] = max(-16, min(16, math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))))
			}
		}
		if !slices.Equal(left, want) {
			t.Errorf("%s: our %d samples differ from the %d expected", filepath.Base(name), len(left), len(want))
		}
	}
}

func TestWriteRoundsAndClips(t *testing.T) {
	const step, frames = 1.0 / (1 << 15), 10001
	in := []float32{0, 0.4 * step, 0.6 * step, -0.6 * step, 1, -1, 9, float32(math.Inf(-1)), float32(math.NaN()), 0.25}
	want := []float32{0, 0, step, -step, 1 - step, -1, 1 - step, -1, 0, 0.25}
	var out bytes.Buffer
	n := 0
	err := Write(&out, func(dst []float32) {
		for i := range dst {
			dst[i] = in[n%len(in)]
			n++
		}
	}, frames)
	if err != nil || n != 2*frames || out.Len() != 44+4*frames || out.String()[4:8] != u32(uint32(out.Len()-8)) {
		t.Fatalf("%d samples made %d bytes: %v", n, out.Len(), err)
	}
	left, right := decoded(t, out.Bytes())
	for i := range frames {
		if left[i] != want[2*i%len(want)] || right[i] != want[(2*i+1)%len(want)] {
			t.Fatalf("frame %d is %v, %v", i, left[i], right[i])
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, chunks := range equivalents {
		f.Add(file(chunks))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Decode(data); err != nil {
			return
		}
		left, right := decoded(t, data)
		for _, x := range append(left, right...) {
			if !(x > -200 && x < 200) {
				t.Fatalf("a sample is %v", x)
			}
		}
	})
}
