// Package mp3 finds the frames and the length of an MP3 file, and has go-mp3
// decode them. Its samples differ between CPUs. It imports package pcm.
package mp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	gomp3 "github.com/hajimehoshi/go-mp3"

	"github.com/retake-engine/retake/internal/format/pcm"
)

const (
	decoderDelay = 529 // frames
	usualDelay   = 576 // frames, of an encoder that does not record its own
	mostPadding  = 1152 + 576
	searchBytes  = 4096 // for the first packet
)

// header is the first four bytes of a packet, which the standard calls a frame.
type header struct{ rate, channels, frames, bytes, sideBytes int }

// parseHeader returns the zero header if data does not start with one of layer 3.
func parseHeader(data []byte) (h header) {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return h
	}
	version, bitRate, rate := data[1]>>3&3, data[2]>>4, data[2]>>2&3
	if version == 1 || bitRate == 0 || bitRate == 15 || rate == 3 {
		return h
	}
	h.rate = [...]int{44100, 48000, 32000}[rate] / [...]int{0: 4, 2: 2, 3: 1}[version]
	h.channels = [...]int{2, 2, 2, 1}[data[3]>>6]
	kbits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	h.frames, h.sideBytes = 576, 1+8*h.channels
	if mpeg1 := version == 3; mpeg1 {
		kbits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
		h.frames, h.sideBytes = 1152, 2+15*h.channels
	}
	h.bytes = h.frames*125*kbits[bitRate]/h.rate + int(data[2]>>1&1)
	return h
}

// findPacket returns data from the first of its next so many places at which two packets follow one another.
func findPacket(data []byte, places int) []byte {
	for at := range min(places, len(data)) {
		if h := parseHeader(data[at:]); h.bytes > 0 && at+h.bytes < len(data) && parseHeader(data[at+h.bytes:]).rate == h.rate {
			return data[at:]
		}
	}
	return nil
}

// File is an MP3 file whose packets have been found.
type File struct {
	Rate, Channels int
	Frames         int64 // before trimming
	Span           pcm.Span
	Declared       bool // the span's delay is the file's own word, and not a guess

	packets [][]byte
	changes bool // in rate or channels, on the way
}

// Parse returns nil and no error if data is not an MP3 file.
func Parse(data []byte) (*File, error) {
	rest, places := pcm.SkipID3(data), 1
	if len(rest) < len(data) || bytes.HasPrefix(data, []byte{0}) && !bytes.Contains(data[:min(len(data), 8)], []byte("ftyp")) {
		places = searchBytes
	}
	for bytes.HasPrefix(rest, []byte("ID3")) && len(pcm.SkipID3(rest)) < len(rest) {
		rest = pcm.SkipID3(rest)
	}
	if rest = findPacket(rest, places); rest == nil {
		return nil, nil
	}
	first := parseHeader(rest)
	f := &File{Rate: first.rate, Channels: first.channels, Span: pcm.Span{Rate: first.rate, Skip: usualDelay + decoderDelay, Padding: mostPadding}}
	info, hasInfo := parseInfo(rest[min(4+first.sideBytes, first.bytes):first.bytes])
	const slackBytes = 512 // some encoders count the tags
	if info.bytes > int64(len(data))+slackBytes {
		return nil, pcm.ErrCutShort
	}
	if hasInfo {
		rest = rest[first.bytes:]
	}
	for len(rest) > 0 {
		h := parseHeader(rest)
		if h.bytes == 0 { // a tag, or damage
			rest = findPacket(pcm.SkipID3(rest), len(rest))
			continue
		}
		if h.bytes > len(rest) {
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

// Decode returns all the file's frames, untrimmed.
func (f *File) Decode() (s *pcm.Samples, err error) {
	const lowestRate = 32000 // below it, go-mp3 garbles every attack
	if f.changes || f.Rate < lowestRate {
		return nil, errors.New("the MP3 file's sample rate is under 32 kHz, or its format changes on the way")
	}
	s = &pcm.Samples{Rate: f.Rate, Channels: f.Channels, Encoding: pcm.Int16}
	if err := s.Check(f.Frames); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // go-mp3 indexes its tables with what the file says
			s, err = nil, errors.New("the MP3 file is damaged")
		}
	}()
	parts := make([]io.Reader, len(f.packets))
	for i, packet := range f.packets {
		parts[i] = bytes.NewReader(packet)
	}
	decoder, err := gomp3.NewDecoder(io.MultiReader(parts...))
	s.Data = make([]byte, 0, f.Frames*int64(2*f.Channels))
	for block := make([]byte, 4*576); err == nil && len(s.Data) < cap(s.Data); {
		_, err = io.ReadFull(decoder, block)
		for at := 0; at < len(block); at += 4 { // it gives two channels, even of mono
			s.Data = append(s.Data, block[at:at+2*f.Channels]...)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the MP3 file is damaged (%w)", err)
	}
	return s, nil
}
