package mix

import (
	"math"
	"sync"
)

// maxSample bounds every sample that reaches the mixer, so that no sum overflows.
const maxSample = 16

// Sound is a name and one or more variants. It is safe for concurrent use.
type Sound struct {
	name  string
	count int
	// Either synth or sources supplies the variants.
	synth   func(variant int) Clip
	sources []source

	once  sync.Once
	clips []lazyClip
}

type lazyClip struct {
	once sync.Once
	clip Clip
}

// source is one variant of a sound, at 48 kHz. It is safe for concurrent use.
type source interface {
	// shape returns the length in frames, and whether the two channels differ.
	shape() (frames int, stereo bool)
	// open returns a reader for one voice.
	open(loop bool) reader
}

// reader fills left, and right for a stereo source, with the frames that start
// at from. Frames before 0 are silent, as are those past the end unless it
// loops. From one call to the next, from never goes back by more than maxTaps.
type reader func(left, right []float32, from int)

// Synth returns a sound whose variants are each built when first heard.
func Synth(name string, variants int, build func(variant int) Clip) *Sound {
	return &Sound{name: name, count: variants, synth: build}
}

// Name returns the name under which the sound's cues are logged.
func (s *Sound) Name() string { return s.name }

// Frames returns the length of the first variant, in samples of one channel.
func (s *Sound) Frames() int {
	frames, _ := s.variant(0).shape()
	return frames
}

// variant returns variant n, counting round as often as needed.
func (s *Sound) variant(n uint32) source {
	if len(s.sources) > 0 {
		return s.sources[n%uint32(len(s.sources))]
	}
	if s.synth == nil {
		return &Clip{}
	}
	s.once.Do(func() { s.clips = make([]lazyClip, max(1, s.count)) })
	n %= uint32(len(s.clips))
	lazy := &s.clips[n]
	lazy.once.Do(func() { lazy.clip = s.synth(int(n)).sane() })
	return &lazy.clip
}

// Clip is samples in memory. Right is nil for mono.
type Clip struct{ Left, Right []float32 }

// sane returns the clip with channels of one length and every sample in range.
// It never writes to the builder's slices, which other sounds may share.
func (c Clip) sane() Clip {
	frames := max(len(c.Left), len(c.Right))
	c.Left = saneChannel(c.Left, frames)
	if c.Right != nil {
		c.Right = saneChannel(c.Right, frames)
	}
	return c
}

func saneChannel(samples []float32, frames int) []float32 {
	// Magnitudes, NaN above all, are in the order of their bits.
	var largest uint32
	for _, x := range samples {
		largest = max(largest, math.Float32bits(x)<<1)
	}
	if len(samples) == frames && largest <= math.Float32bits(maxSample)<<1 {
		return samples
	}
	mended := make([]float32, frames)
	for i, x := range samples {
		if !math.IsNaN(float64(x)) {
			mended[i] = max(-maxSample, min(x, maxSample))
		}
	}
	return mended
}

func (c *Clip) shape() (frames int, stereo bool) { return len(c.Left), c.Right != nil }

func (c *Clip) open(loop bool) reader {
	return extend(len(c.Left), loop, func(left, right []float32, from int) {
		copy(left, c.Left[from:])
		if c.Right != nil {
			copy(right, c.Right[from:])
		}
	})
}

// extend makes a reader from one that only knows frames 0 up to frames.
func extend(frames int, loop bool, inside reader) reader {
	return func(left, right []float32, from int) {
		for len(left) > 0 {
			n := len(left)
			if from < 0 || frames == 0 || (from >= frames && !loop) {
				if from < 0 {
					n = min(n, -from)
				}
				clear(left[:n])
				clear(right[:n])
			} else {
				at := from % frames
				n = min(n, frames-at)
				inside(left[:n], right[:n], at)
			}
			left, right, from = left[n:], right[n:], from+n
		}
	}
}
