package midi

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

func file(kind byte, tracks ...string) []byte {
	data := []byte{'M', 'T', 'h', 'd', 0, 0, 0, 6, 0, kind, 0, byte(len(tracks)), 0, 96}
	for _, t := range tracks {
		t += "\x00\xff\x2f\x00"
		data = append(binary.BigEndian.AppendUint32(append(data, "MTrk"...), uint32(len(t))), t...)
	}
	return data
}

const (
	tempo = "\x00\xff\x51\x03\x07\xa1\x20\x00\xf0\x02\x7e\xf7"
	// It has a running status, a note that is ended by a velocity of 0, a loose chord and a delay of two bytes.
	tune  = "\x00\xc0\x05\x00\x90\x48\x40\x60\x48\x00\x00\x4f\x40\x03\x4c\x40\x81\x3d\x4a\x40"
	bass  = "\x00\x91\x24\x40\x60\x91\x28\x40\x60\x81\x28\x40\x00\x91\x24\x40"
	drums = "\x00\x99\x60\x40\x10\x61\x40\x10\x62\x40"
)

func TestTheLeadIsFound(t *testing.T) {
	const melody = "[{0 [72]} {1 [76 79]} {3 [74]}]"
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"type 1":  {file(1, tempo, bass, drums, tune), "4 " + melody},
		"type 0":  {file(0, tempo+tune+bass+drums), "1 " + melody},
		"by name": {file(1, "\x00\xff\x03\x06Melody"+bass, tune), "1 [{0 [36]} {1 [40]} {2 [36]}]"},
		"wrapped": {append([]byte("RIFF....RMIDdata...."), file(1, tune)...), "1 " + melody},
		"drums":   {file(1, drums), "no notes"},
		"type 2":  {file(2, tune), "type 2"},
		"cut":     {file(1, bass, tune)[:50], "track 2: it is cut short"},
		"damaged": {file(1, "\x00\x48\x40"), "has no kind"},
		"a song":  {[]byte("ID3"), "no MIDI file"},
	} {
		tracks, err := Decode(c.data)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(Lead(tracks).Number, " ", Lead(tracks).Chords)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(file(1, tempo, bass, drums, tune))
	f.Add(file(0, tune+bass))
	f.Fuzz(func(t *testing.T, data []byte) {
		if tracks, err := Decode(data); err == nil && len(Lead(tracks).Chords[0].Keys) == 0 {
			t.Error("a chord has no key")
		}
	})
}
