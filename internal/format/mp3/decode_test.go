package mp3

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"os/exec"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// bitWriter keeps one bit in each byte.
type bitWriter []byte

// put takes pairs: a length in bits, and a value.
func (w *bitWriter) put(fields ...int) {
	for ; len(fields) > 0; fields = fields[2:] {
		for i := fields[0] - 1; i >= 0; i-- {
			*w = append(*w, byte(fields[1]>>i&1))
		}
	}
}

// randomPacket writes what no encoder at hand does: intensity stereo, mixed windows, and every way to code scale factors.
func randomPacket(r *fmath.Rand, start []byte, shapes []int) []byte {
	h, mix := parseHeader(start), int(start[2]&1) // the header's private bit asks for mixed windows
	var side, body bitWriter
	openingBits, sizeBits, flagBits := 20, 4, 3
	if h.lowRate {
		openingBits, sizeBits, flagBits = 10, 9, 2
	}
	side.put(openingBits, 0)
	for _, shape := range shapes {
		cut := long
		if shape == shortShape {
			cut = [...]layout{short, mixed}[mix]
		}
		for ch := range 2 {
			from, sizes, pairs := len(body), r.Int(1<<sizeBits), 60+r.Int(60)-ch*55
			positions := h.intensity && ch == 1
			scheme, lengths := factorLengths(sizes, h.lowRate, positions)
			for part, count := range parts[scheme][cut] {
				values := 1 << lengths[part]
				if positions && h.lowRate { // to ffmpeg, it is 16 and up that are no positions, and not the last value
					values = min(max(values-1, 1), 16)
				}
				for range count {
					body.put(lengths[part], r.Int(values))
				}
			}
			for range pairs {
				pair := r.Int(4)
				word := pairWords[1][pair]
				body.put(bits.Len32(word)-1, int(word), bits.OnesCount(uint(pair)), r.Int(4))
			}
			side.put(12, len(body)-from, 9, pairs, 8, 185, sizeBits, sizes)
			if shape == plainShape {
				side.put(1, 0, 5, 1, 5, 1, 5, 1, 7, r.Int(64))
			} else {
				side.put(1, 1, 2, shape, 1, mix, 5, 1, 5, 1, 9, r.Int(512)&0o111)
			}
			side.put(flagBits, r.Int(8))
		}
	}
	packet := append(bytes.Clone(start), make([]byte, h.bytes-4)...)
	for i, bit := range append(side, body...) {
		packet[4+i/8] |= bit << (7 - i%8)
	}
	return packet
}

func randomFile(start string) (file []byte) {
	r, header := fmath.NewRand(1, 1), []byte(start)
	shapes := []int{plainShape, startShape, shortShape, shortShape, stopShape, plainShape}
	granules := parseHeader(header).frames / granuleFrames
	for i := 0; i < 10*len(shapes); i += granules {
		file = append(file, randomPacket(r, header, shapes[i%len(shapes):][:granules])...)
	}
	return file
}

func decode(t *testing.T, file []byte) []byte {
	t.Helper()
	f, err := Parse(file)
	if f == nil {
		t.Fatal("no packets:", err)
	}
	s, err := f.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return s.Data
}

var headers = map[string]string{
	"44.1 kHz, mid and side":     "\xff\xfb\xe0\x60",
	"48 kHz, intensity":          "\xff\xfb\xe4\x50",
	"32 kHz, both, mixed":        "\xff\xfb\xe9\x70",
	"22.05 kHz, plain, mixed":    "\xff\xf3\xe1\x00",
	"16 kHz, both":               "\xff\xf3\xe8\x70",
	"12 kHz, intensity, mixed":   "\xff\xe3\x85\x50",
	"8 kHz, intensity and plain": "\xff\xe3\x88\x50",
}

func TestRareCodingsAgreeWithFFmpeg(t *testing.T) {
	testenv.Heavy(t)
	sample := func(data []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(data))) }
	for name, start := range headers {
		file := randomFile(start)
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "ffmpeg"), strings.Fields("-v error -f mp3 -i - -f f32le -")...)
		cmd.Stdin = bytes.NewReader(file)
		want, err := cmd.Output()
		got := decode(t, file)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: got %d bytes, and ffmpeg %d: %v", name, len(got), len(want), err)
		}
		var signal, noise float64
		for i := 0; i < len(want); i += 4 {
			x, y := sample(want[i:]), sample(got[i:])
			signal, noise = signal+x*x, noise+(x-y)*(x-y)
		}
		if decibels := 10 * math.Log10(signal/noise); !(decibels > 80) {
			t.Errorf("%s: they agree to %.1f dB", name, decibels)
		}
	}
}

func TestStrayBytesAndTagsArePassedOver(t *testing.T) {
	file := randomFile(headers["16 kHz, both"])
	tag := "ID3\x03\x00\x00\x00\x00\x00\x04\xff\xfb\x90\x00"
	wrapped := tag + tag + strings.Repeat("\x00", 9000) + string(file[100:700]) + string(file) + "TAG" + strings.Repeat(" ", 125)
	if !bytes.Equal(decode(t, []byte(wrapped)), decode(t, file)) {
		t.Error("they changed the samples")
	}
}

func TestDamageIsAnError(t *testing.T) {
	file := randomFile(headers["8 kHz, intensity and plain"])
	copy(file[30*parseHeader(file).bytes+4:], "\x00\xff\xff\xff\xff")
	f, _ := Parse(file)
	if _, err := f.Decode(); fmt.Sprint(err) != "the MP3 file is damaged, 2 s from its start" {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, start := range headers {
		f.Add(randomFile(start)[:3*parseHeader([]byte(start)).bytes])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, _ := Parse(data); file != nil {
			if s, err := file.Decode(); err == nil && int64(s.Frames()) != file.Frames {
				t.Errorf("%d frames came of %d", s.Frames(), file.Frames)
			}
		}
	})
}
