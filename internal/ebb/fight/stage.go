package fight

import (
	"image"
	"strings"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// Stage is a match, a place and a layout: all that the runs of one command share.
type Stage struct {
	Match *match.Match
	Size  image.Point
	// Timeline adds each change of HP to the result.
	Timeline bool

	theme    theme.Theme
	portrait bool
	camera   gfx.Camera
	// safe is where text may go, and smallText the least height of its capitals.
	safe      fmath.Rect
	smallText int
	titleTop  float64
	panels    []panel
	// Both cost time that a simulation need not spend.
	sky    func() *theme.Sky
	labels func() labels
}

const wallWidth = 6 // px

// Phone apps cover the top 250, bottom 400 and, in the lower half, the right 200
// pixels of a 1080x1920 video. These are in pixels of the game, a quarter of that.
const (
	phoneTop, phoneBottom, phoneRight = 63, 380, 220
	phoneText                         = 12 // a fortieth of the height
)

// NewStage lays a match out.
func NewStage(m *match.Match, t theme.Theme, portrait bool) *Stage {
	s := &Stage{Match: m, theme: t, portrait: portrait}
	if portrait {
		s.layPortrait()
	} else {
		s.layLandscape()
	}
	s.sky = sync.OnceValue(func() *theme.Sky {
		return theme.NewSky(&s.theme, s.Size, s.camera.ToScreen(fmath.V(0, arenaFloor), s.Size).Y)
	})
	s.labels = sync.OnceValue(s.fitLabels)
	return s
}

func (s *Stage) layLandscape() {
	s.Size, s.camera = image.Pt(480, 270), gfx.Camera{Zoom: 1}
	s.safe, s.smallText, s.titleTop = fmath.R(4, 4, 472, 262), 9, 5
	const width, gap = 112, 7
	s.layPanels([2]float64{10, 358}, width, func(rows int) (panelStyle, float64, float64) {
		style := [...]panelStyle{1: tallPanel, fullPanel, halfPanel, halfPanel}[rows]
		total := mul(float64(rows), style.height()+gap) - gap
		return style, float64(fmath.Floor((arenaFloor + arenaTop - wallWidth - total) / 2)), gap
	})
}

func (s *Stage) layPortrait() {
	s.Size = image.Pt(270, 480)
	s.safe = fmath.Rect{Min: fmath.V(4, phoneTop), Max: fmath.V(phoneRight, phoneBottom)}
	s.smallText, s.titleTop = phoneText, phoneTop+4
	const width, gap, top = 126, 4, phoneTop + 28
	s.layPanels([2]float64{6, 138}, width, func(rows int) (panelStyle, float64, float64) {
		return [...]panelStyle{1: fullPanel, halfPanel, slimPanel, slimPanel}[rows], top, gap
	})
	bottom := 0.0
	for _, p := range s.panels {
		bottom = max(bottom, p.box.Max.Y)
	}
	// The camera zooms about the middle of the picture; this puts the arena under the panels.
	const belowPanels, lowestFloor = 16, 410
	zoom := float64(fmath.Floor(fmath.Clamp((lowestFloor-bottom-belowPanels)/arenaSide, 1.05, 1.2)*20)) / 20
	middle := fmath.V(135, 240)
	want := fmath.V(middle.X, bottom+belowPanels+mul(arenaSide/2, zoom))
	s.camera = gfx.Camera{Zoom: zoom, Offset: arena().Center().Sub(middle).Sub(want.Sub(middle).Scale(1 / zoom))}
}

// layPanels deals the fighters into two columns, team by team. Two teams each get a column if they fit.
func (s *Stage) layPanels(columns [2]float64, width float64, fit func(rows int) (style panelStyle, top, gap float64)) {
	var order []int
	for _, team := range s.Match.Teams {
		order = append(order, team.Members...)
	}
	split := (len(order) + 1) / 2
	if first := len(s.Match.Teams[0].Members); len(s.Match.Teams) == 2 && max(first, len(order)-first) <= match.MaxFighters/2 {
		split = first
	}
	style, top, gap := fit(max(split, len(order)-split))
	s.panels = make([]panel, len(order))
	for place, i := range order {
		column, row := 0, place
		if place >= split {
			column, row = 1, place-split
		}
		s.panels[i] = panel{style, fmath.R(columns[column], top+mul(float64(row), style.height()+gap), width, style.height())}
	}
}

// label is text that has been made to fit.
type label struct {
	text string
	size int
}

type labels struct {
	title   label
	names   []label
	weapons []label
	winners []label // by team
}

func (s *Stage) fitLabels() (l labels) {
	width := float64(s.Size.X - 16)
	l.title = fit(s.Match.Title, width, 14, s.smallText)
	for i, p := range s.panels {
		full := s.Match.Fighters[i].Name
		name := fit(full, p.nameWidth(true), phoneText, s.smallText)
		if name.text != full { // the face gives way before the name does
			name = fit(full, p.nameWidth(false), s.smallText, s.smallText)
		}
		l.names = append(l.names, name)
		l.weapons = append(l.weapons, fit(strings.ToUpper(s.Match.Fighters[i].Weapon.Name), p.box.Size().X-2*panelPad-38, 7, 7))
	}
	for _, team := range s.Match.Teams {
		l.winners = append(l.winners, fit(team.Name, cardWidth-12, 20, phoneText))
	}
	return l
}

// fit shrinks text from one size toward another, and then shortens it, until it is no wider than width.
func fit(text string, width float64, largest, smallest int) label {
	l := label{text, largest}
	for letters := []rune(text); l.width() > width && len(letters) > 1; {
		if l.size > smallest {
			l.size--
			continue
		}
		for letters = letters[:len(letters)-1]; len(letters) > 1 && letters[len(letters)-1] == ' '; {
			letters = letters[:len(letters)-1]
		}
		l.text = string(letters) + "…"
	}
	return l
}

func (l label) width() float64 { return float64(gfx.TextWidth(l.text, gfx.TextOptions{Size: l.size})) }

// draw centres the label on at.Y.
func (l label) draw(c *gfx.Canvas, at fmath.Vec, align gfx.Align, color gfx.Color) {
	c.Text(l.text, at.Sub(fmath.V(0, float64(l.size/2))), gfx.TextOptions{Size: l.size, Align: align, Color: color})
}
