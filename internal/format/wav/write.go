package wav

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

const (
	writeRate       = 48000
	writeFrameBytes = 4
	headerBytes     = 44
	// maxWriteFrames is what the header's 32-bit size can count: about 6.2 hours.
	maxWriteFrames = (math.MaxUint32 - headerBytes) / writeFrameBytes
)

// Write streams a 16-bit 48 kHz stereo file of the given number of frames.
// Each call to read fills dst with the next interleaved samples. They are rounded
// without dither, so a slice of a run equals that part of the whole.
func Write(w io.Writer, read func(dst []float32), frames int) error {
	if frames < 0 || frames > maxWriteFrames {
		return fmt.Errorf("a WAV file holds up to 6 hours, not %d s", frames/writeRate)
	}
	const chunkFrames = 8000
	le := binary.LittleEndian
	size := uint32(frames) * writeFrameBytes
	out := make([]byte, 0, chunkFrames*writeFrameBytes)
	out = le.AppendUint32(append(out, "RIFF"...), size+headerBytes-8)
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, tagPCM), 2)
	out = le.AppendUint32(le.AppendUint32(out, writeRate), writeRate*writeFrameBytes)
	out = le.AppendUint16(le.AppendUint16(out, writeFrameBytes), 16)
	out = le.AppendUint32(append(out, "data"...), size)
	if _, err := w.Write(out); err != nil {
		return err
	}
	buffer := make([]float32, 2*chunkFrames)
	for ; frames > 0; frames -= chunkFrames {
		samples := buffer[:2*min(frames, chunkFrames)]
		read(samples)
		out = out[:2*len(samples)]
		for i, x := range samples {
			le.PutUint16(out[2*i:], uint16(quantize(x)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}

// quantize rounds to 16 bits, halves upward, and clips.
func quantize(x float32) int16 {
	const full = 1 << 15
	switch biased := float64(float64(x)*full) + (full + 0.5); {
	case biased >= 0 && biased < 2*full:
		return int16(int32(biased) - full)
	case x > 0:
		return math.MaxInt16
	case x < 0:
		return math.MinInt16
	}
	return 0
}
