package shots

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

// selfCheck runs the checks that need no baseline. Where it can, a check makes
// the picture that would have passed, and so fails like any other comparison.
func (p photo) selfCheck(other photo) (failures []Failure) {
	against := func(check, message string, want *image.RGBA, keepHint bool) {
		r := diff.Compare(diff.Frame(want), diff.Frame(p.picture), diff.Slack{})
		if !keepHint {
			r.Hint = diff.Hint{}
		}
		if !r.Pass {
			failures = append(failures, mismatch(check, message, diff.Frame(want), diff.Frame(p.picture), diff.Slack{}, r))
		}
	}
	if c, ok := onlyColour(p.picture, p.Region); p.NotBlank && ok {
		message := fmt.Sprintf("blank: every pixel is #%02x%02x%02x", c.R, c.G, c.B)
		failures = append(failures, Failure{Check: "not_blank", Message: message, got: encode(p.picture)})
	}
	if p.NoPinholes {
		against("no_pinholes", "the background shows through", p.plugged(), false)
	}
	if p.SameAs != "" {
		want, message := cut(p.picture, p.picture.Rect), fmt.Sprintf("not the same as %q", other.Label)
		draw.Draw(want, p.Region, other.picture, p.Region.Min.Sub(p.Shift), draw.Src)
		if p.Shift != (image.Point{}) {
			message += fmt.Sprintf(" moved by %d,%d", p.Shift.X, p.Shift.Y)
		}
		against("same_as", message, want, true)
	}
	if p.unshown != nil {
		against("window", "the window changed the picture", p.unshown, true)
	}
	return failures
}

func onlyColour(img *image.RGBA, r image.Rectangle) (color.RGBA, bool) {
	first := img.RGBAAt(r.Min.X, r.Min.Y)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if img.RGBAAt(x, y) != first {
				return first, false
			}
		}
	}
	return first, true
}

// screenColour is a background that no game is likely to paint, like a film's green screen.
func screenColour() gfx.Color { return gfx.RGB(3, 251, 7) }

// findBackground says which pixels of crop nothing covers, given the same frame
// drawn over screenColour. If the game covers them all with a backdrop of its
// own, the background of a row is the colour that it has at both ends.
func findBackground(frame, screened *image.RGBA, crop image.Rectangle) []bool {
	isBackground := func(x, y int) bool {
		c := frame.RGBAAt(x, y)
		return c == frame.RGBAAt(0, y) && c == frame.RGBAAt(frame.Rect.Max.X-1, y)
	}
	bare := func(x, y int) bool {
		c := screened.RGBAAt(x, y)
		return c == color.RGBA(screenColour()) && c != frame.RGBAAt(x, y)
	}
	if slices.Contains(mask(frame.Rect, bare), true) {
		isBackground = bare
	}
	return mask(crop, isBackground)
}

func mask(r image.Rectangle, test func(x, y int) bool) []bool {
	m := make([]bool, 0, r.Dx()*r.Dy())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m = append(m, test(x, y))
		}
	}
	return m
}

// plugged returns the picture with its pinholes painted over. A pinhole
// is a patch of background that is closed all round, even at its corners, and
// nowhere thicker than one of the game's pixels.
func (p photo) plugged() *image.RGBA {
	bounds := p.picture.Rect
	out, unvisited := cut(p.picture, bounds), slices.Clone(p.background)
	in := func(m []bool, at image.Point) bool { return at.In(bounds) && m[at.Y*bounds.Dx()+at.X] }
	var patch []image.Point
	for start := range unvisited {
		if !unvisited[start] {
			continue
		}
		patch, unvisited[start] = append(patch[:0], image.Pt(start%bounds.Dx(), start/bounds.Dx())), false
		pinhole := true
		for i := 0; i < len(patch); i++ {
			at := patch[i]
			d := p.density
			thick := in(p.background, at.Add(image.Pt(d, 0))) && in(p.background, at.Add(image.Pt(0, d))) && in(p.background, at.Add(image.Pt(d, d)))
			pinhole = pinhole && !thick && at.In(bounds.Inset(1))
			for k := range 9 {
				if next := at.Add(image.Pt(k%3-1, k/3-1)); in(unvisited, next) {
					patch, unvisited[next.Y*bounds.Dx()+next.X] = append(patch, next), false
				}
			}
		}
		if pinhole {
			p.plug(out, patch)
		}
	}
	return out
}

// plug paints a pinhole in the colour of what lies above its first pixel.
func (p photo) plug(out *image.RGBA, pinhole []image.Point) {
	for _, at := range pinhole {
		c := p.picture.RGBAAt(pinhole[0].X, pinhole[0].Y-1)
		if c == p.picture.RGBAAt(at.X, at.Y) {
			c.R ^= 0x80 // a hole that happens not to show is still a hole
		}
		if at.In(p.Region) {
			out.SetRGBA(at.X, at.Y, c)
		}
	}
}
