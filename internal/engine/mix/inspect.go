package mix

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/base/signature"
	"github.com/retake-engine/retake/internal/format/aac"
	"github.com/retake-engine/retake/internal/format/m4a"
	"github.com/retake-engine/retake/internal/format/mp3"
	"github.com/retake-engine/retake/internal/format/pcm"
	"github.com/retake-engine/retake/internal/format/wav"
)

// compressed is what can be learnt of a file without decoding it.
type compressed struct {
	format         string // for messages; empty if unknown
	data           []byte // for ffmpeg
	rate, channels int
	frames         int64 // zero if unknown
	span           pcm.Span
	declared       bool                         // the file gives its delay, so ffmpeg skips that itself
	decode         func() (*pcm.Samples, error) // without ffmpeg; may be nil
	cutShort       bool
}

// otherFormats are known by their first bytes, in which ? stands for any.
var otherFormats = []struct {
	name, signature string
	span            func(data []byte) pcm.Span // nil if we do not let ffmpeg read it
}{
	{"WebM or Matroska", "\x1a\x45\xdf\xa3", matroskaSpan},
	{"AIFF", "FORM????AIF", func([]byte) pcm.Span { return pcm.Span{} }},
	{"compressed WAV", "R???????WAVE", wav.CompressedSpan},
	{"MP2", "\xff\xfd", func([]byte) pcm.Span { return unrecorded }},
	{"WMA", "\x30\x26\xb2\x75", nil},
	{"MIDI", "MThd", nil},
	{"CAF", "caff", nil},
	{"AMR", "#!AMR", nil},
	{"AVI", "RIFF????AVI ", nil},
	{"WavPack", "wvpk", nil},
	{"Monkey's Audio", "MAC ", nil},
	{"M3U, a list of songs", "#EXTM3U", nil},
}

// unrecorded is the span of a lossy codec in a file that need not say what its encoder added.
var unrecorded = pcm.Span{Delay: 1152, Padding: 2048}

// matroskaSpan goes by the codec, which a file names near its start. The ends of Opus are recorded, and ffmpeg trims them.
func matroskaSpan(data []byte) pcm.Span {
	switch head := data[:min(len(data), 16<<10)]; {
	case bytes.Contains(head, []byte("A_VORBIS")):
		return pcm.Span{Padding: unrecorded.Padding}
	case bytes.Contains(head, []byte("A_AAC")), bytes.Contains(head, []byte("A_MPEG/L")):
		return unrecorded
	}
	return pcm.Span{}
}

// m4aFormats names the codecs other than AAC that M4A files commonly hold.
var m4aFormats = map[string]string{"alac": "Apple Lossless", "Opus": "Opus", "ac-3": "Dolby Digital", "ec-3": "Dolby Digital Plus"}

func inspect(data []byte) (compressed, error) {
	for _, f := range otherFormats {
		switch {
		case !signature.Starts(data, f.signature):
		case f.span != nil:
			return compressed{format: f.name, data: data, span: f.span(data)}, nil
		default:
			return compressed{}, fmt.Errorf("the sound is %s, which cannot be read; %s", f.name, exportAdvice)
		}
	}
	if bytes.HasPrefix(data, []byte("OggS")) {
		return inspectOgg(data)
	}
	if f, err := m4a.Parse(data); err != nil {
		return compressed{}, err
	} else if f != nil {
		return inspectM4A(data, f)
	}
	if stream, ok := aac.ParseADTS(pcm.SkipID3(data)); ok {
		return inspectAAC(data, stream, pcm.Span{Rate: stream.Rate, Skip: aac.PacketFrames, Padding: aac.PacketFrames}, false), nil
	}
	f, err := mp3.Parse(data)
	if f == nil {
		return compressed{data: data}, err
	}
	// After stray bytes, ffmpeg would miss the packet that gives the delay.
	return compressed{"MP3", f.Data, f.Rate, f.Channels, f.Frames, f.Span, f.Declared, f.Decode, f.CutShort}, nil
}

func inspectM4A(data []byte, f *m4a.File) (compressed, error) {
	switch {
	case f.Codec == "drms" || f.Codec == "enca" || f.Codec == "aavd":
		return compressed{}, errors.New("the sound is copy-protected, and plays only in the app that it came from; use another")
	case f.Config == nil:
		return compressed{format: cmp.Or(m4aFormats[f.Codec], "MP4 with a rare codec"), data: data, span: f.Span, declared: true}, nil
	}
	return inspectAAC(data, aac.Stream{Config: f.Config, Packets: f.Packets}, f.Span, f.Declared), nil
}

func inspectAAC(data []byte, stream aac.Stream, span pcm.Span, declared bool) compressed {
	rate, channels := stream.Format()
	return compressed{"AAC", data, rate, channels, aac.PacketFrames * int64(len(stream.Packets)), span, declared, stream.Decode, stream.CutShort}
}

// inspectOgg finds the exact length of Vorbis, which ffmpeg may overrun. It also
// tells whether the file has lost its end, of which ffmpeg does not complain.
func inspectOgg(data []byte) (c compressed, err error) {
	const positionAt, streamAt, headerBytes = 6, 14, 27 // the last byte counts the segment sizes after it
	le, first, oneStream := binary.LittleEndian, data, true
	c.format, c.data = "Ogg", data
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
	if !oneStream || c.rate == 0 {
		c.span.Frames = 0
	}
	return c, nil
}
