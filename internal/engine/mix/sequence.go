package mix

import (
	"cmp"
	"slices"
	"sync"

	"github.com/retake-engine/retake/fmath"
)

const maxSequenceSeconds = 3600

// Note is one sound in a sequence; see audio.Note.
type Note struct {
	Sound           *Sound
	Variant         int
	At, Volume, Pan float64
}

// Sequence returns a stereo sound that sums notes as it is read, so that a piece
// of any length costs only its distinct notes, and only those that are heard.
func Sequence(name string, seconds float64, score func() []Note) *Sound {
	return &Sound{name: name, sources: []source{&sequence{seconds: seconds, score: score}}}
}

type sequence struct {
	seconds float64
	score   func() []Note
	once    sync.Once
	notes   []placedNote // by start
}

type placedNote struct {
	sound       *Sound
	variant     uint32
	start       int
	left, right float32
}

func toFrames(seconds float64) int {
	return fmath.Round(fmath.Mul(fmath.Clamp(seconds, 0, maxSequenceSeconds), SampleRate))
}

func (s *sequence) shape() (frames int, stereo bool) { return toFrames(s.seconds), true }

func (s *sequence) place() {
	score, frames := s.score(), toFrames(s.seconds)
	s.notes = make([]placedNote, 0, len(score))
	for _, n := range score {
		if start := toFrames(n.At); n.Sound != nil && start < frames {
			volume := clampVolume(orOne(n.Volume))
			left, right := panGains(clampPan(n.Pan))
			s.notes = append(s.notes, placedNote{n.Sound, uint32(n.Variant), start, float32(volume * volume * left), float32(volume * volume * right)})
		}
	}
	slices.SortStableFunc(s.notes, func(a, b placedNote) int { return cmp.Compare(a.start, b.start) })
}

func (s *sequence) open(loop bool) reader {
	s.once.Do(s.place)
	p := &performance{notes: s.notes, frames: toFrames(s.seconds), loop: loop}
	return p.read
}

// performance is one voice's way through a sequence. When it loops, notes ring on into the next lap.
type performance struct {
	notes    []placedNote
	frames   int
	loop     bool
	begun    int // notes, counting on through the laps
	sounding []soundingNote
	scratch  [2][]float32
}

type soundingNote struct {
	start, end  int
	left, right float32
	clip        *Clip  // read in place if the note is one,
	read        reader // and otherwise through scratch
	stereo      bool
}

func (p *performance) read(left, right []float32, from int) {
	clear(left)
	clear(right)
	to := from + len(left)
	if !p.loop {
		to = min(to, p.frames)
	}
	p.begin(from, to)
	kept := 0
	for i := range p.sounding {
		n := &p.sounding[i]
		if a, b := max(from, n.start), min(to, n.end); a < b {
			l, r := p.samples(n, a-n.start, b-a)
			addRamp(left[a-from:b-from], l, n.left, 0)
			addRamp(right[a-from:b-from], r, n.right, 0)
		}
		if n.end > from-maxTaps {
			if kept != i {
				p.sounding[kept] = *n
			}
			kept++
		}
	}
	p.sounding = p.sounding[:kept]
}

// begin takes up the notes that start before to, except those long over by from.
func (p *performance) begin(from, to int) {
	for ; len(p.notes) > 0; p.begun++ {
		n := &p.notes[p.begun%len(p.notes)]
		start := p.begun/len(p.notes)*p.frames + n.start
		if start >= to {
			return
		}
		src := n.sound.variant(n.variant)
		frames, stereo := src.shape()
		if start+frames <= from-maxTaps {
			continue
		}
		note := soundingNote{start: start, end: start + frames, left: n.left, right: n.right, stereo: stereo}
		if note.clip, _ = src.(*Clip); note.clip == nil {
			note.read = src.open(false)
		}
		p.sounding = append(p.sounding, note)
	}
}

func (p *performance) samples(n *soundingNote, at, count int) (left, right []float32) {
	if n.clip != nil {
		if left = n.clip.Left[at:]; n.stereo {
			return left, n.clip.Right[at:]
		}
		return left, left
	}
	left, right = grow(&p.scratch, count)
	if n.read(left, right, at); n.stereo {
		return left, right
	}
	return left, left
}

// grow returns the first n frames of a working buffer, which it enlarges if need be.
func grow(buffer *[2][]float32, n int) (left, right []float32) {
	if len(buffer[0]) < n {
		*buffer = [2][]float32{make([]float32, 2*n), make([]float32, 2*n)}
	}
	return buffer[0][:n], buffer[1][:n]
}
