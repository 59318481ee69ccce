package property

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

func pointTo[T Value](name string, p *T) property {
	return &accessor[T]{name, func() T { return *p }, func(v T) { *p = v }, p}
}

// DeclareFields is scene.Node.ExposeFields.
func (l *List) DeclareFields(pointer any) {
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
			l.declare(pointTo(name, p))
		case *int16:
			l.declare(pointTo(name, p))
		case *float64:
			l.declare(pointTo(name, p))
		case *bool:
			l.declare(pointTo(name, p))
		case *string:
			l.declare(pointTo(name, p))
		case *fmath.Vec:
			l.declare(pointTo(name, p))
		case *fmath.Rect:
			l.declare(pointTo(name, p))
		case *gfx.Color:
			l.declare(pointTo(name, p))
		default:
			if isPlain(v.Field(i).Type(), nil) {
				l.declare(plainField{name, v.Field(i)})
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
