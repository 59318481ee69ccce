package diff

import (
	"bytes"
	"fmt"
	"image"
	"iter"
	"math"
	"strconv"
)

// Slack is how much of a difference to let pass. The zero Slack is exact.
type Slack struct {
	// Tolerance is how many 8-bit levels a channel may be off before its pixel counts as changed.
	Tolerance int
	// MaxPixels is how many pixels may change.
	MaxPixels int
}

// Box is a rectangle as people and JSON read it.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Rect returns the same rectangle.
func (b Box) Rect() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

func (b Box) String() string { return fmt.Sprintf("%dx%d at %d,%d", b.Width, b.Height, b.X, b.Y) }

// Result describes a comparison. Pictures of two sizes are laid corner on
// corner, and a pixel that only one of them has counts as changed.
type Result struct {
	// Pass says that the difference, if any, is within the slack.
	Pass bool `json:"-"`
	// Pixels is how many changed by more than the tolerance, and Box holds them all.
	Pixels int `json:"pixels"`
	Box    Box `json:"box,omitzero"`
	// Largest is the largest difference in one channel, in 8-bit levels.
	Largest float64 `json:"largest"`
	// PSNR is in decibels, over red, green and blue, and alpha too if it changed.
	// It is zero if no pixel that both pictures have differs.
	PSNR float64 `json:"psnr,omitzero"`
	Hint Hint    `json:"hint,omitzero"`
}

// Exact reports whether the pictures have the same size and pixels.
func (r Result) Exact() bool { return r.Pixels == 0 && r.Largest == 0 }

func (r Result) String() string {
	s := "1 pixel differs"
	if r.Pixels != 1 {
		s = fmt.Sprintf("%d pixels differ", r.Pixels)
	}
	if r.Pixels > 0 {
		s += fmt.Sprintf(", in %v", r.Box)
	}
	if r.Largest > 0 {
		s += fmt.Sprintf("; largest difference %s, PSNR %.1f dB", strconv.FormatFloat(r.Largest, 'f', -1, 64), r.PSNR)
	}
	return s
}

// pair is two pictures being compared.
type pair struct {
	want, got Picture
	tolerance int // on the 16-bit scale
}

func (p pair) whole() image.Rectangle { return p.want.plain.Rect.Union(p.got.plain.Rect) }

func (p pair) changed(at image.Point) bool {
	inWant, inGot := p.want.has(at), p.got.has(at)
	if !inWant || !inGot {
		return inWant != inGot
	}
	largest, _ := distance(p.want.at(at), p.got.at(at))
	return largest > p.tolerance
}

// sameRow is the fast path past rows that are equal byte for byte.
func (p pair) sameRow(y int) bool {
	if p.want.deep != nil || p.got.deep != nil || p.want.Size() != p.got.Size() {
		return false
	}
	a, b, n := p.want.plain, p.got.plain, 4*p.want.Size().X
	return bytes.Equal(a.Pix[y*a.Stride:][:n], b.Pix[y*b.Stride:][:n])
}

// Compare says how got differs from want.
func Compare(want, got Picture, slack Slack) Result {
	p := pair{want, got, slack.Tolerance * level}
	var (
		r        Result
		box      image.Rectangle
		largest  int
		squares  float64
		channels = 3.0
	)
	whole, shared := p.whole(), want.plain.Rect.Intersect(got.plain.Rect)
	for y := range whole.Dy() {
		if p.sameRow(y) {
			continue
		}
		for at := range points(image.Rect(0, y, whole.Dx(), y+1)) {
			if at.In(shared) {
				a, b := want.at(at), got.at(at)
				if a == b {
					continue
				}
				d, s := distance(a, b)
				largest, squares = max(largest, d), squares+float64(s)
				if a.alpha() != b.alpha() {
					channels = 4
				}
			}
			if p.changed(at) {
				r.Pixels++
				box = box.Union(image.Rect(at.X, y, at.X+1, y+1))
			}
		}
	}
	r.Box = Box{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}
	r.Pass = want.Size() == got.Size() && r.Pixels <= slack.MaxPixels
	if largest > 0 {
		r.Largest = math.Round(float64(largest)*1000/level) / 1000
		mean := squares / channels / float64(shared.Dx()*shared.Dy())
		r.PSNR = math.Round(1000*math.Log10(0xffff*0xffff/mean)) / 100
	}
	if r.Pixels > 0 {
		r.Hint = p.hint(r)
	}
	return r
}

// points yields a rectangle's pixels in reading order.
func points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
