package property

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"github.com/retake-engine/retake/internal/base/statehash"
)

// plainField is a field that is hashed and shown, but has no form that can be typed in.
type plainField struct {
	name  string
	value reflect.Value
}

// isPlain reports whether a type holds nothing but data. Within lists the types that it lies inside.
func isPlain(t reflect.Type, within []reflect.Type) bool {
	if slices.Contains(within, t) {
		return true
	}
	switch t.Kind() {
	case reflect.Array, reflect.Slice:
		return isPlain(t.Elem(), append(within, t))
	case reflect.Struct:
		for field := range t.Fields() {
			if !isPlain(field.Type, append(within, t)) {
				return false
			}
		}
		return true
	case reflect.Bool, reflect.String:
		return true
	}
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() || zero.CanFloat()
}

func (f plainField) key() string                 { return f.name }
func (f plainField) set(string, string) error    { return errReadOnly }
func (f plainField) appendState(b []byte) []byte { return appendPlain(b, f.value) }

func (f plainField) describe() Info {
	const longest = 200
	return Info{Name: f.name, Type: "text", Value: fmt.Sprintf("%.*s", longest, fmt.Sprint(f.value)), ReadOnly: true}
}

func appendPlain(b []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case v.CanInt():
		return binary.LittleEndian.AppendUint64(b, uint64(v.Int()))
	case v.CanUint():
		return binary.LittleEndian.AppendUint64(b, v.Uint())
	case v.CanFloat():
		return statehash.AppendFloats(b, v.Float())
	case kind == reflect.Bool && v.Bool():
		return append(b, 1)
	case kind == reflect.Bool:
		return append(b, 0)
	case kind == reflect.String:
		return append(binary.LittleEndian.AppendUint64(b, uint64(v.Len())), v.String()...)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			b = appendPlain(b, v.Field(i))
		}
		return b
	}
	b = binary.LittleEndian.AppendUint64(b, uint64(v.Len()))
	for i := range v.Len() {
		b = appendPlain(b, v.Index(i))
	}
	return b
}
