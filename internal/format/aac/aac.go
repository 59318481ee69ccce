// Package aac decodes mono and stereo AAC-LC, the usual sound of an M4A file.
// It imports packages fmath, aaccode, bitstream and pcm.
package aac

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/bitstream"
	"github.com/retake-engine/retake/internal/format/pcm"
)

// PacketFrames is how many frames each packet adds to the sound.
const PacketFrames = 1024

var errDamaged = errors.New("the AAC sound is damaged")

// A KindError names a kind of AAC that Decode does not know.
type KindError string

func (e KindError) Error() string { return "the sound is " + string(e) }

const highEfficiency KindError = "HE-AAC"

// Stream is a sound without its container.
type Stream struct {
	Config   []byte // the AudioSpecificConfig
	Packets  [][]byte
	Rate     int  // of a bare file's packets, whatever their kind
	CutShort bool // a bare file ends within a packet
}

// ParseADTS reads a bare .aac file, in which each packet has a header. It reports whether data is one.
func ParseADTS(data []byte) (s Stream, ok bool) {
	for len(data) > 9 && data[0] == 0xff && data[1]&0xf6 == 0xf0 {
		r := bitstream.Reader{Data: data, At: 15}
		header := 9 - 2*r.Bits(1) // with a checksum, or without
		kind, rate, _, channels, _, size := r.Bits(2)+1, r.Bits(4), r.Bits(1), r.Bits(3), r.Bits(4), r.Bits(13)
		if size <= header || size > len(data) {
			break
		}
		if s.Config == nil {
			s.Config = binary.BigEndian.AppendUint16(nil, uint16(kind<<11|rate<<7|channels<<3))
			s.Rate = rates[min(rate, len(rates)-1)].hz
		}
		s.Packets, data = append(s.Packets, data[header:size]), data[size:]
	}
	s.CutShort = len(data) > 0 && data[0] == 0xff
	return s, len(s.Packets) > 0
}

// settings returns what the config says, or a KindError.
func (s Stream) settings() (rateIndex, channels int, err error) {
	const lowComplexity, withTreble, withTrebleAndStereo = 2, 5, 29
	r := bitstream.Reader{Data: s.Config}
	kind, rateIndex, channels, options := r.Bits(5), r.Bits(4), r.Bits(4), r.Bits(3)
	switch {
	case kind == withTreble || kind == withTrebleAndStereo:
		err = highEfficiency
	case kind == lowComplexity && rateIndex < len(rates) && channels > 2:
		err = KindError("surround AAC")
	case kind != lowComplexity || rateIndex >= len(rates) || channels == 0 || options != 0:
		err = KindError("a rare kind of AAC")
	}
	return rateIndex, channels, err
}

// Format returns zeros for a kind that Decode does not know.
func (s Stream) Format() (rate, channels int) {
	if index, channels, err := s.settings(); err == nil {
		return rates[index].hz, channels
	}
	return 0, 0
}

// Decode returns all the frames, the encoder's delay among them.
func (s Stream) Decode() (*pcm.Samples, error) {
	index, channels, err := s.settings()
	if err != nil {
		return nil, err
	}
	out := &pcm.Samples{Rate: rates[index].hz, Channels: channels, Encoding: pcm.Float32}
	frames := int64(len(s.Packets)) * PacketFrames
	if err := out.Check(frames); err != nil {
		return nil, err
	}
	out.Data = make([]byte, 0, 4*frames*int64(channels))
	d := newDecoder(index, channels)
	for i, packet := range s.Packets {
		if err := d.readPacket(packet); errors.Is(err, errDamaged) {
			return nil, fmt.Errorf("%w, %d s from its start", err, i*PacketFrames/out.Rate)
		} else if err != nil {
			return nil, err
		}
		for ch := range d.channels {
			d.channels[ch].shapeNoise()
			d.synthesize(&d.channels[ch])
		}
		for at := range PacketFrames {
			for ch := range d.channels {
				out.Data = binary.LittleEndian.AppendUint32(out.Data, math.Float32bits(float32(d.channels[ch].samples[at])))
			}
		}
	}
	return out, nil
}

type decoder struct {
	bitstream.Reader
	long, short *windowKind
	channels    []channel
	noise       *fmath.Rand
}

func newDecoder(rateIndex, channels int) *decoder {
	rate := rates[rateIndex]
	return &decoder{
		long: newWindowKind(PacketFrames, rate.long, 4), short: newWindowKind(shortLines, rate.short, 6),
		channels: make([]channel, channels), noise: fmath.NewRand(1, 1),
	}
}

func (d *decoder) readPacket(packet []byte) error {
	const single, pair, extra, fill, end = 0, 1, 4, 6, 7
	d.Reader = bitstream.Reader{Data: packet}
	for heard := false; !d.Overran(); {
		var err error
		switch element := d.Bits(3); {
		case element == end && heard && !d.Overran():
			return nil
		case element == single && len(d.channels) == 1:
			d.Bits(4) // its tag
			heard, err = true, d.readChannel(&d.channels[0], false)
		case element == pair && len(d.channels) == 2:
			d.Bits(4)
			heard, err = true, d.readPair(&d.channels[0], &d.channels[1])
		case element == extra:
			d.skipExtra()
		case element == fill:
			err = d.skipFill()
		default:
			err = errDamaged
		}
		if err != nil {
			return err
		}
	}
	return errDamaged
}

func (d *decoder) skipExtra() {
	aligned, size := d.Bits(5)&1 == 1, d.Bits(8)
	if size == 255 {
		size += d.Bits(8)
	}
	if aligned {
		d.At += -d.At & 7
	}
	d.At += 8 * size
}

// skipFill refuses HE-AAC, which keeps its treble here.
func (d *decoder) skipFill() error {
	const treble, checkedTreble = 13, 14
	size := d.Bits(4)
	if size == 15 {
		size += d.Bits(8) - 1
	}
	next := d.At + 8*size
	if kind := d.Bits(4); size > 0 && (kind == treble || kind == checkedTreble) {
		return highEfficiency
	}
	d.At = next
	return nil
}
