// Package stage shows a fight: the layout, the arena, the panel, the music and the
// poster. None of it affects the outcome.
//
// It imports only the engine's public packages, contest, project and what world imports.
package stage

import (
	"math"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// Style is how all of one video looks, whoever fights in it.
type Style struct {
	// Layout is there once Lay has been called.
	Layout
	Portrait bool
	Font     *gfx.Font
	Channel  *project.Channel
	// Note is told of text that had to be cut.
	Note func(string)
	// Song is the user's own music, if there is any. Silent leaves all music out, for a melody's sake.
	Song   *project.Song
	Silent bool

	// The fights of a show share these.
	skies  sync.Map // by skyKey
	fitted sync.Map // by fitKey
}

type skyKey struct {
	theme   string
	horizon float64
}

// Lay chooses the layout, which has room for a title and for the channel's lines.
func (s *Style) Lay(title string) {
	if s.Layout = wide(); !s.Portrait {
		return
	}
	const mostLines = 3
	n := needs{handle: s.Channel.Handle != "" || s.Channel.Logo != nil, headingLines: 1}
	for _, text := range [...]string{title, s.Channel.Hook, s.Channel.Outro} {
		n.headingLines = min(max(n.headingLines, len(gfx.Wrap(text, uprightWidth, s.options(phoneText)))), mostLines)
	}
	s.Layout = upright(n)
}

func (s *Style) say(phrase string) string { return s.Channel.Words.Say(phrase) }

// Sky returns a theme's sky, with the ground from a height on the screen.
func (s *Style) Sky(t *theme.Theme, horizon float64) *theme.Sky {
	key := skyKey{t.Name, horizon}
	sky, ok := s.skies.Load(key)
	if !ok {
		sky, _ = s.skies.LoadOrStore(key, theme.NewSky(t, s.Size, horizon))
	}
	return sky.(*theme.Sky)
}

// Stage is a match, a place and a layout: all that the runs of one fight share.
type Stage struct {
	*Style
	Match *contest.Match
	Theme *theme.Theme
	// InShow leaves the music to the show that the fight is part of.
	InShow bool

	camera gfx.Camera
	// frame is where the inside of the arena is on the screen, and window where that is with its walls.
	frame, window fmath.Rect
}

// The walls stand back from the inside, since their outline takes about that much of it. These are px.
const wallWidth, wallBack, wallOutline = 5, 1.5, 2

// New lays a match out.
func New(m *contest.Match, t *theme.Theme, style *Style) *Stage {
	s := &Stage{Style: style, Match: m, Theme: t}
	// The arena is as large as its place allows, whoever fights. It keeps to the top of that.
	inside, room := m.Arena.Bounds().Size(), style.Arena.Grow(-wallOutline)
	walled := m.Arena.Bounds().Grow(wallBack + wallWidth).Size()
	zoom := float64(fmath.Floor(min(room.Size().X/walled.X, room.Size().Y/walled.Y)*50)) / 50
	center := fmath.V(room.Center().X, min(room.Min.Y+math.Ceil(mul(walled.Y, zoom/2))+1, room.Center().Y))
	s.frame, s.window = around(center, inside.Scale(zoom)), around(center, walled.Scale(zoom))
	// The camera zooms about the middle of the picture.
	middle := fmath.V(float64(s.Size.X), float64(s.Size.Y)).Scale(0.5)
	s.camera = gfx.Camera{Zoom: zoom, Offset: arena.Center().Sub(middle).Sub(center.Sub(middle).Scale(1 / zoom))}
	return s
}

// horizon returns where the ground begins, on the screen.
func (s *Stage) horizon() float64 { return math.Floor(min(s.frame.Max.Y-2, float64(s.Size.Y-24))) }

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

// Glide implements retake.Glider.
func (g *Game) Glide(numbers func(...*float64)) {
	g.fight.Glide(numbers)
	for i := range g.view.looks {
		l := &g.view.looks[i]
		numbers(&l.flash, &l.pop, &l.squash)
	}
}

// ThumbnailMode is the render mode that draws the poster in place of the fight.
const ThumbnailMode = "thumbnail"

// Draw implements retake.Game.
func (g *Game) Draw(c *gfx.Canvas, v retake.View) {
	c.SetFont(g.stage.Font)
	if v.Mode == ThumbnailMode {
		g.stage.DrawPoster(c, g.stage.Match, g.stage.Theme, g.fight.Run.Seed())
	} else {
		g.view.draw(c, v)
	}
}
