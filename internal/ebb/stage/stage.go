// Package stage shows a fight: the layout, the arena, the panel, the music and the
// poster. None of it affects the outcome.
//
// It imports only the engine's public packages, contest, project and what world imports.
package stage

import (
	"image"
	"math"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// Style is how all of one video looks, whoever fights in it.
type Style struct {
	Portrait bool
	Font     *gfx.Font
	Words    words.Words
	// Note is told of text that had to be cut.
	Note func(string)
	// Song is the user's own music, if there is any.
	Song *project.Song

	skies sync.Map // by skyKey; the fights of a show share them
}

type skyKey struct {
	theme   string
	horizon float64
}

// Phone apps cover the top 250, bottom 400 and, in the lower half, the right 200
// pixels of a 1080x1920 video. These are in pixels of the game, a quarter of that.
const (
	phoneTop, phoneBottom, phoneRight = 63, 380, 220
	phoneText                         = 12 // a fortieth of the height
)

// Size returns the size of the picture.
func (s *Style) Size() image.Point {
	if s.Portrait {
		return image.Pt(270, 480)
	}
	return image.Pt(480, 270)
}

// Safe returns where text may go. In an upright picture's upper half, it may also go further right.
func (s *Style) Safe() fmath.Rect {
	if s.Portrait {
		return fmath.Rect{Min: fmath.V(4, phoneTop), Max: fmath.V(phoneRight, phoneBottom)}
	}
	return fmath.R(4, 4, 472, 262)
}

// SmallText returns the least height of capitals.
func (s *Style) SmallText() int {
	if s.Portrait {
		return phoneText
	}
	return 9
}

// Stage is a match, a place and a layout: all that the runs of one fight share.
type Stage struct {
	*Style
	Match *contest.Match
	Theme theme.Theme
	// InShow leaves the music to the show that the fight is part of.
	InShow bool

	title  []Label
	camera gfx.Camera
	// frame is where the inside of the arena is on the screen, and top where the panel starts.
	frame fmath.Rect
	top   float64
	// Both cost time that a simulation need not spend.
	sky   func() *theme.Sky
	panel func() panel
}

const wallWidth = 5 // px

// New lays a match out.
func New(m *contest.Match, t theme.Theme, style *Style) *Stage {
	s := &Stage{Style: style, Match: m, Theme: t}
	size, inside := style.Size(), m.Arena.Bounds().Size()
	s.title = style.Wrap(m.Title, float64(size.X-14), 14, 2)
	// The arena gets all that the title and the panel leave, whoever fights.
	room := fmath.R(127, 34, 226, 222)
	if style.Portrait {
		s.top = phoneTop + 6 + float64(16*len(s.title))
		room = fmath.Rect{Min: fmath.V(8, s.top+panelHeight+12), Max: fmath.V(262, 466)}
	} else if len(s.title) > 1 {
		room.Min.Y += 6
	}
	zoom := float64(fmath.Floor(min(room.Size().X/inside.X, room.Size().Y/inside.Y)*50)) / 50
	shown := inside.Scale(zoom)
	s.frame = fmath.R(room.Center().X-mul(shown.X, 0.5), room.Min.Y, shown.X, shown.Y)
	// The camera zooms about the middle of the picture.
	middle := fmath.V(float64(size.X), float64(size.Y)).Scale(0.5)
	s.camera = gfx.Camera{Zoom: zoom, Offset: arena.Center().Sub(middle).Sub(s.frame.Center().Sub(middle).Scale(1 / zoom))}
	s.sky = sync.OnceValue(func() *theme.Sky { return style.Sky(t, s.horizon()) })
	s.panel = sync.OnceValue(s.choosePanel)
	return s
}

// Sky returns a theme's sky, with the ground from a height on the screen.
func (s *Style) Sky(t theme.Theme, horizon float64) *theme.Sky {
	key := skyKey{t.Name, horizon}
	sky, ok := s.skies.Load(key)
	if !ok {
		sky, _ = s.skies.LoadOrStore(key, theme.NewSky(&t, s.Size(), horizon))
	}
	return sky.(*theme.Sky)
}

// horizon returns where the ground begins, on the screen.
func (s *Stage) horizon() float64 { return math.Floor(s.frame.Max.Y - 2) }

// Start begins the stage's contest in a run.
func (s *Stage) Start(r *retake.Run) *Game {
	g := Unseen(r, s.Match)
	r.Cosmetic(func(fx *retake.Cosmetics) { g.view = newView(g.Contest, s, fx) })
	g.stage = s
	return g
}

// Unseen returns a game that can be simulated, but not drawn.
func Unseen(r *retake.Run, m *contest.Match) *Game {
	c := m.Goal.Start(r, m)
	return &Game{Contest: c, fight: c.Fight()}
}

// CloseUp makes the camera follow one ball from near by, for a replay.
func (g *Game) CloseUp(ball int) {
	if g.view != nil {
		g.view.followed = g.fight.Balls[ball]
	}
}

// Game is a contest on a stage, as a retake.Game.
type Game struct {
	contest.Contest
	fight *world.Fight
	stage *Stage
	view  *view // nil when nobody watches
}

// Update implements retake.Game.
func (g *Game) Update(*retake.Run) { g.fight.Update() }

// ThumbnailMode is the render mode that draws the poster in place of the fight.
const ThumbnailMode = "thumbnail"

// Draw implements retake.Game.
func (g *Game) Draw(c *gfx.Canvas, v retake.View) {
	if v.Mode == ThumbnailMode {
		g.stage.DrawPoster(c, g.stage.Match, &g.stage.Theme, g.view.poster)
	} else {
		g.view.draw(c, v)
	}
}
