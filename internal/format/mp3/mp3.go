// Package mp3 decodes layer 3 of MPEG-1, 2 and 2.5, to the same samples on every CPU.
// It imports packages fmath, bitstream and pcm.
package mp3

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/retake-engine/retake/internal/format/pcm"
)

const (
	decoderDelay = 529        // frames
	usualDelay   = 576        // frames, of an encoder that does not record its own
	mostPadding  = 1152 + 576 // frames
	searchBytes  = 64 << 10   // for the first packet, past padding or the end of one that was cut
)

// header is the first four bytes of a packet, which the standard calls a frame.
type header struct {
	rate, channels, frames int
	bytes                  int  // of the whole packet
	sideAt, sideBytes      int  // where it says how its granules are coded
	lowRate                bool // MPEG-2 or 2.5, which have one granule to a packet
	midSide, intensity     bool // the two kinds of joint stereo
}

var errFreeFormat = errors.New("the MP3 file has a free-format bit rate, which cannot be read; export it again at a usual one")

func isLayer3(data []byte) bool { return len(data) >= 4 && data[0] == 0xff && data[1]&0xe6 == 0xe2 }

// parseHeader returns the zero header if data does not start with one of layer 3.
func parseHeader(data []byte) (h header) {
	if !isLayer3(data) {
		return h
	}
	version, bitRate, rate := data[1]>>3&3, data[2]>>4, data[2]>>2&3
	if version == 1 || bitRate == 0 || bitRate == 15 || rate == 3 {
		return h
	}
	h.rate = [...]int{44100, 48000, 32000}[rate] / [...]int{0: 4, 2: 2, 3: 1}[version]
	h.channels = [...]int{2, 2, 2, 1}[data[3]>>6]
	kbits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if joint := data[3]>>6 == 1; joint {
		h.midSide, h.intensity = data[3]&0x20 != 0, data[3]&0x10 != 0
	}
	h.sideAt = 6 - 2*int(data[1]&1) // after a checksum, or without
	h.frames, h.sideBytes, h.lowRate = granuleFrames, 1+8*h.channels, version != 3
	if !h.lowRate {
		kbits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
		h.frames, h.sideBytes = 2*granuleFrames, 2+15*h.channels
	}
	h.bytes = h.frames*125*kbits[bitRate]/h.rate + int(data[2]>>1&1)
	return h
}

// findPackets returns data from the first of its next so many places at which packets follow one another, or nil.
func findPackets(data []byte, places int) []byte {
	const enough = 3 // that chance did not make them
	for at := range min(places, len(data)) {
		rest, rate, count := data[at:], parseHeader(data[at:]).rate, 0
		for h := parseHeader(rest); h.rate == rate && h.bytes > 0 && count < enough; h = parseHeader(rest) {
			rest, count = rest[min(h.bytes, len(rest)):], count+1
		}
		if count == enough || count > 1 && len(rest) == 0 {
			return data[at:]
		}
	}
	return nil
}

// File is an MP3 file whose packets have been found.
type File struct {
	Data           []byte // from the first packet on
	Rate, Channels int
	Frames         int64 // before trimming
	Span           pcm.Span
	Declared       bool // the span's delay is the file's own word, and not a guess
	CutShort       bool // it ends within a packet

	packets [][]byte
	changes bool // in rate or channels, on the way
}

// Parse returns nil and no error if data is not an MP3 file.
func Parse(data []byte) (*File, error) {
	rest := findPackets(pcm.SkipID3(data), searchBytes)
	if rest == nil {
		if start := pcm.SkipID3(data); isLayer3(start) && start[2]>>4 == 0 {
			return nil, errFreeFormat
		}
		return nil, nil
	}
	first := parseHeader(rest)
	f := &File{Data: rest, Rate: first.rate, Channels: first.channels, Span: pcm.Span{Rate: first.rate, Skip: usualDelay + decoderDelay, Padding: mostPadding}}
	info, hasInfo := parseInfo(rest[min(4+first.sideBytes, first.bytes):first.bytes])
	const slackBytes = 512 // some encoders count the tags
	if info.bytes > int64(len(data))+slackBytes {
		return nil, pcm.ErrCutShort
	}
	const indexAt = 36 // of Fraunhofer's encoders, which has no gaps in it
	if hasInfo || bytes.HasPrefix(rest[min(indexAt, first.bytes):], []byte("VBRI")) {
		rest = rest[first.bytes:]
	}
	for len(rest) > 0 {
		h := parseHeader(rest)
		if h.bytes == 0 { // a tag, or damage
			rest = findPackets(pcm.SkipID3(rest), len(rest))
			continue
		}
		if f.CutShort = h.bytes > len(rest); f.CutShort {
			break
		}
		f.changes = f.changes || h.rate != f.Rate || h.channels != f.Channels
		f.packets, f.Frames, rest = append(f.packets, rest[:h.bytes]), f.Frames+int64(h.frames), rest[h.bytes:]
	}
	if info.hasGaps {
		f.Span = pcm.Span{Rate: f.Rate, Skip: info.delay + decoderDelay, Frames: f.Frames - info.delay - info.padding}
		f.Declared = true
	}
	return f, nil
}

// info is what an encoder leaves in a first, silent packet.
type info struct {
	bytes          int64 // of the file
	hasGaps        bool
	delay, padding int64 // frames
}

func parseInfo(body []byte) (in info, ok bool) {
	const hasBytes, gapsAt = 2, 21
	if len(body) < 16 || string(body[:4]) != "Xing" && string(body[:4]) != "Info" {
		return in, false
	}
	at := 8
	for bit, size := range [...]int{4, 4, 100, 4} { // packets, bytes, index and quality
		if body[7]&(1<<bit) == 0 {
			continue
		}
		if 1<<bit == hasBytes {
			in.bytes = int64(binary.BigEndian.Uint32(body[at:]))
		}
		at += size
	}
	if len(body) >= at+gapsAt+4 {
		if encoder := string(body[at : at+4]); encoder == "LAME" || encoder == "Lavf" || encoder == "Lavc" {
			gaps := int64(binary.BigEndian.Uint32(body[at+gapsAt:]))
			in.hasGaps, in.delay, in.padding = true, gaps>>20, gaps>>8&0xfff
		}
	}
	return in, true
}
