package pcm

import (
	"cmp"
	"slices"
)

// Span is the part of a compressed file's decoded frames that its encoder was
// given. The rest is delay and padding, which would be a gap in a loop.
type Span struct {
	Rate   int   // at which the frames are counted; zero means the samples' own
	Skip   int64 // frames of delay
	Frames int64 // after those; zero means all
	// Where the file does not say, Delay and Padding are the most frames at the start
	// and at the end that may be such. Those of them that are quiet are taken to be.
	Delay, Padding int64
}

// Trim drops what lies outside the span. A sound that would vanish stays whole.
func (s *Samples) Trim(span Span) {
	scaled := func(frames int64) int {
		return int(min(float64(frames)*float64(s.Rate)/float64(cmp.Or(span.Rate, s.Rate)), float64(s.Frames())))
	}
	from, to := scaled(max(span.Skip, 0)), s.Frames()
	if span.Frames > 0 {
		to = min(to, from+scaled(span.Frames))
	}
	if from >= to {
		return
	}
	stride := s.Channels * s.Encoding.Bytes
	s.Data = s.Data[from*stride : to*stride]
	s.Data = s.Data[stride*s.quiet(scaled(span.Delay), false):]
	s.Data = s.Data[:len(s.Data)-stride*s.quiet(scaled(span.Padding), true)]
}

// quiet counts the frames at one end, up to most, that are far below the level next to them.
func (s *Samples) quiet(most int, atEnd bool) int {
	const share = 1.0 / 16
	n := min(2*most, s.Frames())
	if n == 0 {
		return 0
	}
	levels, right := make([]float32, n), make([]float32, n)
	if atEnd {
		s.Stereo(levels, right, s.Frames()-n)
	} else {
		s.Stereo(levels, right, 0)
	}
	for i, left := range levels {
		levels[i] = max(left, -left, right[i], -right[i])
	}
	if atEnd {
		slices.Reverse(levels)
	}
	count, floor := 0, slices.Max(levels)*share
	for count < most && levels[count] < floor {
		count++
	}
	return count
}
