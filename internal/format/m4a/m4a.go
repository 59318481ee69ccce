// Package m4a finds the AAC packets of an M4A or MP4 file, plain or in fragments,
// and the part of them that is meant to be heard. It imports packages box and pcm.
package m4a

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/format/box"
	"github.com/retake-engine/retake/internal/format/pcm"
)

const (
	maxPackets = 1 << 20
	leastDelay = 1024 // frames: no encoder can do without one packet

	dolbyPacketFrames = 1536
)

// lossyCodecs add a delay and padding. The first stands for both AAC and MP3.
var lossyCodecs = []string{"mp4a", ".mp3", "Opus", "ac-3", "ec-3"}

var errDamaged = errors.New("the M4A file's index is damaged; export it again")

// File is the sound track that a player would choose.
type File struct {
	Codec    string // four letters, such as "mp4a" or "alac"
	Config   []byte // the AudioSpecificConfig; nil if the sound is not AAC
	Packets  [][]byte
	Span     pcm.Span
	Declared bool // the span's delay is the file's own word, and not a guess

	data     []byte
	duration int64 // of all packets, at the span's rate
}

// Parse returns nil and no error if data is not such a file.
func Parse(data []byte) (*File, error) {
	if len(data) < 8 || string(data[4:8]) != "ftyp" {
		return nil, nil
	}
	for b := range box.All(data) {
		if b.Cut && (b.Type == "moov" || b.Type == "mdat" || b.Type == "moof") {
			return nil, pcm.ErrCutShort
		}
	}
	movie := box.Find(data, "moov")
	if movie == nil && box.Find(data, "mdat") != nil && box.Find(data, "meta") == nil {
		return nil, errors.New("the file has no index, as when a recording is broken off; export it again")
	}
	// The default track is the one that is enabled.
	off := func(track box.Box) int {
		_, _, flags := box.Full(box.Find(track.Body, "tkhd"))
		return ^flags & 1
	}
	for _, track := range slices.SortedStableFunc(box.All(movie), func(a, b box.Box) int { return off(a) - off(b) }) {
		if handler := box.Find(track.Body, "mdia", "hdlr"); track.Type != "trak" || len(handler) < 12 || string(handler[8:12]) != "soun" {
			continue
		}
		table := box.Find(track.Body, "mdia", "minf", "stbl")
		description := box.Find(table, "stsd")
		f := &File{data: data, Codec: codec(description), Config: config(description)}
		f.Span.Rate = int(afterDates(box.Find(track.Body, "mdia", "mdhd")))
		if !slices.Contains(lossyCodecs, f.Codec) || f.Span.Rate <= 0 {
			return &File{Codec: f.Codec}, nil
		}
		if err := f.readTable(table); err != nil {
			return nil, err
		}
		if err := f.readFragments(movie, afterDates(box.Find(track.Body, "tkhd"))); err != nil {
			return nil, err
		}
		f.findSpan(movie, track.Body)
		return f, nil
	}
	return nil, pcm.ErrNoSound
}

// codec returns the type of a description's first entry.
func codec(description []byte) string {
	r, _, _ := box.Full(description)
	for entry := range box.All(r.Skip(4).Rest) {
		return entry.Type
	}
	return ""
}

// afterDates returns the field that follows a header's two dates: a time scale, or a track's id.
func afterDates(body []byte) int64 {
	r, version, _ := box.Full(body)
	return r.Skip(8 << min(version, 1)).Int(4)
}

// config digs the decoder's settings out of a track's description.
func config(description []byte) []byte {
	const stream, decoder, settings, mpeg4Audio = 3, 4, 5, 0x40
	_, body, _ := bytes.Cut(description, []byte("esds"))
	for r, _, _ := box.Full(body); !r.Short; {
		tag, size := r.Int(1), 0
		for more, n := true, 0; more && n < 4; n++ {
			b := int(r.Int(1))
			size, more = size<<7|b&0x7f, b > 0x7f
		}
		switch {
		case tag == stream:
			r.Skip(3)
		case tag == decoder && r.Int(1) == mpeg4Audio:
			r.Skip(12)
		case tag == settings && size <= len(r.Rest):
			return r.Rest[:size]
		default:
			return nil
		}
	}
	return nil
}

func (f *File) add(at, size int64) error {
	switch {
	case len(f.Packets) == maxPackets:
		return fmt.Errorf("it is longer than the limit of %d s", pcm.MaxSeconds)
	case at < 0 || at > int64(len(f.data))-size:
		return pcm.ErrCutShort
	}
	f.Packets = append(f.Packets, f.data[at:at+size])
	return nil
}

