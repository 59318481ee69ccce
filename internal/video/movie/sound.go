package movie

import "context"

const (
	packetFrames = 1024 // stereo frames in one AAC packet
	priming      = 1024 // frames that a decoder gives before the first true one
)

// A sound is the encoded mix.
type sound struct {
	config []byte // AudioSpecificConfig
	frames int
	chunks []chunk
}

// AddAudio encodes the movie's sound: that many 48 kHz stereo frames, which each
// call of read continues by filling dst with left and right in turn. It may run
// beside AddGroup. A movie for which it is not called has no sound track.
func (w *Writer) AddAudio(ctx context.Context, read func(dst []float32), frames int) error {
	if frames <= 0 {
		return nil
	}
	encoder, err := newAACEncoder()
	if err != nil {
		return err
	}
	s := &sound{config: encoder.config(), frames: frames}
	var data []byte
	var sizes []uint32
	mix := make([]float32, channels*packetFrames)
	// Each step gives the packet of the step before, so the last one reads nothing.
	packets := (priming + frames + packetFrames - 1) / packetFrames
	for step := range packets + 1 {
		if err := ctx.Err(); err != nil {
			return err
		}
		n := channels * min(max(frames-step*packetFrames, 0), packetFrames)
		if n > 0 {
			read(mix[:n])
		}
		clear(mix[n:])
		before := len(data)
		if data, err = encoder.encode(data, mix); err != nil {
			return err
		}
		if step > 0 {
			sizes = append(sizes, uint32(len(data)-before))
		}
		if len(sizes) == sampleRate/chunksPerSecond/packetFrames || step == packets {
			at, err := w.spool.add(data)
			if err != nil {
				return err
			}
			start := int64(step-len(sizes))*packetFrames - priming
			s.chunks = append(s.chunks, chunk{spooled: at, sizes: sizes, start: start})
			data, sizes = data[:0], nil
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sound = s
	return nil
}
