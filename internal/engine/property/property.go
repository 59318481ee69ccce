// Package property keeps a node's named values: it shows them as text, sets them
// from text, and encodes them for the state hash. Games declare them through
// package scene, and need no more of it.
//
// It imports gfx and what is below it.
package property

import (
	"fmt"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Value mirrors scene.Value.
type Value interface {
	int | int16 | float64 | bool | string | fmath.Vec | fmath.Rect | gfx.Color
}

// Info is a property as the inspector shows it.
type Info struct {
	Name string
	// Type is "int", "number", "bool", "text", "vector", "rect" or "color".
	Type string
	// Value is text such as "0.25", "10, 20", "#ff8000" or "true".
	Value    string
	ReadOnly bool
}

type property interface {
	key() string
	describe() Info
	set(part, text string) error
	differs(part, text string) bool
	appendState(b []byte) []byte
	numbers(visit func(*float64))
}

// List is properties in the order of their declaration.
type List []property

// Holder gives the type that embeds it a List, and no exported name. [Of] gets at it.
type Holder struct {
	list  List
	edits *Editing
}

func (h *Holder) properties() *List { return &h.list }

// Of returns the properties of a *scene.Node.
func Of(node interface{ properties() *List }) *List { return node.properties() }

// Declare adds a property, replacing one of that name. With a nil set it is read-only.
func Declare[T Value](l *List, name string, get func() T, set func(T)) {
	l.declare(&accessor[T]{name, get, set, nil})
}

// DeclareAt is Declare for a variable.
func DeclareAt[T Value](l *List, name string, at *T) { l.declare(pointTo(name, at)) }

func (l *List) declare(p property) {
	for i, old := range *l {
		if old.key() == p.key() {
			(*l)[i] = p
			return
		}
	}
	*l = append(*l, p)
}

// Describe returns each property as text.
func (l *List) Describe() []Info {
	infos := make([]Info, len(*l))
	for i, p := range *l {
		infos[i] = p.describe()
	}
	return infos
}

// find returns the property that a name, such as "position.x", addresses, and the part of it.
func (l *List) find(name string) (p property, part string) {
	base, part, _ := strings.Cut(name, ".")
	for _, p := range *l {
		switch {
		case strings.EqualFold(p.key(), name):
			return p, ""
		case strings.EqualFold(p.key(), base):
			return p, strings.ToLower(part)
		}
	}
	return nil, ""
}

// Get returns the whole of a property as Describe shows it, or "" if there is none.
func (l *List) Get(name string) string {
	if p, _ := l.find(name); p != nil {
		return p.describe().Value
	}
	return ""
}

// Differs reports whether a property shows another value than some text stands for.
func (l *List) Differs(name, text string) bool {
	p, part := l.find(name)
	return p != nil && p.differs(part, text)
}

// Set changes a property from text, as Describe shows it. "position.x" names one part of a vector.
func (l *List) Set(name, text string) error {
	p, part := l.find(name)
	if p == nil {
		var names []string
		for _, p := range *l {
			names = append(names, p.key())
		}
		return asset.Unknown("property", name, names)
	}
	if err := p.set(part, text); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// AppendState appends every value, in the form that the state hash covers.
func (l *List) AppendState(b []byte) []byte {
	for _, p := range *l {
		b = p.appendState(b)
	}
	return b
}
