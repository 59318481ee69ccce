package scene

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Value is a type that a property can have.
type Value interface {
	int | int16 | float64 | bool | string | fmath.Vec | fmath.Rect | gfx.Color
}

// Property is a property as the inspector shows it.
type Property struct {
	Name string
	// Type is "int", "number", "bool", "text", "vector", "rect" or "color".
	Type string
	// Value is text such as "0.25", "10, 20", "#ff8000" or "true".
	Value    string
	ReadOnly bool
}

type property interface {
	key() string
	describe() Property
	set(part, text string) error
	appendState(b []byte) []byte
}

// Expose declares *value as a property of the node, replacing one of that name.
func Expose[T Value](n *Node, name string, value *T) {
	ExposeFunc(n, name, func() T { return *value }, func(v T) { *value = v })
}

// ExposeFunc declares a property that is computed or checked. With a nil set it is read-only.
func ExposeFunc[T Value](n *Node, name string, get func() T, set func(T)) {
	n.declare(&accessor[T]{name, get, set})
}

func (n *Node) declare(p property) {
	for i, old := range n.properties {
		if old.key() == p.key() {
			n.properties[i] = p
			return
		}
	}
	n.properties = append(n.properties, p)
}

// ExposeFields declares a struct's exported fields, under their names in snake
// case. Those of a [Value] type can be edited. Other plain data is read-only:
// numbers, and arrays, slices and structs of plain data. A field that holds a
// pointer, map, interface or function is left out.
//
// It takes a pointer, and ignores anything else. A run does this for the Game itself, on its root.
func (n *Node) ExposeFields(pointer any) {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct {
		return
	}
	v = v.Elem()
	for i := range v.NumField() {
		if !v.Field(i).CanSet() {
			continue
		}
		name := snakeCase(v.Type().Field(i).Name)
		switch p := v.Field(i).Addr().Interface().(type) {
		case *int:
			Expose(n, name, p)
		case *int16:
			Expose(n, name, p)
		case *float64:
			Expose(n, name, p)
		case *bool:
			Expose(n, name, p)
		case *string:
			Expose(n, name, p)
		case *fmath.Vec:
			Expose(n, name, p)
		case *fmath.Rect:
			Expose(n, name, p)
		case *gfx.Color:
			Expose(n, name, p)
		default:
			if isPlain(v.Field(i).Type(), nil) {
				n.declare(plainField{name, v.Field(i)})
			}
		}
	}
}

func snakeCase(name string) string {
	var b strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		afterLower = unicode.IsLower(r)
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// Properties returns the declared properties, in the order of declaration.
func (n *Node) Properties() []Property {
	list := make([]Property, len(n.properties))
	for i, p := range n.properties {
		list[i] = p.describe()
	}
	return list
}

// Set changes a property from text, as [Property] shows it. "position.x" names
// one part of a vector. Every node also takes "enabled" and "visible".
func (n *Node) Set(name, text string) error {
	base, part, _ := strings.Cut(name, ".")
	all := append(n.properties[:len(n.properties):len(n.properties)],
		&accessor[bool]{"enabled", n.Enabled, n.SetEnabled},
		&accessor[bool]{"visible", func() bool { return !n.Hidden }, func(on bool) { n.Hidden = !on }})
	var names []string
	for _, p := range all {
		var err error
		switch {
		case strings.EqualFold(p.key(), name):
			err = p.set("", text)
		case strings.EqualFold(p.key(), base):
			err = p.set(strings.ToLower(part), text)
		default:
			names = append(names, p.key())
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	return asset.Unknown("property", name, names)
}

// AppendState appends the value of every property from this node down, in the
// form that the state hash covers.
func (n *Node) AppendState(b []byte) []byte {
	for node := range n.All() {
		for _, p := range node.properties {
			b = p.appendState(b)
		}
	}
	return b
}
