package retaketest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/retaketest"
)

// square is a game with a white square in a place that the seed picks.
type square struct{ X int }

func (*square) Update(*retake.Run) {}

func (s *square) Draw(c *gfx.Canvas, _ retake.View) {
	c.Rect(fmath.R(float64(s.X), 8, 8, 8), gfx.RGB(255, 255, 255))
}

var game = retake.Spec{
	Name: "square", Width: 64, Height: 32,
	Shots: []retake.Shot{{Label: "title", NotBlank: true}},
	New:   func(r *retake.Run) retake.Game { return &square{r.Rand().Int(50)} },
}

// This compares the game's one shot with testdata/screenshot_title.png.
func ExampleShots() {
	t := &standIn{} // in a test, this is its *testing.T
	retaketest.Shots(t, game, retaketest.Options{})
	fmt.Println("failed:", t.Failed())
	// Output: failed: false
}

// standIn is as much of a test as this example needs.
type standIn struct {
	testing.TB
	failed bool
}

func (*standIn) Helper()                  {}
func (*standIn) Log(...any)               {}
func (*standIn) Name() string             { return "Example" }
func (*standIn) Context() context.Context { return context.Background() }
func (t *standIn) Errorf(string, ...any)  { t.failed = true }
func (t *standIn) Failed() bool           { return t.failed }
