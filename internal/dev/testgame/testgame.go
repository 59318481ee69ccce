// Package testgame makes small games out of functions, for the engine's tests.
// It imports session and what is below it.
package testgame

import (
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// Game has one number for its declared state.
type Game struct {
	State  int
	update func(*Game, *retake.Run)
	draw   func(*Game, *gfx.Canvas)
}

// Update implements retake.Game.
func (g *Game) Update(r *retake.Run) { g.update(g, r) }

// Draw implements retake.Game.
func (g *Game) Draw(c *gfx.Canvas, _ retake.View) {
	c.Clear(gfx.RGB(uint8(g.State), uint8(g.State>>8), 0))
	if g.draw != nil {
		g.draw(g, c)
	}
}

// Report implements retake.Reporter.
func (g *Game) Report() retake.Report { return retake.Report{Score: float64(g.State), Result: g.State} }

// Spec returns a 16x16 game with the action "jump". Draw may be nil.
func Spec(update func(*Game, *retake.Run), draw func(*Game, *gfx.Canvas)) retake.Spec {
	return retake.Spec{
		Name: "test", Width: 16, Height: 16, Actions: []retake.Action{{Name: "jump"}},
		New: func(*retake.Run) retake.Game { return &Game{update: update, draw: draw} },
	}
}

// Open loads a game, or fails the test.
func Open(t testing.TB, spec retake.Spec, config session.Config) *session.Session {
	t.Helper()
	s, err := session.Open(spec, config)
	Must(t, err)
	return s
}

// Start begins a run, or fails the test.
func Start(t testing.TB, s *session.Session, mode loop.Mode) *loop.Run {
	t.Helper()
	run, err := s.Start(mode)
	Must(t, err)
	return run
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
