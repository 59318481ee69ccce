package mix

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/base/ffmpeg"
	"github.com/retake-engine/retake/internal/format/aac"
	"github.com/retake-engine/retake/internal/format/pcm"
	"github.com/retake-engine/retake/internal/format/wav"
)

const exportAdvice = "export it as WAV, FLAC or MP3"

// decodeCompressed prefers our own decoders, whose samples are the same everywhere. ffmpeg reads more kinds, and plays on through damage.
func decodeCompressed(data []byte) (*pcm.Samples, error) {
	c, err := inspect(data)
	if err != nil {
		return nil, err
	}
	if err := ffmpeg.CheckLength(c.frames, c.rate, c.channels); err != nil {
		return nil, err
	}
	samples, err := c.decodeOrExplain()
	if err != nil && ffmpeg.Missing() == nil {
		samples, err = c.throughFFmpeg()
	}
	if err != nil {
		return nil, err
	}
	if samples.Frames() == 0 {
		return nil, pcm.ErrNoSound
	}
	samples.Trim(c.span)
	samples.CutShort = c.cutShort
	return samples, nil
}

// decodeOrExplain uses our own decoders. Its error is for a user who has no ffmpeg.
func (c *compressed) decodeOrExplain() (*pcm.Samples, error) {
	format := c.format
	if format == "" {
		return nil, ffmpeg.ErrUnknownSound
	}
	if c.decode != nil {
		samples, err := c.decode()
		if err == nil {
			return samples, nil
		}
		kind, ok := errors.AsType[aac.KindError](err)
		if !ok {
			return nil, fmt.Errorf("%w; install ffmpeg, which may read it, or %s", err, exportAdvice)
		}
		format = string(kind)
	}
	return nil, fmt.Errorf("the sound is %s, and %w; install ffmpeg, or %s", format, ffmpeg.Missing(), exportAdvice)
}

// throughFFmpeg decodes the file, and leaves in the span what is still to be trimmed.
func (c *compressed) throughFFmpeg() (*pcm.Samples, error) {
	samples, err := parseConverted(ffmpeg.Decode(c.data))
	if err != nil {
		return nil, err
	}
	if c.declared {
		c.span.Skip = 0
	}
	// From Vorbis that fits on one page, which is about a second, ffmpeg trims too much.
	if frames := int64(samples.Frames()); c.format == "Ogg" && frames < min(c.span.Frames, 10*int64(c.rate)) {
		if whole, err := parseConverted(ffmpeg.DecodeUntrimmed(c.data)); err == nil {
			// Newer versions then keep the delay too.
			if at := bytes.Index(whole.Data, samples.Data); at >= 0 && at%(whole.Channels*whole.Encoding.Bytes) == 0 {
				whole.Data = whole.Data[at:]
				return whole, nil
			}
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