// readTable reads the index of a plain file, whose packets lie in chunks.
func (f *File) readTable(table []byte) error {
	open := func(name string) *box.Fields { return (&box.Fields{Rest: box.Find(table, name)}).Skip(4) }
	times, sizes, runs, chunks, offsetBytes := open("stts"), open("stsz"), open("stsc").Skip(4), open("stco"), 4
	for n := times.Int(4); n > 0 && !times.Short; n-- {
		f.duration += times.Int(4) * times.Int(4)
	}
	if chunks.Short {
		chunks, offsetBytes = open("co64"), 8
	}
	fixedSize, left := sizes.Int(4), sizes.Int(4)
	nextRun, perChunk := runs.Int(4), int64(0)
	for chunk := range chunks.Int(4) {
		if chunk+1 == nextRun {
			perChunk, nextRun = runs.Int(4), runs.Skip(4).Int(4)
		}
		at := chunks.Int(offsetBytes)
		for n := min(perChunk, left); n > 0; n, left = n-1, left-1 {
			size := fixedSize
			if size == 0 {
				size = sizes.Int(4)
			}
			if err := f.add(at, size); err != nil {
				return err
			}
			at += size
		}
		if chunks.Short || sizes.Short {
			return errDamaged
		}
	}
	if left > 0 {
		return errDamaged
	}
	return nil
}

// optional reads a field that is there only if a flag says so.
func optional(r *box.Fields, flags, flag, size int, otherwise int64) int64 {
	if flags&flag == 0 {
		return otherwise
	}
	return r.Int(size)
}

// readFragments reads the indexes of a file that was made for streaming.
func (f *File) readFragments(movie []byte, track int64) error {
	var duration, size int64
	for b := range box.All(box.Find(movie, "mvex")) {
		if r, _, _ := box.Full(b.Body); b.Type == "trex" && r.Int(4) == track {
			duration, size = r.Skip(4).Int(4), r.Int(4)
		}
	}
	for fragment := range box.All(f.data) {
		if fragment.Type != "moof" {
			continue
		}
		for part := range box.All(fragment.Body) {
			r, _, flags := box.Full(box.Find(part.Body, "tfhd"))
			if part.Type != "traf" || r.Int(4) != track {
				continue
			}
			base := optional(r, flags, 0x1, 8, int64(fragment.Start))
			optional(r, flags, 0x2, 4, 0) // which description
			if err := f.readRuns(part.Body, base, optional(r, flags, 0x8, 4, duration), optional(r, flags, 0x10, 4, size)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) readRuns(part []byte, base, usualDuration, usualSize int64) error {
	at := base
	for run := range box.All(part) {
		if run.Type != "trun" {
			continue
		}
		r, _, flags := box.Full(run.Body)
		count := r.Int(4)
		at = base + optional(r, flags, 0x1, 4, at-base)
		optional(r, flags, 0x4, 4, 0) // the first packet's flags
		for range count {
			f.duration += optional(r, flags, 0x100, 4, usualDuration)
			size := optional(r, flags, 0x200, 4, usualSize)
			optional(r, flags, 0x400, 4, 0) // its flags
			optional(r, flags, 0x800, 4, 0) // when it is shown
			if r.Short {
				return errDamaged
			}
			if err := f.add(at, size); err != nil {
				return err
			}
			at += size
		}
	}
	return nil
}

// findSpan goes by iTunes's note, or else by the edit list, or else by what encoders do.
func (f *File) findSpan(movie, track []byte) {
	_, note, _ := bytes.Cut(box.Find(movie, "udta"), []byte("iTunSMPB"))
	if text := box.Find(note, "data"); len(text) > 8 {
		var unused, delay, padding, frames int64
		if _, err := fmt.Sscanf(string(text[8:]), "%x %x %x %x", &unused, &delay, &padding, &frames); err == nil && delay > 0 {
			f.Span.Skip, f.Span.Frames, f.Declared = delay, frames, true
			return
		}
	}
	r, version, _ := box.Full(box.Find(track, "edts", "elst"))
	edits, width := r.Int(4), 4<<min(version, 1)
	length, start := r.Int(width), r.Int(width)
	scale := afterDates(box.Find(movie, "mvhd"))
	switch {
	case edits > 1 || start < 0 || start >= f.duration:
		f.Declared = true // it was cut in an editor, and has no one span
	case start == 0 && f.Config == nil:
		f.Span.Padding = leastDelay
	case start == 0:
		f.Span.Skip = leastDelay
		f.Span.Frames = f.duration - leastDelay
		if f.duration%leastDelay == 0 { // the last packet counts as full, so its padding is unknown
			f.Span.Padding = leastDelay
		}
	default:
		f.Span.Skip, f.Span.Frames, f.Declared = start, f.duration-start, true
		if f.Codec == "ac-3" || f.Codec == "ec-3" { // the last packet may count as full
			f.Span.Padding = dolbyPacketFrames
		}
	}
	// An edit's length is rounded, often to a millisecond, so the packets' own length wins if it is that near.
	if rate := int64(f.Span.Rate); edits == 1 && start > 0 && length > 0 && scale > 0 && (length+1)*rate/scale <= f.Span.Frames {
		f.Span.Frames = length * rate / scale
	}
}
