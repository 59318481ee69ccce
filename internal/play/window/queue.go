//go:build !nowindow

package window

import (
	"encoding/binary"
	"math"
	"sync"
)

const (
	sampleRate  = 48000
	channels    = 2
	sampleBytes = 4
	millisecond = channels * sampleRate / 1000 // in samples

	// oneFrame is the most sound that a frame on time brings.
	oneFrame = 20 * millisecond
	// longestStall is the most that the game makes up after a stall, and a little over.
	longestStall = 110 * millisecond
	// longestBacklog bounds the added delay when the game's clock runs ahead of the sound card's.
	longestBacklog = 150 * millisecond
)

// queue hands samples from the game's goroutine to the sound card's. Neither ever waits for the other.
type queue struct {
	mu      sync.Mutex
	samples []float32
	flowing bool
	gulp    int  // how many samples the sound card reads at once
	ranDry  bool // since the last add
	stalls  bool // the game has been late enough to be heard
}

// cushion is how much sound gathers before playing starts. Only a machine that stalls pays for a long one.
func (q *queue) cushion() int {
	if q.stalls {
		return q.gulp + oneFrame + longestStall
	}
	return q.gulp + oneFrame
}

func (q *queue) add(samples []float32) {
	q.mu.Lock()
	defer q.mu.Unlock()
	// A pause empties the queue too, but only a stall is followed by the sound that it held up.
	q.stalls, q.ranDry = q.stalls || q.ranDry && len(samples) > oneFrame, false
	if q.samples = append(q.samples, samples...); len(q.samples) > q.cushion()+longestBacklog {
		q.samples = q.samples[len(q.samples)-q.cushion():]
	}
}

// Read fills p with little-endian floats, and with silence while the queue is filling.
func (q *queue) Read(p []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	want := len(p) / (channels * sampleBytes) * channels
	clear(p)
	if q.flowing = q.flowing || len(q.samples) >= q.cushion(); q.flowing {
		n := min(want, len(q.samples))
		for i, sample := range q.samples[:n] {
			binary.LittleEndian.PutUint32(p[i*sampleBytes:], math.Float32bits(sample))
		}
		q.samples, q.flowing, q.ranDry = q.samples[n:], n == want, n < want
	}
	return want * sampleBytes, nil
}
