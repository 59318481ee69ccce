package mp3

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/retake-engine/retake/internal/format/bitstream"
	"github.com/retake-engine/retake/internal/format/pcm"
)

// A granule is the unit of coding: so many lines of a spectrum, which become as many frames.
const (
	subbands      = 32
	slots         = 18 // lines, and then samples, in each subband
	granuleFrames = subbands * slots
)

var errDamaged = errors.New("the MP3 file is damaged")

// Decode returns all the file's frames, untrimmed.
func (f *File) Decode() (*pcm.Samples, error) {
	if f.changes {
		return nil, errors.New("the MP3 file's sample rate or channels change on the way")
	}
	out := &pcm.Samples{Rate: f.Rate, Channels: f.Channels, Encoding: pcm.Float32}
	if err := out.Check(f.Frames); err != nil {
		return nil, err
	}
	out.Data = make([]byte, 0, 4*f.Frames*int64(f.Channels))
	d := decoder{bands: newBands(f.Rate), bank: newFilterBank(), channels: make([]channel, f.Channels)}
	for _, packet := range f.packets {
		if err := d.readPacket(packet, out); err != nil {
			return nil, fmt.Errorf("%w, %d s from its start", err, out.Frames()/f.Rate)
		}
	}
	return out, nil
}

type decoder struct {
	bitstream.Reader
	header
	bands    [3][]band // by layout
	bank     *filterBank
	channels []channel
	// reservoir holds the bodies of the latest packets, for a packet's granules may begin in those before it.
	reservoir []byte
}

type channel struct {
	coding
	factors  [maxBands]int // the scale factor of each band
	ceilings [maxBands]int // in the right channel, a factor from which a band is not intensity stereo
	lines    [granuleFrames]float32
	synthesis
}

func (d *decoder) readPacket(packet []byte, out *pcm.Samples) error {
	const reservoirBytes = 511
	d.header = parseHeader(packet)
	d.Reader = bitstream.Reader{Data: packet, At: 8 * d.sideAt}
	back, codings, err := d.readSide()
	if err != nil || d.Overran() {
		return errDamaged
	}
	d.reservoir = append(d.reservoir[:0], d.reservoir[max(len(d.reservoir)-reservoirBytes, 0):]...)
	at := 8 * (len(d.reservoir) - back)
	d.reservoir = append(d.reservoir, packet[d.sideAt+d.sideBytes:]...)
	for _, granule := range codings[:d.frames/granuleFrames] {
		for ch := range d.channels {
			c := &d.channels[ch]
			c.coding, c.lines = granule[ch], [granuleFrames]float32{}
			d.Reader = bitstream.Reader{Data: d.reservoir, At: at}
			at += c.bits
			// In a file that was cut from a longer one, the first granules begin before it does, and stay silent.
			if d.At >= 0 {
				d.readFactors(c, d.intensity && ch == 1)
				if err := d.readLines(c, at); err != nil {
					return err
				}
			}
		}
		if d.midSide || d.intensity {
			d.separate(&d.channels[0], &d.channels[1])
		}
		d.write(out)
	}
	return nil
}

// write adds the frames of the granule whose lines have been read.
func (d *decoder) write(out *pcm.Samples) {
	start, stride := len(out.Data), 4*len(d.channels)
	out.Data = out.Data[:start+granuleFrames*stride]
	for ch := range d.channels {
		c := &d.channels[ch]
		d.bank.synthesize(c, d.bands[c.layout])
		for i, x := range &c.samples {
			binary.LittleEndian.PutUint32(out.Data[start+i*stride+4*ch:], math.Float32bits(x))
		}
	}
}
