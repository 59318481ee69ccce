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

	// cushion is how much sound gathers before playing starts, to ride out a late frame.
	cushion = 50 * millisecond
	// longestQueue bounds the delay when the game's clock runs ahead of the sound card's.
	longestQueue = 200 * millisecond
)

// queue hands samples from the game's goroutine to the sound card's. Neither ever waits for the other.
type queue struct {
	mu      sync.Mutex
	samples []float32
	flowing bool
}

func (q *queue) add(samples []float32) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.samples = append(q.samples, samples...); len(q.samples) > longestQueue {
		q.samples = q.samples[len(q.samples)-cushion:]
	}
}

// Read fills p with little-endian floats, and with silence while the queue is filling.
func (q *queue) Read(p []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	want := len(p) / (channels * sampleBytes) * channels
	clear(p)
	if q.flowing = q.flowing || len(q.samples) >= cushion; q.flowing {
		n := min(want, len(q.samples))
		for i, sample := range q.samples[:n] {
			binary.LittleEndian.PutUint32(p[i*sampleBytes:], math.Float32bits(sample))
		}
		q.samples, q.flowing = q.samples[n:], n == want
	}
	return want * sampleBytes, nil
}
