// Package wav reads WAV files as people have them, and writes the engine's mix.
// It imports package pcm.
package wav

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/format/pcm"
)

const (
	tagPCM        = 1
	tagFloat      = 3
	tagExtensible = 0xfffe

	riffBytes  = 12
	chunkBytes = 8 // an id and a size

	// A writer that cannot seek back leaves a size of zero, or one at least this large.
	unknownSize = 0x7fff0000
)

// ErrCompressed says that a WAV file holds something other than plain samples, such as ADPCM.
var ErrCompressed = errors.New("the WAV file is compressed; export it as PCM")

// Is reports whether data starts as a WAV file does.
func Is(data []byte) bool {
	if len(data) < 4 || (string(data[:4]) != "RIFF" && string(data[:4]) != "RF64") {
		return false
	}
	return len(data) < riffBytes || string(data[8:riffBytes]) == "WAVE"
}

// Decode parses a WAV file. The samples share data's memory.
func Decode(data []byte) (*pcm.Samples, error) {
	if !Is(data) {
		return nil, errors.New("this is not a WAV file")
	}
	format, body, err := findChunks(data)
	if err != nil {
		return nil, err
	}
	s, err := parseFormat(format, body)
	if err != nil {
		return nil, err
	}
	s.Data = body
	if err := s.Check(int64(s.Frames())); err != nil {
		return nil, err
	}
	return s, nil
}

// CompressedSpan says what may be padding in a compressed file: the end of its last block.
func CompressedSpan(data []byte) pcm.Span {
	const tagADPCM, tagIMA, tagGSM, blockFramesAt = 2, 0x11, 0x31, 18
	if format, _, _ := findChunks(data); len(format) >= blockFramesAt+2 {
		if tag := binary.LittleEndian.Uint16(format); tag == tagADPCM || tag == tagIMA || tag == tagGSM {
			return pcm.Span{Padding: int64(binary.LittleEndian.Uint16(format[blockFramesAt:]))}
		}
	}
	return pcm.Span{}
}

// findChunks returns the bodies of the fmt and data chunks. It does not trust
// the size of the whole file, which many programs get wrong.
func findChunks(data []byte) (format, samples []byte, err error) {
	le := binary.LittleEndian
	var size64 uint64 // an RF64 file keeps the size of its samples in a chunk of its own
	for rest := data[min(len(data), riffBytes):]; format == nil || samples == nil; {
		if len(rest) < chunkBytes {
			if samples != nil {
				return nil, nil, errors.New("the WAV file has no fmt chunk; export it again")
			}
			return nil, nil, pcm.ErrCutShort
		}
		id, size := string(rest[:4]), uint64(le.Uint32(rest[4:]))
		rest = rest[chunkBytes:]
		if id == "data" && size64 != 0 {
			size = size64
		} else if id == "data" && (size >= unknownSize || size == 0 && !startsChunk(rest)) {
			size = uint64(len(rest))
		}
		if size > uint64(len(rest)) {
			return nil, nil, pcm.ErrCutShort
		}
		switch body := rest[:size]; {
		case id == "fmt ":
			format = body
		case id == "data":
			samples = body
		case id == "ds64" && size >= 16:
			size64 = le.Uint64(body[8:])
		}
		// An odd chunk should be followed by a byte of padding, but is not always.
		if rest = rest[size:]; size%2 == 1 && len(rest) > 0 && (!isID(rest) || startsChunk(rest[1:]) && !startsChunk(rest)) {
			rest = rest[1:]
		}
	}
	return format, samples, nil
}

func isID(b []byte) bool {
	for _, c := range b[:min(len(b), 4)] {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return len(b) >= 4
}

func startsChunk(b []byte) bool {
	return len(b) >= chunkBytes && isID(b) && uint64(binary.LittleEndian.Uint32(b[4:])) <= uint64(len(b)-chunkBytes)
}

func parseFormat(chunk, body []byte) (*pcm.Samples, error) {
	le := binary.LittleEndian
	if len(chunk) < 16 || le.Uint16(chunk) == tagExtensible && len(chunk) < 26 {
		return nil, errors.New("the WAV file's fmt chunk is too short; export it again")
	}
	s := &pcm.Samples{Channels: int(le.Uint16(chunk[2:])), Rate: int(le.Uint32(chunk[4:]))}
	tag, frameBytes, depth := le.Uint16(chunk), int(le.Uint16(chunk[12:])), int(le.Uint16(chunk[14:]))
	if tag == tagExtensible {
		s.Speakers, tag = le.Uint32(chunk[20:]), le.Uint16(chunk[24:])
	}
	if tag != tagPCM && tag != tagFloat {
		return nil, ErrCompressed
	}
	if err := s.Check(0); err != nil {
		return nil, err
	}
	// Samples may be stored wider than their depth. Otherwise the frame size is redundant, and sometimes wrong.
	width := (depth + 7) / 8
	if stored := frameBytes / s.Channels; stored > width && stored <= 4 && width > 2 {
		width = stored
	}
	switch integer := tag == tagPCM; {
	case integer && width == 1:
		s.Encoding = pcm.Uint8
	case integer && width == 2:
		s.Encoding = pcm.Int16
	case integer && width == 3:
		s.Encoding = pcm.Int24
	case integer && width == 4 && depth == 24 && usesLowBytes(body):
		s.Encoding = pcm.Low24
	case integer && width == 4:
		s.Encoding = pcm.Int32
	case !integer && depth == 32:
		s.Encoding = pcm.Float32
	case !integer && depth == 64:
		s.Encoding = pcm.Float64
	default:
		return nil, fmt.Errorf("its samples have %d bits; use 8, 16, 24 or 32-bit integers, or 32 or 64-bit floats", depth)
	}
	return s, nil
}

// usesLowBytes tells the two ways of keeping 24 bits in 32 apart: at the top, the low byte is always zero.
func usesLowBytes(body []byte) bool {
	for i := 0; i < len(body); i += 4 {
		if body[i] != 0 {
			return true
		}
	}
	return false
}
