package live

import (
	"fmt"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// The measures of a panel, in pixels.
const (
	panelMargin  = 4
	panelPadding = 4
	lineHeight   = 11
)

const maxBannerLines = 6

func (h *Host) overlayLines() []string {
	s, run := h.stats(), h.player.Run()
	state := "playing"
	if s.Paused {
		state = "paused"
	}
	return []string{
		fmt.Sprintf("%.1f fps  %.2f ms  worst %.2f", s.FPS, s.Frame, s.Worst),
		fmt.Sprintf("%s: %s  tick %d", run.Root().Name, state, s.Tick),
		fmt.Sprintf("nodes %d  drawn %d", s.Nodes, s.Drawn),
		fmt.Sprintf("bodies %d  tweens %d", s.Bodies, s.Tweens),
		fmt.Sprintf("time scale %.2f", run.TimeScale()*h.player.Speed),
		fmt.Sprintf("update %.2f  physics %.2f  draw %.2f", s.Update, s.Physics, s.Draw),
	}
}

func panelText() gfx.TextOptions { return gfx.TextOptions{Light: true} }

func panelHeight(lines []string) int { return len(lines)*lineHeight + panelPadding }

// drawPanel draws the statistics at the top left.
func drawPanel(c *gfx.Canvas, lines []string) {
	width := 0
	for _, line := range lines {
		width = max(width, gfx.TextWidth(line, panelText()))
	}
	box := fmath.R(panelMargin, panelMargin, float64(width+2*panelPadding), float64(panelHeight(lines)))
	drawLines(c, box, gfx.Color{R: 12, G: 14, B: 20, A: 215}, lines)
}

// drawBanner draws an error along the bottom.
func drawBanner(c *gfx.Canvas, message string) {
	raster.DropEffects(c) // they could make it unreadable
	size := c.Size()
	lines := wrap(message, size.X-2*panelPadding)
	box := fmath.R(0, float64(size.Y-panelHeight(lines)), float64(size.X), float64(panelHeight(lines)))
	drawLines(c, box, gfx.Color{R: 130, G: 16, B: 28, A: 240}, lines)
}

func drawLines(c *gfx.Canvas, box fmath.Rect, ground gfx.Color, lines []string) {
	c.Use(gfx.Layer{Order: loop.OverlayOrder + 1, Screen: true})
	c.Rect(box, ground)
	c.SetFont(nil) // the lines were measured in the built-in fonts
	for i, line := range lines {
		c.Text(line, box.Min.Add(fmath.V(panelPadding, float64(panelPadding+i*lineHeight))), panelText())
	}
}

// wrap breaks text into lines of a width: between words, or inside one that is too long, as a path may be.
func wrap(text string, width int) (lines []string) {
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for len(rest) > 0 && len(lines) < maxBannerLines {
		fits, lastSpace := 1, 0
		for ; fits < len(rest) && gfx.TextWidth(string(rest[:fits+1]), panelText()) <= width; fits++ {
			if rest[fits] == ' ' {
				lastSpace = fits
			}
		}
		if fits < len(rest) && lastSpace > 0 {
			fits = lastSpace + 1
		}
		lines, rest = append(lines, string(rest[:fits])), rest[fits:]
	}
	return lines
}
