package stage

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/segmenter"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Label is text that has been made to fit.
type Label struct {
	Text string
	Size int
}

func (s *Style) options(size int) gfx.TextOptions {
	return gfx.TextOptions{Size: size, Font: s.Font}
}

// Width returns how wide a label is drawn.
func (s *Style) Width(l Label) float64 { return float64(gfx.TextWidth(l.Text, s.options(l.Size))) }

// fitKey is all that decides how text is fitted. A height of 0 stands for one line.
type fitKey struct {
	text           string
	room           fmath.Vec
	least, largest int
}

// remembered calls fit once for a key, since most text is drawn in every frame.
func (s *Style) remembered(k fitKey, fit func(fitKey) []Label) []Label {
	labels, ok := s.fitted.Load(k)
	if !ok {
		labels, _ = s.fitted.LoadOrStore(k, fit(k))
	}
	return labels.([]Label)
}

// Fit shrinks text from a size toward the smallest allowed, and then cuts it and says so, until it is no wider than width.
func (s *Style) Fit(text string, width float64, largest int) Label {
	return s.remembered(fitKey{text, fmath.V(width, 0), s.SmallText, largest}, s.fitLine)[0]
}

// fits reports whether Fit would leave text whole.
func (s *Style) fits(text string, width float64) bool {
	return s.Width(Label{text, s.SmallText}) <= width
}

func (s *Style) fitLine(k fitKey) []Label {
	l := Label{k.text, max(k.largest, k.least)}
	for l.Size > k.least && s.Width(l) > k.room.X {
		l.Size--
	}
	if s.Width(l) > k.room.X {
		for _, start := range slices.Backward(beginnings(k.text)) {
			if l.Text = start + "…"; s.Width(l) <= k.room.X {
				break
			}
		}
	}
	if l.Text != k.text && s.Note != nil {
		s.Note(fmt.Sprintf("%q is too long for its place, and is drawn as %q", k.text, l.Text))
	}
	return []Label{l}
}

// beginnings returns what text may be cut down to, the shortest first. No flag, emoji or accented letter is cut in two.
func beginnings(text string) (all []string) {
	const joiner = '\u200d'
	var s segmenter.Segmenter
	letters := []rune(text)
	s.Init(letters)
	for each := s.GraphemeIterator(); each.Next(); {
		if end := each.Grapheme().Offset; end > 0 && letters[end-1] != joiner {
			all = append(all, strings.TrimSpace(string(letters[:end])))
		}
	}
	return all
}

// pitch returns the px from one line of a size to the next.
func pitch(size int) int { return size*4/3 + 1 }

// Wrap is Fit for text that may fill a room with its lines. It is as large as it can be without a word being broken.
func (s *Style) Wrap(text string, room fmath.Vec, largest int) []Label {
	return s.remembered(fitKey{text, room, s.SmallText, largest}, s.fitLines)
}

func (s *Style) fitLines(k fitKey) (labels []Label) {
	var lines []string
	size, most := max(k.largest, k.least)+1, 0
	for done := false; !done; {
		size--
		lines, most = gfx.Wrap(k.text, int(k.room.X), s.options(size)), max(int(k.room.Y)/pitch(size), 1)
		// A word is broken only if it is too long at any size.
		broken := slices.ContainsFunc(strings.Fields(k.text), func(word string) bool {
			return s.Width(Label{word, size}) > k.room.X && s.fits(word, k.room.X)
		})
		done = size == k.least || len(lines) <= most && pitch(size) <= int(k.room.Y) && !broken
	}
	if len(lines) > most {
		lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
	}
	for _, line := range lines {
		labels = append(labels, s.Fit(line, k.room.X, size))
	}
	return labels
}

// Holds reports whether Write would leave some text whole.
func (s *Style) Holds(text string, place fmath.Rect) bool {
	return len(gfx.Wrap(text, int(place.Size().X), s.options(s.SmallText)))*pitch(s.SmallText) <= int(place.Size().Y)
}

// Write fills a place with some text, in the middle.
func (s *Style) Write(c *gfx.Canvas, text string, place fmath.Rect, largest int, color gfx.Color) {
	DrawLines(c, s.Wrap(text, place.Size(), largest), whole(place.Center()), color)
}

func whole(p fmath.Vec) fmath.Vec { return fmath.V(math.Floor(p.X), math.Floor(p.Y)) }

// box returns what a label covers, with its outline, when it is centred on a point.
func (s *Style) box(l Label, at fmath.Vec) fmath.Rect {
	return around(at, fmath.V(s.Width(l), float64(l.Size))).Grow(2)
}

// Draw centres the label on at.Y.
func (l Label) Draw(c *gfx.Canvas, at fmath.Vec, align gfx.Align, color gfx.Color) {
	c.Text(l.Text, at.Sub(fmath.V(0, float64(l.Size/2))), gfx.TextOptions{Size: l.Size, Align: align, Color: color})
}

// DrawLines centres some lines on a point.
func DrawLines(c *gfx.Canvas, lines []Label, at fmath.Vec, color gfx.Color) {
	for i, l := range lines {
		l.Draw(c, at.Add(fmath.V(0, float64((2*i+1-len(lines))*pitch(l.Size)/2))), gfx.AlignCenter, color)
	}
}

// Number returns a whole number as a label.
func Number(n, size int) Label { return Label{Short(n), size} }

// Short writes a whole number in at most five characters, as 9999, 12.3k, 250k or 1.25M.
func Short(n int) string {
	unit, suffix := 1000, "k"
	switch {
	case n < 0:
		return "-" + Short(-n)
	case n < 10_000:
		return strconv.Itoa(n)
	case n >= 1_000_000:
		unit, suffix = 1_000_000, "M"
	}
	whole, part := strconv.Itoa(n/unit), fmt.Sprintf("%03d", n%unit/(unit/1000))
	return strings.TrimSuffix(whole+"."+strings.TrimRight(part[:max(3-len(whole), 0)], "0"), ".") + suffix
}
