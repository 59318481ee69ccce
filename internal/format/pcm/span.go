package pcm

import "slices"

// Span is the part of a compressed file's decoded frames that its encoder was
// given. The rest is delay and padding, which would be a gap in a loop.
type Span struct {
	Rate   int   // at which the frames are counted
	Skip   int64 // frames of delay
	Frames int64 // after those; zero means all
	// Padding is the most frames at the end that may be padding, where the file
	// does not say. Those of them that are quiet are taken to be.
	Padding int
}

// Trim drops what lies outside the span. A sound that would vanish stays whole.
func (s *Samples) Trim(span Span) {
	if span.Rate <= 0 {
		return
	}
	scaled := func(frames int64) int {
		return int(min(float64(frames)*float64(s.Rate)/float64(span.Rate), float64(s.Frames())))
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
	s.Data = s.Data[:len(s.Data)-stride*s.quietEnd(scaled(int64(span.Padding)))]
}

// quietEnd counts the frames at the end, up to most, that are far below the level just before them.
func (s *Samples) quietEnd(most int) int {
	const quiet = 1.0 / 16
	n := min(2*most, s.Frames())
	if n == 0 {
		return 0
	}
	levels, right := make([]float32, n), make([]float32, n)
	s.Stereo(levels, right, s.Frames()-n)
	for i, left := range levels {
		levels[i] = max(left, -left, right[i], -right[i])
	}
	count, floor := 0, slices.Max(levels)*quiet
	for count < most && levels[n-1-count] < floor {
		count++
	}
	return count
}
