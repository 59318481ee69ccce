package property

import (
	"image"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/rewrite"
)

// Editing is what a kit tells an editor about a node, beyond its properties.
// None of it enters the state hash, and every field is optional.
type Editing struct {
	// Orders are set and logged like properties, but hold no state: [AddOrder] and [RemoveOrder].
	Orders List
	// Check says why the node would ignore a value.
	Check func(name, value string) error
	// Grab starts a drag of a node that has no position. Its result turns the game's pixels moved into settings.
	Grab func() func(by fmath.Vec) []Setting
	// Script is the files that a run was made from. Only a root has one.
	Script Script
}

// The orders. A root adds a piece, given as "NAME X Y" in the world. A node removes itself, given true.
const (
	AddOrder    = "add"
	RemoveOrder = "removed"
)

func (h *Holder) editing() *Editing { return h.edits }

func (h *Holder) setEditing(e *Editing) { h.edits = e }

// EditingOf returns what SetEditing gave a *scene.Node, or the zero value.
func EditingOf(node interface{ editing() *Editing }) Editing {
	if e := node.editing(); e != nil {
		return *e
	}
	return Editing{}
}

// SetEditing makes a *scene.Node editable in those ways.
func SetEditing(node interface{ setEditing(*Editing) }, e Editing) { node.setEditing(&e) }

// Setting is a value for a node's property.
type Setting struct{ Node, Property, Value string }

// Covers reports whether an edit is of that property, or of a part of it. An empty Property or Value stands for any.
func (s Setting) Covers(edit Setting) bool {
	base, _, _ := strings.Cut(edit.Property, ".")
	return s.Node == edit.Node && (s.Property == "" || strings.EqualFold(s.Property, base)) && (s.Value == "" || s.Value == edit.Value)
}

// Script is a run's text files, into which its edits can be written.
type Script interface {
	// Changes says what the run's edits so far would change in the files.
	Changes() []Change
	// Origins says, by id, where each node that the run has had came from.
	Origins() map[string]Origin
	// Pieces lists what can be added.
	Pieces() []Piece
}

// Change is one thing to write into a Script.
type Change struct {
	// About says what it is, for a person.
	About string
	// Text is what a person would paste to make it.
	Text string
	// Edits cover the logged edits that it makes needless.
	Edits []Setting
	// Write makes the change. Open returns the same File each time for a name.
	Write func(open func(name string) (*rewrite.File, error)) error
	// In reports whether another version of the script already has the change.
	In func(Script) bool
}

// Origin names a node in a way that outlasts a change to its script, as its id does not.
type Origin struct {
	Name string
	// Added says that a run of the files does not start with it: an edit made it, or it comes later.
	Added bool
}

// Piece is something that can be added to a run.
type Piece struct {
	Name, Label string
	Picture     image.Image
}
