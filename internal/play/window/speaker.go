//go:build !nowindow

package window

import (
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"
)

// readAhead returns how many stereo frames the sound card reads at once on a system.
func readAhead(goos string) int {
	if goos == "js" {
		return 2048 // a page on plain HTTP has no AudioWorklet, and what stands in takes only a power of two
	}
	return 30 * millisecond / channels
}

// playTime rounds up, since oto rounds down on the way back to frames.
func playTime(frames int) time.Duration {
	return (time.Duration(frames)*time.Second + sampleRate - 1) / sampleRate
}

// Speaker plays interleaved stereo samples at 48 kHz. A process may have one.
type Speaker struct {
	queue  queue
	note   func(string)
	device *oto.Context
	ready  chan struct{}
	player *oto.Player
	broken bool
}

// NewSpeaker returns a speaker that opens the audio device when it is first
// given samples. If there is none, it says so once through note and stays silent.
func NewSpeaker(note func(string)) *Speaker {
	return &Speaker{note: note, queue: queue{gulp: readAhead(runtime.GOOS) * channels}}
}

// Play queues samples, and never waits.
func (s *Speaker) Play(samples []float32) {
	if s.broken {
		return
	}
	if err := s.connect(); err != nil {
		s.broken = true
		s.note("no audio device could be opened, so the game is silent")
	} else if s.player != nil {
		s.queue.add(samples)
	}
}

// connect takes the next step towards a playing device, which opens in the background.
func (s *Speaker) connect() (err error) {
	if s.device == nil {
		quietenDriver()
		s.device, s.ready, err = oto.NewContext(&oto.NewContextOptions{
			SampleRate: sampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: playTime(readAhead(runtime.GOOS)),
		})
		return err
	}
	select {
	case <-s.ready:
	default:
		return nil
	}
	if err := s.device.Err(); err != nil || s.player != nil {
		return err
	}
	s.player = s.device.NewPlayer(&s.queue)
	s.player.SetBufferSize(s.queue.gulp * sampleBytes)
	s.player.Play()
	return nil
}
