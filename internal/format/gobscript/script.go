// Package gobscript parses GobScript, the text format of platformer levels and
// of the state machines that drive their actors, and runs its expressions.
// docs/gob.md describes the language.
//
// It checks all that one statement can show. What a name refers to is left to
// its caller. It imports asset, pasted and rewrite.
package gobscript

import (
	"fmt"
	"image"
	"image/color"
)

// The limits of the language.
const (
	MaxLimbs       = 12
	MaxControllers = 8  // in one state
	MaxBoxes       = 16 // test boxes in one state, and as many areas
	MaxStep        = 64 // pixels in one move
	MaxReach       = 4096
	MaxGobs        = 10_000
	Palettes       = 16
	PaletteColors  = 256

	maxBytes      = 8 << 20
	maxNumber     = 9999 // of a state or an animation
	maxCreates    = 16   // in one transition
	maxOps        = 4096 // in one animation
	maxDelay      = 65535
	maxCoordinate = 1 << 20
	maxScreenSide = 4096
	maxSeconds    = 24 * 60 * 60
)

// Pos is a place in a file. Line and Column count from 1, and are 0 if unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf returns an error that starts with the place.
func (p Pos) Errorf(format string, args ...any) error {
	return fmt.Errorf("%v: %w", p, fmt.Errorf(format, args...))
}

// At returns p. Through it, whatever embeds a Pos is a Statement.
func (p Pos) At() Pos { return p }

// Statement is a pointer to one of the statement types below.
type Statement interface{ At() Pos }

// Ref is the use of a numbered state, animation or gob.
type Ref struct {
	Pos
	Number int
	Text   string // as it was written
}

// Anim defines an animation: a slot of the sprite set, a copy of an earlier one, or a page and its Ops.
type Anim struct {
	Ref
	Slot  string // a number or a tag's name
	Like  *Ref
	Page  int
	Ops   []AnimOp
	Solid image.Rectangle // from bbox; empty if not given
	Loop  bool
	Once  bool
	Flip  bool
}

// AnimOp is one instruction of an inline animation: a *Show, *Delay or *Move.
type AnimOp interface{ At() Pos }

// Show gives a limb its picture, or hides it.
type Show struct {
	Pos
	Limb int
	Look
}

// Look is what one limb shows. The zero Look is nothing.
type Look struct {
	Shown, FlipX, FlipY bool
	Block, Palette      int
	Offset              image.Point
}

// Delay holds the limbs as they are.
type Delay struct {
	Pos
	Frames int
}

// Move is a step, in pixels.
type Move struct {
	Pos
	By image.Point
}

// State defines a state.
type State struct {
	Ref
	Anim     Ref
	Using    []Using
	SelfMove bool
	Boxes    []Box
	Palette  int
}

// Using names a controller.
type Using struct {
	Pos
	Name, Args string
}

// Box is a test or an area, relative to the top left corner of the solid box.
type Box struct {
	Test   bool
	Number int
	Rect   image.Rectangle
	Mask   uint16
}

// Kind returns "test" or "area".
func (b Box) Kind() string {
	if b.Test {
		return "test"
	}
	return "area"
}

// Event returns what happens to the box's owner when it meets another.
func (b Box) Event() Event {
	if b.Test {
		return Found + Event(b.Number)
	}
	return Hit + Event(b.Number)
}

// String returns the box as a statement.
func (b Box) String() string {
	return fmt.Sprintf("%s %d %v %04X", b.Kind(), b.Number, b.Rect, b.Mask)
}

// Event is something that a transition waits for. There are fewer than 64.
type Event uint8

// The events. Add the controller's or the box's number to the last three.
const (
	Fail Event = iota
	Done
	Report
	Hit   = Report + MaxControllers
	Found = Hit + MaxBoxes
)

// String returns the event as a script names it.
func (e Event) String() string {
	switch {
	case e >= Found:
		return fmt.Sprint("found", int(e-Found))
	case e >= Hit:
		return fmt.Sprint("hit", int(e-Hit))
	case e >= Report:
		return fmt.Sprint("event", int(e-Report))
	}
	return [...]string{Fail: "fail", Done: "done"}[e]
}

// The targets of a transition that are not states.
const (
	Nil  = -1
	Self = -2
)

// Transition leads from each state of a range to another.
type Transition struct {
	Ref               // the first state that it leaves
	Last              int
	To                Ref // its Number may be Nil or Self
	On                Event
	OnPos             Pos
	Predicate, Action Expr
	Anim              *Ref
	Sound             *Sound
	Creates           []Create
	Win, Lose         bool
}

// Create starts a new gob, with a copy of its creator's variables.
type Create struct {
	State Ref
	// Offset leads from the corner of the creator's solid box to that of the new one.
	Offset image.Point
	Action Expr
}

// Sound names a file, or a stock sound.
type Sound struct {
	Pos
	Name   string
	IsFile bool
}

// Input reads a behaviour file.
type Input struct {
	Pos
	Path string
}

// Import gives the last input's states, from 0, these numbers in the level.
type Import struct {
	Pos
	First, Last int
}

// Gob places a gob.
type Gob struct {
	Ref
	State      Ref
	Position   image.Point
	Hero, Evil bool
}

// Init sets a gob's variables.
type Init struct {
	Ref
	Expr Expr
}

// Swap gives a gob another palette.
type Swap struct {
	Ref
	Palette int
}

// Focus has the camera follow a gob.
type Focus struct{ Ref }

// Sprites loads the sprite set.
type Sprites struct {
	Pos
	Path string
	Set  int
}

// Tiles loads the tiles of background 0 or 1.
type Tiles struct {
	Pos
	Background int
	Path       string
}

// Map shows a map as background 0 or 1. With no Path it is a plane of background 0's map.
type Map struct {
	Pos
	Background, Plane int
	Path              string
	Scroll            image.Point
}

// Color sets one colour of the backgrounds or of the sprite set.
type Color struct {
	Pos
	Sprites bool
	Index   int // the palette times 256, plus the place in it
	Color   color.NRGBA
}

// Cycle rotates some colours, which it names by index or by value.
type Cycle struct {
	Pos
	Sprites bool
	Indexes []int
	Colors  []color.NRGBA
	Frames  int
}

// Recolor replaces colours in one palette of the sprite set.
type Recolor struct {
	Pos
	Palette  int
	From, To []color.NRGBA
}

// Print writes to the log.
type Print struct {
	Pos
	Text string
}

// Screen sets the size of the picture.
type Screen struct {
	Pos
	Size image.Point
}

// Next names the level that follows a win.
type Next struct {
	Pos
	Path string
}

// Timeout ends the level after a time.
type Timeout struct {
	Pos
	Seconds int
}
