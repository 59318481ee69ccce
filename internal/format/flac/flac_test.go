package flac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	peer "github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/pcm"
)

// encoded has another library write one 16-bit stereo block, and returns it with its plain samples.
func encoded(t testing.TB, layout frame.Channels, header frame.SubHeader) (file, want []byte) {
	t.Helper()
	const size = 32
	block := &frame.Frame{Header: frame.Header{HasFixedBlockSize: true, BlockSize: size, SampleRate: 44100, Channels: layout, BitsPerSample: 16}}
	for range 2 {
		block.Subframes = append(block.Subframes, &frame.Subframe{SubHeader: header, NSamples: size})
	}
	for i := range size {
		for ch, sub := range block.Subframes {
			x := int32(8 * (i*i*(7+ch)%101 - 50))
			if header.Pred == frame.PredConstant {
				x = int32(-40 * ch)
			}
			sub.Samples, want = append(sub.Samples, x), binary.LittleEndian.AppendUint16(want, uint16(x))
		}
	}
	var out bytes.Buffer
	e, err := peer.NewEncoder(&out, &meta.StreamInfo{BlockSizeMin: size, BlockSizeMax: size, SampleRate: 44100, NChannels: 2, BitsPerSample: 16, NSamples: size})
	if err != nil {
		t.Fatal(err)
	}
	e.EnablePredictionAnalysis(false)
	if err := errors.Join(e.WriteFrame(block), e.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), want
}

var (
	rice    = &frame.RiceSubframe{PartOrder: 1, Partitions: []frame.RicePartition{{Param: 3}, {Param: 15, EscapedBitsPerSample: 17}}}
	codings = []frame.SubHeader{
		{Pred: frame.PredConstant},
		{Pred: frame.PredVerbatim, Wasted: 2},
		{Pred: frame.PredFixed, Order: 4, RiceSubframe: rice},
		{Pred: frame.PredFIR, Order: 2, CoeffPrec: 8, CoeffShift: 5, Coeffs: []int32{50, -21}, RiceSubframe: rice},
	}
)

func TestEveryCodingAndLayout(t *testing.T) {
	for _, layout := range []frame.Channels{frame.ChannelsLR, frame.ChannelsLeftSide, frame.ChannelsSideRight, frame.ChannelsMidSide} {
		for _, coding := range codings {
			file, want := encoded(t, layout, coding)
			s, err := Decode(append([]byte("ID3\x04\x00\x00\x00\x00\x00\x02ab"), file...))
			if err != nil || !bytes.Equal(s.Data, want) || s.Rate != 44100 {
				t.Errorf("layout %d, coding %d: wrong samples, or %v", layout, coding.Pred, err)
			}
		}
	}
}

func TestCutAndDamagedFiles(t *testing.T) {
	file, _ := encoded(t, frame.ChannelsMidSide, codings[3])
	const metadataBytes = 8 + streamInfoBytes
	for n := 4; n < len(file); n++ {
		if _, err := Decode(file[:n]); !errors.Is(err, pcm.ErrCutShort) {
			t.Errorf("%d of %d bytes gave %v", n, len(file), err)
		}
		damaged := slices.Clone(file)
		damaged[n] ^= 4
		if _, err := Decode(damaged); err == nil && n >= metadataBytes {
			t.Errorf("a wrong bit in byte %d went unseen", n)
		}
	}
	file[22] = 0xff // the top of the length
	if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), "the limit is 3600 s") {
		t.Errorf("a claim of a day's sound gave %v", err)
	}
}

func TestFFmpegsFilesDecodeExactly(t *testing.T) {
	testenv.Heavy(t)
	ffmpeg := func(input []byte, args string) []byte {
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "ffmpeg"), strings.Fields(args)...)
		cmd.Stdin = bytes.NewReader(input)
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return out
	}
	for _, c := range []struct {
		rate         int
		options, raw string
	}{
		{44100, "-sample_fmt s16 -compression_level 12", "s16le"},
		{11025, "-sample_fmt s16 -compression_level 0 -ac 1 -frame_size 17", "s16le"},
		{176400, "-sample_fmt s32 -ac 6", "s24le"},
	} {
		file := ffmpeg(nil, fmt.Sprintf("-f lavfi -i aevalsrc=sin(t*t*9000)/2|sin(t*t*9000)/3+random(0)*t/9:s=%d:d=0.5 %s -f flac -", c.rate, c.options))
		s, err := Decode(file)
		if err != nil || s.Rate != c.rate || !bytes.Equal(s.Data, ffmpeg(file, "-i - -f "+c.raw+" -")) {
			t.Errorf("%v: wrong samples, or %v", c, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, coding := range codings {
		file, _ := encoded(f, frame.ChannelsMidSide, coding)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode(data); err == nil && len(s.Data) != s.Frames()*s.Channels*s.Encoding.Bytes {
			t.Errorf("%d bytes are not whole frames", len(s.Data))
		}
	})
}
