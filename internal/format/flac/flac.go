// Package flac decodes FLAC files (RFC 9639) of any depth and rate.
// It imports package pcm.
package flac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/format/pcm"
)

const (
	signature       = "fLaC"
	streamInfoBytes = 34
	// likelyRatio bounds the memory that is set aside on the header's word alone.
	likelyRatio = 4
)

var errDamaged = errors.New("the FLAC file is damaged; copy or export it again")

// Is reports whether data starts as a FLAC file does.
func Is(data []byte) bool { return bytes.HasPrefix(pcm.SkipID3(data), []byte(signature)) }

// Decode decodes a whole file, and checks each block's checksum.
func Decode(data []byte) (*pcm.Samples, error) {
	if !Is(data) {
		return nil, errors.New("this is not a FLAC file")
	}
	info, data, err := splitMetadata(pcm.SkipID3(data)[len(signature):])
	if err != nil {
		return nil, err
	}
	fields := binary.BigEndian.Uint64(info[10:])
	s := &pcm.Samples{Rate: int(fields >> 44), Channels: int(fields>>41&7) + 1}
	depth, frames := int(fields>>36&31)+1, int64(fields&(1<<36-1)) // A pipe leaves frames at zero.
	s.Encoding = [...]pcm.Encoding{pcm.Int16, pcm.Int16, pcm.Int24, pcm.Int32}[(depth-1)/8]
	if err := s.Check(frames); err != nil {
		return nil, err
	}
	s.Data = make([]byte, 0, min(frames*int64(s.Channels*s.Encoding.Bytes), likelyRatio*int64(len(data)))+4)

	d := decoder{depth: depth, channels: make([][]int64, s.Channels)}
	for frames == 0 && len(data) > 0 && !bytes.HasPrefix(data, []byte("TAG")) || int64(s.Frames()) < frames {
		if data, err = d.block(data); errors.Is(err, errDamaged) {
			return nil, fmt.Errorf("at %d s: %w", s.Frames()/s.Rate, err)
		} else if err != nil {
			return nil, err
		}
		if err := s.Check(int64(s.Frames() + len(d.channels[0]))); err != nil {
			return nil, err
		}
		s.Data = d.appendSamples(s.Data, s.Encoding.Bytes)
	}
	return s, nil
}

// splitMetadata returns the body of the STREAMINFO block, and what follows the last block.
func splitMetadata(data []byte) (info, rest []byte, err error) {
	for last := false; !last; {
		if len(data) < 4 {
			return nil, nil, pcm.ErrCutShort
		}
		header := binary.BigEndian.Uint32(data)
		size := int(header & 0xffffff)
		if len(data)-4 < size {
			return nil, nil, pcm.ErrCutShort
		}
		if info == nil {
			if header&0x7fffffff != streamInfoBytes {
				return nil, nil, errDamaged
			}
			info = data[4:]
		}
		data, last = data[4+size:], header>>31 == 1
	}
	return info, data, nil
}

// appendSamples interleaves the last block, with each sample at the top of width bytes.
func (d *decoder) appendSamples(out []byte, width int) []byte {
	shift := 8*width - d.depth
	for i := range d.channels[0] {
		for _, channel := range d.channels {
			out = binary.LittleEndian.AppendUint32(out, uint32(channel[i]<<shift))[:len(out)+width]
		}
	}
	return out
}
