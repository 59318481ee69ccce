package movie

import (
	"cmp"
	"context"
	"sync"

	"github.com/retake-engine/retake/internal/base/crew"
	"github.com/retake-engine/retake/internal/video/aac"
)

const (
	// A chunk of sound is encoded on its own, and so is the unit of parallel work.
	chunkPackets = sampleRate / chunksPerSecond / aac.PacketFrames
	// batchPackets are read at a time: 16 s, in 6 MB.
	batchPackets = 32 * chunkPackets
)

// A sound is the encoded mix.
type sound struct {
	frames int
	chunks []chunk
}

// AddAudio encodes the movie's sound: that many 48 kHz stereo frames, which each
// call of read continues by filling dst with left and right in turn. It may run
// beside AddGroup. A movie for which it is not called has no sound track.
func (w *Writer) AddAudio(ctx context.Context, helpers *crew.Crew, read func(dst []float32), frames int) error {
	if frames <= 0 {
		return nil
	}
	packets := (aac.Priming + frames + aac.PacketFrames - 1) / aac.PacketFrames
	s := &sound{frames: frames, chunks: make([]chunk, (packets+chunkPackets-1)/chunkPackets)}
	mix := make([]float32, samplesAround(min(packets, batchPackets)))
	// The start of mix is already there: silence at first, and then the end of the last batch.
	held, unread := channels*(aac.Before+aac.Priming), channels*frames
	for first := 0; first < packets; first += batchPackets {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := min(batchPackets, packets-first)
		mix = mix[:samplesAround(batch)]
		n := min(unread, len(mix)-held)
		read(mix[held : held+n])
		clear(mix[held+n:])
		errs := make([]error, (batch+chunkPackets-1)/chunkPackets)
		helpers.Each(len(errs), func(i int) {
			at := i * chunkPackets
			c := &s.chunks[(first+at)/chunkPackets]
			c.start = int64(first+at)*aac.PacketFrames - aac.Priming
			errs[i] = w.encodeChunk(c, mix[channels*at*aac.PacketFrames:][:samplesAround(min(chunkPackets, batch-at))])
		})
		if err := cmp.Or(errs...); err != nil {
			return err
		}
		held, unread = copy(mix, mix[channels*batch*aac.PacketFrames:]), unread-n
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sound = s
	return nil
}

// samplesAround returns how many samples it takes to encode so many packets.
func samplesAround(packets int) int {
	return channels * (aac.Before + packets*aac.PacketFrames + aac.After)
}

// A chunkEncoder is the working space for one chunk of sound.
type chunkEncoder struct {
	aac.Encoder
	data []byte
}

var chunkEncoders = sync.Pool{New: func() any { return new(chunkEncoder) }}

func (w *Writer) encodeChunk(c *chunk, mix []float32) (err error) {
	e := chunkEncoders.Get().(*chunkEncoder)
	defer chunkEncoders.Put(e)
	if e.data, c.sizes, err = e.Encode(e.data[:0], make([]uint32, 0, chunkPackets), mix); err != nil {
		return err
	}
	c.spooled, err = w.spool.add(e.data)
	return err
}
