package scene

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/property"
)

type holder = property.Holder //nolint:unused // embedded in Node for an unexported method, which the linter cannot follow

// Value is a type that a property can have.
type Value interface {
	int | int16 | float64 | bool | string | fmath.Vec | fmath.Rect | gfx.Color
}

// Expose declares *value as a property of the node, replacing one of that name.
func Expose[T Value](n *Node, name string, value *T) {
	property.DeclareAt(property.Of(n), name, value)
}

// ExposeFunc declares a property that is computed or checked. With a nil set it is read-only.
func ExposeFunc[T Value](n *Node, name string, get func() T, set func(T)) {
	property.Declare(property.Of(n), name, get, set)
}

// ExposeFields declares a struct's exported fields, under their names in snake
// case. Those of a [Value] type can be edited. Other plain data is read-only:
// numbers, and arrays, slices and structs of plain data. A field that holds a
// pointer, map, interface or function is left out.
//
// It takes a pointer, and ignores anything else. A run does this for the Game itself, on its root.
func (n *Node) ExposeFields(pointer any) {
	property.Of(n).DeclareFields(pointer)
}
