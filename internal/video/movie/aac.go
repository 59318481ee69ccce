//go:build !release

package movie

import (
	"fmt"

	aac "github.com/tphakala/go-aac"
)

// aacSettings buys quality with bits instead of time. The sound is a small part of
// the file, and the tools that are off here only help when bits are scarce. A lower
// cutoff is a little faster, but moves the peak of a sharp click by a sample. With more
// bits than plain music can use, the rate control codes each packet up to six times.
var aacSettings = aac.EncoderConfig{
	SampleRate: sampleRate, Channels: channels,
	Coder: aac.CoderFast, Bitrate: 224_000, Cutoff: 19_000,
	DisableTNS: true, DisablePNS: true, DisableMS: true, DisableIS: true,
}

// An aacEncoder is all that touches go-aac, which is under the LGPL.
type aacEncoder struct {
	codec  *aac.Encoder
	planes [channels][packetFrames]float32
}

func newAACEncoder() (*aacEncoder, error) {
	codec, err := aac.NewEncoder(aacSettings)
	return &aacEncoder{codec: codec}, err
}

func (e *aacEncoder) config() []byte { return e.codec.AudioSpecificConfig() }

// encode takes a packet's worth of the mix, and appends the packet before it.
func (e *aacEncoder) encode(dst []byte, mix []float32) ([]byte, error) {
	for i := range packetFrames {
		e.planes[0][i], e.planes[1][i] = mix[2*i], mix[2*i+1]
	}
	dst, err := e.codec.EncodeFrame(dst, [][]float32{e.planes[0][:], e.planes[1][:]})
	if err != nil {
		return nil, fmt.Errorf("cannot encode the sound: %w", err)
	}
	return dst, nil
}
