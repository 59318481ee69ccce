package property

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"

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
func (f plainField) differs(string, string) bool { return false }
func (f plainField) appendState(b []byte) []byte { return appendPlain(b, f.value) }

// longestPlain is how many characters of a plain field are shown.
const longestPlain = 200

func (f plainField) describe() Info {
	text := []rune(showPlain(f.value, false))
	if len(text) > longestPlain {
		text = append(text[:longestPlain], '…')
	}
	return Info{Name: f.name, Type: "text", Value: string(text), ReadOnly: true}
}

// showPlain lists a value's parts as a vector's are, with brackets round one that lies inside another.
func showPlain(v reflect.Value, inside bool) string {
	var parts []string
	switch kind := v.Kind(); {
	case v.Type().Implements(reflect.TypeFor[fmt.Stringer]()):
		return fmt.Sprint(v)
	case v.CanFloat():
		return Numbers(v.Float())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, showPlain(v.Field(i), true))
		}
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range min(v.Len(), longestPlain) {
			parts = append(parts, showPlain(v.Index(i), true))
		}
	default:
		return fmt.Sprint(v)
	}
	if inside {
		return "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, ", ")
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
