package stage

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Label is text that has been made to fit.
type Label struct {
	Text string
	Size int
}

func (s *Style) options(size int) gfx.TextOptions {
	return gfx.TextOptions{Size: size, Font: s.Font, Thicken: true}
}

// Width returns how wide a label is drawn.
func (s *Style) Width(l Label) float64 { return float64(gfx.TextWidth(l.Text, s.options(l.Size))) }

// Fit shrinks text from a size toward the smallest allowed, and then cuts it and says so, until it is no wider than width.
func (s *Style) Fit(text string, width float64, largest int) Label {
	l := Label{text, max(largest, s.SmallText())}
	for l.Size > s.SmallText() && s.Width(l) > width {
		l.Size--
	}
	for letters := []rune(text); s.Width(l) > width && len(letters) > 1; {
		letters = letters[:len(letters)-1]
		l.Text = strings.TrimSpace(string(letters)) + "…"
	}
	if l.Text != text && s.Note != nil {
		s.Note(fmt.Sprintf("%q is too long for its place, and is drawn as %q", text, l.Text))
	}
	return l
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
	c.Text(l.Text, at.Sub(fmath.V(0, float64(l.Size/2))), gfx.TextOptions{Size: l.Size, Align: align, Color: color, Thicken: true})
}

// DrawLines centres some lines on a point.
func DrawLines(c *gfx.Canvas, lines []Label, at fmath.Vec, color gfx.Color) {
	for i, l := range lines {
		l.Draw(c, at.Add(fmath.V(0, float64((2*i+1-len(lines))*(l.Size*4/3+1)/2))), gfx.AlignCenter, color)
	}
}

// Number returns a whole number as a label.
func Number(n, size int) Label { return Label{strconv.Itoa(n), size} }
