package jsonfile

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// speller walks valid JSON beside the type that it is meant for.
type speller struct {
	*json.Decoder
	text string
	out  strings.Builder
	done int // how much of text is in out
}

// plainNumbers rewrites 100.0 and "100" as 100 wherever t holds a number. Lines keep their numbers.
func plainNumbers(text string, t reflect.Type) string {
	s := speller{Decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	s.UseNumber()
	s.value(t)
	return s.out.String() + text[s.done:]
}

func (s *speller) value(t reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		t = reflect.TypeFor[any]() // it reads its own text
	}
	token, _ := s.Token() // the text is valid
	end := int(s.InputOffset())
	switch token := token.(type) {
	case json.Number:
		s.number(t, string(token), end-len(token), end)
	case string:
		s.number(t, token, strings.LastIndex(s.text[:end-1], `"`), end)
	case json.Delim:
		for s.More() {
			var key json.Token
			if token == '{' {
				key, _ = s.Token()
			}
			name, _ := key.(string)
			s.value(member(t, name))
		}
		_, _ = s.Token()
	}
}

func (s *speller) number(t reflect.Type, literal string, start, end int) {
	zero, plain := reflect.Zero(t), ""
	if n, ok := pasted.Whole(literal); ok && (zero.CanInt() || zero.CanUint()) {
		plain = strconv.FormatInt(n, 10)
	} else if x, ok := pasted.Number(literal); ok && zero.CanFloat() {
		plain = strconv.FormatFloat(x, 'g', -1, 64)
	} else {
		return
	}
	s.out.WriteString(s.text[s.done:start] + plain)
	s.done = end
}

// member returns the type of what t holds under a key, or any if it holds nothing there.
func member(t reflect.Type, key string) reflect.Type {
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return t.Elem()
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); strings.EqualFold(cmp.Or(tag, field.Name), key) {
				return field.Type
			}
		}
	}
	return reflect.TypeFor[any]()
}
