// Package aac decodes mono and stereo AAC-LC, the usual sound of an M4A file.
// It imports packages fmath, aaccode and pcm.
package aac

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/pcm"
)

// PacketFrames is how many frames each packet adds to the sound.
const PacketFrames = 1024

var (
	errRare    = errors.New("the sound is not mono or stereo AAC-LC, but a kind such as HE-AAC or surround")
	errDamaged = errors.New("the AAC sound is damaged")
)

// Stream is a sound without its container.
type Stream struct {
	Config  []byte // the AudioSpecificConfig
	Packets [][]byte
}

// ParseADTS reads a bare .aac file, in which each packet has a header. It reports whether data is one.
func ParseADTS(data []byte) (s Stream, ok bool) {
	for len(data) > 9 && data[0] == 0xff && data[1]&0xf6 == 0xf0 {
		r := reader{data: data, at: 15}
		header := 9 - 2*r.bits(1) // with a checksum, or without
		kind, rate, _, channels, _, size := r.bits(2)+1, r.bits(4), r.bits(1), r.bits(3), r.bits(4), r.bits(13)
		if size <= header || size > len(data) {
			break
		}
		if s.Config == nil {
			s.Config = binary.BigEndian.AppendUint16(nil, uint16(kind<<11|rate<<7|channels<<3))
		}
		s.Packets, data = append(s.Packets, data[header:size]), data[size:]
	}
	return s, len(s.Packets) > 0
}

// settings returns what the config says. Plain means that Decode knows the kind.
func (s Stream) settings() (rateIndex, channels int, plain bool) {
	const lowComplexity = 2
	r := reader{data: s.Config}
	kind, rateIndex, channels, options := r.bits(5), r.bits(4), r.bits(4), r.bits(3)
	return rateIndex, channels, kind == lowComplexity && rateIndex < len(rates) && (channels == 1 || channels == 2) && options == 0
}

// Format returns zeros for a kind that Decode does not know.
func (s Stream) Format() (rate, channels int) {
	if index, channels, plain := s.settings(); plain {
		return rates[index].hz, channels
	}
	return 0, 0
}

// Decode returns all the frames, the encoder's delay among them.
func (s Stream) Decode() (*pcm.Samples, error) {
	index, channels, plain := s.settings()
	if !plain {
		return nil, errRare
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
	reader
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
	d.reader = reader{data: packet}
	for heard := false; !d.overrun(); {
		var err error
		switch element := d.bits(3); {
		case element == end && heard && !d.overrun():
			return nil
		case element == single && len(d.channels) == 1:
			d.bits(4) // its tag
			heard, err = true, d.readChannel(&d.channels[0], false)
		case element == pair && len(d.channels) == 2:
			d.bits(4)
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
	aligned, size := d.bits(5)&1 == 1, d.bits(8)
	if size == 255 {
		size += d.bits(8)
	}
	if aligned {
		d.at += -d.at & 7
	}
	d.at += 8 * size
}

// skipFill refuses HE-AAC, which keeps its treble here.
func (d *decoder) skipFill() error {
	const treble, checkedTreble = 13, 14
	size := d.bits(4)
	if size == 15 {
		size += d.bits(8) - 1
	}
	next := d.at + 8*size
	if kind := d.bits(4); size > 0 && (kind == treble || kind == checkedTreble) {
		return errRare
	}
	d.at = next
	return nil
}
