package mix

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/base/ffmpeg"
	"github.com/retake-engine/retake/internal/format/aac"
	"github.com/retake-engine/retake/internal/format/m4a"
	"github.com/retake-engine/retake/internal/format/mp3"
	"github.com/retake-engine/retake/internal/format/pcm"
	"github.com/retake-engine/retake/internal/format/wav"
)

// compressed is what can be learnt of a file without decoding it.
type compressed struct {
	rate, channels int
	frames         int64 // zero if unknown
	span           pcm.Span
	declared       bool                         // the file gives its delay, so ffmpeg skips that itself
	decode         func() (*pcm.Samples, error) // without ffmpeg; may be nil
}

func inspect(data []byte) (compressed, error) {
	if bytes.HasPrefix(data, []byte("OggS")) {
		return inspectOgg(data)
	}
	if f, err := m4a.Parse(data); err != nil {
		return compressed{}, err
	} else if f != nil {
		return inspectAAC(aac.Stream{Config: f.Config, Packets: f.Packets}, f.Span, f.Declared), nil
	}
	if stream, ok := aac.ParseADTS(pcm.SkipID3(data)); ok {
		rate, _ := stream.Format()
		return inspectAAC(stream, pcm.Span{Rate: rate, Skip: aac.PacketFrames, Padding: aac.PacketFrames}, false), nil
	}
	f, err := mp3.Parse(data)
	if f == nil {
		return compressed{}, err
	}
	return compressed{f.Rate, f.Channels, f.Frames, f.Span, f.Declared, f.Decode}, nil
}

func inspectAAC(stream aac.Stream, span pcm.Span, declared bool) compressed {
	rate, channels := stream.Format()
	return compressed{rate, channels, aac.PacketFrames * int64(len(stream.Packets)), span, declared, stream.Decode}
}

// inspectOgg finds the exact length of Vorbis, which ffmpeg may overrun. It also
// tells whether the file has lost its end, of which ffmpeg does not complain.
func inspectOgg(data []byte) (c compressed, err error) {
	const positionAt, streamAt, headerBytes = 6, 14, 27 // the last byte counts the segment sizes after it
	le, first, oneStream := binary.LittleEndian, data, true
	for bytes.HasPrefix(data, []byte("OggS")) {
		if len(data) < headerBytes || len(data) < headerBytes+int(data[headerBytes-1]) {
			return c, pcm.ErrCutShort
		}
		start := headerBytes + int(data[headerBytes-1])
		size := start
		for _, segment := range data[headerBytes:start] {
			size += int(segment)
		}
		if size > len(data) {
			return c, pcm.ErrCutShort
		}
		if body := data[start:size]; c.rate == 0 && len(body) >= 16 && bytes.HasPrefix(body, []byte("\x01vorbis")) {
			c.rate = int(le.Uint32(body[12:]))
		}
		oneStream = oneStream && le.Uint32(data[streamAt:]) == le.Uint32(first[streamAt:])
		c.span.Frames = max(c.span.Frames, int64(le.Uint64(data[positionAt:])))
		data = data[size:]
	}
	if oneStream {
		c.span.Rate = c.rate
	}
	return c, nil
}

// decodeCompressed prefers ffmpeg, which is quicker, reads more kinds, and does not clip at full scale.
func decodeCompressed(data []byte) (*pcm.Samples, error) {
	c, err := inspect(data)
	if err != nil {
		return nil, err
	}
	if err := ffmpeg.CheckLength(c.frames, c.rate, c.channels); err != nil {
		return nil, err
	}
	var samples *pcm.Samples
	if _, missing := ffmpeg.Find(); missing != nil && c.decode != nil {
		if samples, err = c.decode(); err != nil {
			return nil, fmt.Errorf("%w; install ffmpeg, which may read it, or export it as WAV", err)
		}
	} else if samples, err = c.throughFFmpeg(data); err != nil {
		return nil, err
	}
	if samples.Frames() == 0 {
		return nil, errors.New("the file has no sound in it")
	}
	samples.Trim(c.span)
	return samples, nil
}

// throughFFmpeg decodes the file, and leaves in the span what is still to be trimmed.
func (c *compressed) throughFFmpeg(data []byte) (*pcm.Samples, error) {
	samples, err := parseConverted(ffmpeg.Decode(data))
	if err != nil {
		return nil, err
	}
	if c.declared {
		c.span.Skip = 0
	}
	// From Vorbis that fits on one page, which is about a second, ffmpeg trims too much.
	if frames := int64(samples.Frames()); c.decode == nil && c.span.Rate > 0 && frames < min(c.span.Frames, 10*int64(c.rate)) {
		if whole, err := parseConverted(ffmpeg.DecodeUntrimmed(data)); err == nil && bytes.HasPrefix(whole.Data, samples.Data) {
			return whole, nil
		}
	}
	return samples, nil
}

func parseConverted(file []byte, err error) (*pcm.Samples, error) {
	if err != nil {
		return nil, err
	}
	return wav.Decode(file)
}
