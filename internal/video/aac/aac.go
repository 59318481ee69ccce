// Package aac encodes 48 kHz stereo as AAC-LC, at a constant quality.
//
// There is no rate control and no memory: a packet is a function of the samples
// around it. So a sound can be cut anywhere, the parts encoded side by side, and
// the packets are those of the whole.
//
// Of the engine it imports only fmath.
package aac

import "errors"

const (
	// PacketFrames is how many stereo frames each packet adds to the sound.
	PacketFrames = 1024
	// Priming is how many frames a decoder gives before the first true one.
	Priming = PacketFrames

	// Before is how many frames before its own a packet depends on, in the search for attacks.
	Before = attackHistory*shortLines + PacketFrames - attackStart
	// After is how many it depends on after them: the rest of its window, and the same search.
	After = PacketFrames + attackStart

	// Config is the AudioSpecificConfig: low complexity, 48 kHz, two channels.
	Config = "\x11\x90"

	channels = 2
	// maxPacketBytes is the size of a decoder's buffer.
	maxPacketBytes = channels * 6144 / 8
)

// An Encoder is working space for one goroutine. The zero value is ready to use.
type Encoder struct {
	levels    []level
	transform transform
	layout    layout
	channels  [channels]channel
	midSide   [maxBands]bool
}

// Encode appends packets to data and their sizes to sizes. The mix has left and
// right in turn: Before frames, then PacketFrames for each packet, then After.
func (e *Encoder) Encode(data []byte, sizes []uint32, mix []float32) ([]byte, []uint32, error) {
	var ok bool
	if e.levels, ok = appendLevels(e.levels[:0], mix); !ok {
		return nil, nil, errors.New("cannot encode the sound: a sample is NaN or far out of range")
	}
	for at := Before; at+PacketFrames+After <= len(mix)/channels; at += PacketFrames {
		e.layout.choose(e.levels, (at+attackStart)/shortLines)
		for ch := range e.channels {
			e.transform.run(&e.channels[ch].lines, mix[channels*at+ch:], e.layout.sequence)
		}
		start := len(data)
		data = e.appendPacket(data)
		sizes = append(sizes, uint32(len(data)-start))
	}
	return data, sizes, nil
}

func (e *Encoder) appendPacket(data []byte) []byte {
	for ch := range e.channels {
		e.channels[ch].mask(&e.layout)
	}
	e.joinChannels()
	// Only the rarest sound overflows a packet, and then all of it is made coarser.
	for coarser := 0; ; coarser += 2 {
		for ch := range e.channels {
			e.channels[ch].quantize(&e.layout, coarser)
		}
		if out := e.write(data); len(out)-len(data) <= maxPacketBytes {
			return out
		}
	}
}
