package gob

import (
	"errors"
	"image"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// Controller steers a gob. It is called 60 times a second for each gob whose
// state uses it, before that gob moves by v0 and v1. Gobs and runs share it, so
// it must keep whatever it remembers in the gob's variables.
type Controller func(g *Gob) Result

// Result is what a controller has to say about a frame.
type Result int

// The results.
const (
	// Continue raises no event.
	Continue = Result(platformer.Continue)
	// Report raises eventN, where N is the controller's place in its state, from 0.
	Report = Result(platformer.Report)
	// Fail raises fail.
	Fail = Result(platformer.Fail)
)

// Gob is an actor, as a controller sees it. It is valid only during that call.
type Gob platformer.Gob

func (g *Gob) core() *platformer.Gob { return (*platformer.Gob)(g) }

// Var returns variable i, from 0 to 15. Variables 0 and 1 are the speeds, in 256ths of a pixel a frame.
func (g *Gob) Var(i int) int16 { return *g.core().Var(i) }

// SetVar sets variable i, from 0 to 15.
func (g *Gob) SetVar(i int, value int16) { *g.core().Var(i) = value }

// Box returns the gob's solid box, in pixels of the level.
func (g *Gob) Box() image.Rectangle { return g.core().Box() }

// Tile returns the type of the map's cell at a pixel of the level: 0 air, 1 water,
// 2 solid, 3 a floor to jump through, 4 and 5 the slopes / and \, or 10 rope.
func (g *Gob) Tile(at image.Point) int { return int(g.core().Tile(at)) }

// Hero returns the level's first hero that is left, or nil if there is none.
func (g *Gob) Hero() *Gob { return (*Gob)(g.core().Hero()) }

// Rand returns the rules' random stream.
func (g *Gob) Rand() *fmath.Rand { return g.core().Rand() }

func (o Options) factories() map[string]platformer.Factory {
	factories := map[string]platformer.Factory{}
	for name, build := range o.Controllers {
		factories[asset.Fold(name)] = func(args string) (platformer.Controller, error) {
			control, err := build(args)
			if control == nil && err == nil {
				err = errors.New("its function in Options.Controllers returned nil")
			}
			think := func(g *platformer.Gob) platformer.Result { return platformer.Result(control((*Gob)(g))) }
			return platformer.Controller{Think: think}, err
		}
	}
	return factories
}
