// Package midi reads the notes of a Standard MIDI File, and finds its melody.
//
// It imports only the standard library.
package midi

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 16 << 20

	drumChannel = 9
	headerBytes = 8
)

// Chord is the keys that go down together, the lowest first.
type Chord struct {
	Beat float64
	Keys []int
}

// Track is the notes of one track, without its drums. In a file of type 0, each channel counts as a track.
type Track struct {
	// Number counts from 1.
	Number int
	Name   string
	Chords []Chord
}

type note struct{ tick, channel, key int }

var errShort = errors.New("it is cut short; copy or export it again")

// Decode returns the tracks that have notes.
func Decode(data []byte) (tracks []Track, err error) {
	start := bytes.Index(data[:min(len(data), 256)], []byte("MThd")) // an .rmi file wraps it
	if start < 0 {
		return nil, errors.New("this is no MIDI file; export the tune as one, of type 0 or 1")
	}
	_, header, data, err := chunk(data[start:])
	if err != nil || len(header) < 6 {
		return nil, errShort
	}
	kind, count, perBeat := binary.BigEndian.Uint16(header), int(binary.BigEndian.Uint16(header[2:])), int(binary.BigEndian.Uint16(header[4:]))
	if kind > 1 {
		return nil, fmt.Errorf("this MIDI file is of type %d; export it as type 0 or 1", kind)
	}
	if perBeat >= 0x8000 { // frames and their parts, at two beats a second
		perBeat = (0x100 - perBeat>>8) * (perBeat & 0xff) / 2
	}
	for number := 1; number <= count; {
		var tag string
		var body []byte
		if tag, body, data, err = chunk(data); err != nil {
			return nil, fmt.Errorf("track %d: %w", number, err)
		} else if tag != "MTrk" {
			continue
		}
		name, notes, err := readTrack(body)
		if err != nil {
			return nil, fmt.Errorf("track %d: %w", number, err)
		}
		if count > 1 || kind == 1 {
			tracks = append(tracks, Track{number, name, chords(notes, perBeat)})
		}
		for channel := 0; channel < 16 && count == 1 && kind == 0; channel++ {
			own := slices.DeleteFunc(slices.Clone(notes), func(n note) bool { return n.channel != channel })
			tracks = append(tracks, Track{Number: channel + 1, Chords: chords(own, perBeat)})
		}
		number++
	}
	if tracks = slices.DeleteFunc(tracks, func(t Track) bool { return t.Chords == nil }); len(tracks) == 0 {
		return nil, errors.New("it has no notes, apart from any drums")
	}
	return tracks, nil
}

func chunk(data []byte) (tag string, body, rest []byte, err error) {
	if len(data) < headerBytes || int64(binary.BigEndian.Uint32(data[4:])) > int64(len(data)-headerBytes) {
		return "", nil, nil, errShort
	}
	end := headerBytes + int(binary.BigEndian.Uint32(data[4:]))
	return string(data[:4]), data[headerBytes:end], data[end:], nil
}

// reader takes bytes from a track. Past its end it gives zeros, and notes that.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) (taken []byte) {
	if n > len(r.rest) {
		r.rest, r.short = nil, true
		return []byte{0, 0}
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

// number reads one of seven bits to a byte.
func (r *reader) number() (n int) {
	for range 4 {
		b := r.take(1)[0]
		if n = n<<7 | int(b&0x7f); b < 0x80 {
			break
		}
	}
	return n
}

func readTrack(body []byte) (name string, notes []note, err error) {
	const noteOn, program, pressure, system, meta, trackName, endOfTrack = 0x90, 0xc0, 0xd0, 0xf0, 0xff, 3, 0x2f
	r := &reader{rest: body}
	var running byte // the last status, which an event may leave out
	for tick := 0; len(r.rest) > 0; {
		tick += r.number()
		status := running
		if len(r.rest) > 0 && r.rest[0] >= 0x80 {
			status = r.take(1)[0]
		}
		switch kind := status & 0xf0; {
		case status == 0 && !r.short:
			return "", nil, errors.New("it is damaged: an event has no kind")
		case status == meta:
			what := r.take(1)[0]
			if text := r.take(r.number()); what == trackName && name == "" {
				name = strings.TrimSpace(strings.ToValidUTF8(string(text), "?"))
			} else if what == endOfTrack {
				r.rest = nil
			}
		case kind == system:
			r.take(r.number())
		case kind == program || kind == pressure:
			running = status
			r.take(1)
		default:
			running = status
			if d := r.take(2); kind == noteOn && d[1] > 0 && status&0xf != drumChannel {
				notes = append(notes, note{tick, int(status & 0xf), int(d[0] & 0x7f)})
			}
		}
	}
	if r.short {
		return "", nil, errShort
	}
	return name, notes, nil
}

// chords joins the notes that start within a sixteenth of a beat, as a player's fingers do.
func chords(notes []note, perBeat int) (all []Chord) {
	start := 0
	for i, n := range notes {
		if i == 0 || n.tick-start > perBeat/16 {
			start, all = n.tick, append(all, Chord{Beat: float64(n.tick) / float64(max(perBeat, 1))})
		}
		keys := &all[len(all)-1].Keys
		if at, known := slices.BinarySearch(*keys, n.key); !known {
			*keys = slices.Insert(*keys, at, n.key)
		}
	}
	return all
}

var leadName = regexp.MustCompile(`(?i)melod|\blead|vocal|\bvoice|right hand`)

// Lead returns the track that most likely has the tune: one that is named so, or else a high one of many single notes.
func Lead(tracks []Track) Track {
	most := len(slices.MaxFunc(tracks, func(a, b Track) int { return len(a.Chords) - len(b.Chords) }).Chords)
	merit := func(t Track) (points int) {
		for _, c := range t.Chords {
			points += min(c.Keys[len(c.Keys)-1], 84) - 4*min(len(c.Keys), 3)
		}
		if points /= len(t.Chords); leadName.MatchString(t.Name) {
			points += 1000
		}
		return points + min(120*len(t.Chords)/most, 30) // a few high notes are an ornament
	}
	return slices.MaxFunc(tracks, func(a, b Track) int { return cmp.Compare(merit(a), merit(b)) })
}
