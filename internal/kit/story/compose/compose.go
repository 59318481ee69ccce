// Package compose is the state of a story's picture: the handles, how each is placed and tinted, and how
// that changes with time. It has no pixels, so every host gives a script's queries the same answers.
//
// It imports only fmath.
package compose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// The limits of a picture.
const (
	MaxHandles    = 4096
	MaxCrossFades = 32
)

// Part is something about a handle that can change over time.
type Part int

// The parts.
const (
	Offset Part = iota
	Scale
	Angle
	Tint
)

// Usual returns what a new handle has.
func (p Part) Usual() Value { return [...]Value{Scale: {1, 1}, Tint: {255, 255, 255, 255}}[p] }

// Handle shows part of a slot. A point p of To lies at Anchor + Angle(Scale × (p − Anchor)) + Offset.
type Handle struct {
	Number, Slot int
	// Bound says that it has been given something to show.
	Bound        bool
	From, Anchor fmath.Vec
	To           fmath.Rect
	Tracks       [4]Track // by Part
	Loops        [4]Loop
	// Frames steps through a sheet. Its To has the number of frames, and of columns.
	Frames Loop
	// Detached motions are not waited for, nor cut short.
	Detached, Additive bool
}

// NewHandle returns one that shows nothing.
func NewHandle(number int) Handle {
	h := Handle{Number: number}
	for p := range h.Tracks {
		h.Tracks[p].to = Part(p).Usual()
	}
	return h
}

// Range is the handles from First on.
type Range struct{ First, Count int }

// Has reports whether a handle's number is in the range.
func (r Range) Has(number int) bool { return number >= r.First && number-r.First < r.Count }

// CrossFade shows two ranges of handles, one giving way to the other, in the place of the handle Key.
type CrossFade struct {
	Key      int
	Old, New Range
	Span
}

// Curtain covers the handles with one picture that gives way to another. Each is a slot, Black or White.
type Curtain struct {
	From, To int
	Span
}

// The plain pictures of a Curtain.
const (
	Black = -1
	White = -2
)

// Stage is all of that. Make one with New.
type Stage struct {
	Now     Time
	Handles []*Handle // by number
	// Camera moves the handles of Filmed as one.
	Camera     Handle
	Filmed     Range
	CrossFades []CrossFade // by key
	Curtain    *Curtain
	// Hold is the least that the next wait for the motions lasts.
	Hold Span
	// Made and Erased, if set, hear of each handle that comes or goes.
	Made, Erased func(*Handle)
}

// New returns an empty stage.
func New() *Stage { return &Stage{Camera: NewHandle(0)} }

func (s *Stage) search(number int) (int, bool) {
	return slices.BinarySearchFunc(s.Handles, number, func(h *Handle, number int) int { return cmp.Compare(h.Number, number) })
}

// Find returns a handle, or nil.
func (s *Stage) Find(number int) *Handle {
	if i, found := s.search(number); found {
		return s.Handles[i]
	}
	return nil
}

// Make returns a handle, which is new if there was none. With an error, it is on no stage.
func (s *Stage) Make(number int) (*Handle, error) {
	i, found := s.search(number)
	if found {
		return s.Handles[i], nil
	}
	h := new(NewHandle(number))
	if len(s.Handles) == MaxHandles {
		return h, fmt.Errorf("more than %d handles are in use", MaxHandles)
	}
	if s.Handles = slices.Insert(s.Handles, i, h); s.Made != nil {
		s.Made(h)
	}
	return h, nil
}

// Within returns the handles of a range.
func (s *Stage) Within(r Range) []*Handle {
	first, _ := s.search(r.First)
	end, _ := s.search(r.First + max(r.Count, 0))
	return s.Handles[first:end]
}

// Everything is the range of all handles.
func Everything() Range { return Range{-1 << 31, 1 << 32} }

// Erase removes some handles. Their slots stay.
func (s *Stage) Erase(r Range) {
	gone := s.Within(r)
	for i := 0; i < len(gone) && s.Erased != nil; i++ {
		s.Erased(gone[i])
	}
	first, _ := s.search(r.First)
	s.Handles = slices.Delete(s.Handles, first, first+len(gone))
}

// Put makes a handle like another, with its motions.
func (s *Stage) Put(number int, like Handle) error {
	h, err := s.Make(number)
	like.Number = number
	*h = like
	return err
}

// AddCrossFade starts one, in place of any with its key.
func (s *Stage) AddCrossFade(f CrossFade) error {
	i, found := slices.BinarySearchFunc(s.CrossFades, f.Key, func(f CrossFade, key int) int { return cmp.Compare(f.Key, key) })
	switch {
	case found:
		s.CrossFades[i] = f
	case len(s.CrossFades) == MaxCrossFades:
		return fmt.Errorf("there are more than %d cross-fades; end them with clear-cross-fades", MaxCrossFades)
	default:
		s.CrossFades = slices.Insert(s.CrossFades, i, f)
	}
	return nil
}

// Reset takes everything off the stage.
func (s *Stage) Reset() {
	s.Erase(Everything())
	*s = Stage{Now: s.Now, Camera: NewHandle(0), Made: s.Made, Erased: s.Erased}
}

// awaited yields the motions that a script can wait for.
func (s *Stage) awaited(yield func(*Span)) {
	tracks := func(h *Handle) {
		for i := 0; i < len(h.Tracks) && !h.Detached; i++ {
			yield(&h.Tracks[i].span)
		}
	}
	for _, h := range s.Handles {
		tracks(h)
	}
	tracks(&s.Camera)
	for i := range s.CrossFades {
		yield(&s.CrossFades[i].Span)
	}
	yield(&s.Hold)
}

// Left returns the ticks until those motions are over.
func (s *Stage) Left(c Clock) (ticks int64) {
	s.awaited(func(span *Span) { ticks = max(ticks, span.Left(c, s.Now)) })
	return ticks
}

// Finish ends them now.
func (s *Stage) Finish() { s.awaited(func(span *Span) { *span = Span{} }) }
