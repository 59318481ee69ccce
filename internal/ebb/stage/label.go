package stage

import (
	"fmt"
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

// Fit shrinks text from a size toward the smallest allowed, and then cuts it and says so, until it is no wider than width.
func (s *Style) Fit(text string, width float64, largest int) Label {
	l := Label{text, max(largest, s.SmallText())}
	for l.Size > s.SmallText() && s.Width(l) > width {
		l.Size--
	}
	if s.Width(l) > width {
		for _, start := range slices.Backward(beginnings(text)) {
			if l.Text = start + "…"; s.Width(l) <= width {
				break
			}
		}
	}
	if l.Text != text && s.Note != nil {
		s.Note(fmt.Sprintf("%q is too long for its place, and is drawn as %q", text, l.Text))
	}
	return l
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

// Wrap is Fit for text that may take some lines. It takes the fewest, at the largest size that allows so few.
func (s *Style) Wrap(text string, width float64, largest, most int) (labels []Label) {
	size := max(largest, s.SmallText())
	wrap := func(size int) []string { return gfx.Wrap(text, int(width), s.options(size)) }
	// A heading shrinks by up to a third before it takes another line.
	fewest := len(wrap(max(2*size/3, s.SmallText())))
	for size > s.SmallText() && len(wrap(size)) > min(fewest, most) {
		size--
	}
	lines := wrap(size)
	if len(lines) > most {
		lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
	}
	for _, line := range lines {
		labels = append(labels, s.Fit(line, width, size))
	}
	return labels
}

// Draw centres the label on at.Y.
func (l Label) Draw(c *gfx.Canvas, at fmath.Vec, align gfx.Align, color gfx.Color) {
	c.Text(l.Text, at.Sub(fmath.V(0, float64(l.Size/2))), gfx.TextOptions{Size: l.Size, Align: align, Color: color})
}

// DrawLines centres some lines on a point.
func DrawLines(c *gfx.Canvas, lines []Label, at fmath.Vec, color gfx.Color) {
	for i, l := range lines {
		l.Draw(c, at.Add(fmath.V(0, float64((2*i+1-len(lines))*(l.Size*4/3+1)/2))), gfx.AlignCenter, color)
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
