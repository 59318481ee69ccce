// Package pcm holds uncompressed samples as sound files store them, and the
// limits that those files share. It imports only the standard library.
package pcm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// The limits on a sound file.
const (
	MaxBytes    = 1 << 30 // of the file, and of its samples once decoded
	MaxSeconds  = 3600
	MinRate     = 1000
	MaxRate     = 384000
	MaxChannels = 8

	maxFloat = 16 // a float sample is clipped 24 dB above full scale
)

// ErrCutShort says that a file has lost its end.
var ErrCutShort = errors.New("the file is cut short; copy or export it again")

// ErrNoSound says that a file is whole, and has nothing to hear.
var ErrNoSound = errors.New("the file has no sound in it")

// Encoding is the layout of one little-endian sample.
type Encoding struct {
	Bytes  int
	decode func(b []byte) float32
}

// The encodings.
var (
	Uint8   = Encoding{1, func(b []byte) float32 { return float32(int(b[0])-128) / (1 << 7) }}
	Int16   = Encoding{2, func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15) }}
	Int24   = Encoding{3, int24}
	Low24   = Encoding{4, int24} // 24 bits at the bottom of 32, as ALSA records them
	Int32   = Encoding{4, func(b []byte) float32 { return float32(int32(binary.LittleEndian.Uint32(b))) / (1 << 31) }}
	Float32 = Encoding{4, func(b []byte) float32 { return clip(float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))) }}
	Float64 = Encoding{8, func(b []byte) float32 { return clip(math.Float64frombits(binary.LittleEndian.Uint64(b))) }}
)

func int24(b []byte) float32 {
	return float32(int32(int8(b[2]))<<16|int32(b[1])<<8|int32(b[0])) / (1 << 23)
}

func clip(x float64) float32 {
	if math.IsNaN(x) {
		return 0
	}
	return float32(max(-maxFloat, min(x, maxFloat)))
}

// Samples is interleaved sound.
type Samples struct {
	Rate, Channels int
	Speakers       uint32 // a WAV channel mask; zero means the usual ones
	Encoding       Encoding
	Data           []byte
	// CutShort says that the file ends in the middle of a packet, and gives no length to tell how much is lost.
	CutShort bool
}

// Check returns an error if the format, with that many frames, is past a limit.
func (s *Samples) Check(frames int64) error {
	switch {
	case s.Channels < 1 || s.Channels > MaxChannels:
		return fmt.Errorf("it has %d channels; use 1 to %d", s.Channels, MaxChannels)
	case s.Rate < MinRate || s.Rate > MaxRate:
		return fmt.Errorf("its sample rate is %d Hz; use %d to %d Hz", s.Rate, MinRate, MaxRate)
	case frames > MaxSeconds*int64(s.Rate):
		return fmt.Errorf("it is %d s long; the limit is %d s", frames/int64(s.Rate), MaxSeconds)
	case frames*int64(s.Channels*s.Encoding.Bytes) > MaxBytes:
		return fmt.Errorf("its samples take more than the limit of %d MB", MaxBytes>>20)
	}
	return nil
}

// Frames returns the length, in samples of one channel.
func (s *Samples) Frames() int { return len(s.Data) / (s.Channels * s.Encoding.Bytes) }

// Stereo decodes len(left) frames that start at from. Mono fills only left. More
// than two channels are folded down as in ITU-R BS.775, without the bass channel.
func (s *Samples) Stereo(left, right []float32, from int) {
	size, decode := s.Encoding.Bytes, s.Encoding.decode
	stride := size * s.Channels
	data := s.Data[from*stride:]
	if s.Channels <= 2 {
		for ch, out := range [][]float32{left, right}[:s.Channels] {
			for i := range out {
				out[i] = decode(data[i*stride+ch*size:])
			}
		}
		return
	}
	clear(left)
	clear(right)
	speakers := s.Speakers
	if bits.OnesCount32(speakers) < s.Channels {
		speakers = usualSpeakers[s.Channels]
	}
	for ch := range s.Channels {
		gain := fold[min(bits.TrailingZeros32(speakers), len(fold)-1)]
		speakers &= speakers - 1
		for i := range left {
			x := decode(data[i*stride+ch*size:])
			left[i] += float32(x * gain.left)
			right[i] += float32(x * gain.right)
		}
	}
}

var usualSpeakers = [MaxChannels + 1]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

const halfPower = math.Sqrt2 / 2

// fold gives each speaker of the channel mask its place in stereo.
var fold = [...]struct{ left, right float32 }{
	{1, 0}, {0, 1}, {halfPower, halfPower}, {0, 0}, // front left, right and centre; bass
	{halfPower, 0}, {0, halfPower}, // back
	{1, 0}, {0, 1}, {0.5, 0.5}, // left and right of centre; back centre
	{halfPower, 0}, {0, halfPower}, // sides
	{0.5, 0.5}, // anything overhead
}

// SkipID3 returns what follows the ID3v2 tags that may start an MP3, AAC or FLAC file.
func SkipID3(data []byte) []byte {
	const headerBytes = 10
	for len(data) >= headerBytes && string(data[:3]) == "ID3" {
		size := 0
		for _, b := range data[6:headerBytes] {
			size = size<<7 | int(b&0x7f)
		}
		data = data[min(len(data), headerBytes+size):]
	}
	return data
}
