package property

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/statehash"
)

// largestNumber keeps typed-in values far from overflowing in a game's arithmetic.
const largestNumber = 1e9

var errReadOnly = errors.New("this property is read-only")

type accessor[T Value] struct {
	name  string
	read  func() T
	write func(T)
	at    *T // nil if it is computed
}

func (a *accessor[T]) key() string { return a.name }

func (a *accessor[T]) describe() Info {
	p := Info{Name: a.name, ReadOnly: a.write == nil}
	switch v := any(a.read()).(type) {
	case int, int16:
		p.Type, p.Value = "int", fmt.Sprint(v)
	case float64:
		p.Type, p.Value = "number", Numbers(v)
	case bool:
		p.Type, p.Value = "bool", strconv.FormatBool(v)
	case string:
		p.Type, p.Value = "text", v
	case fmath.Vec:
		p.Type, p.Value = "vector", Numbers(v.X, v.Y)
	case fmath.Rect:
		p.Type, p.Value = "rect", Numbers(v.Min.X, v.Min.Y, v.Max.X, v.Max.Y)
	case gfx.Color:
		p.Type, p.Value = "color", fmt.Sprintf("#%02x%02x%02x", v.R, v.G, v.B)
		if v.A != 255 {
			p.Value += fmt.Sprintf("%02x", v.A)
		}
	}
	return p
}

func (a *accessor[T]) appendState(b []byte) []byte {
	switch v := any(a.read()).(type) {
	case int:
		return binary.LittleEndian.AppendUint64(b, uint64(v))
	case int16:
		return binary.LittleEndian.AppendUint64(b, uint64(v))
	case float64:
		return statehash.AppendFloats(b, v)
	case bool:
		if v {
			return append(b, 1)
		}
		return append(b, 0)
	case string:
		return append(binary.LittleEndian.AppendUint64(b, uint64(len(v))), v...)
	case fmath.Vec:
		return statehash.AppendFloats(b, v.X, v.Y)
	case fmath.Rect:
		return statehash.AppendFloats(b, v.Min.X, v.Min.Y, v.Max.X, v.Max.Y)
	case gfx.Color:
		return append(b, v.R, v.G, v.B, v.A)
	}
	return b
}

func (a *accessor[T]) set(part, text string) error {
	if a.write == nil {
		return errReadOnly
	}
	value := a.read()
	vec, isVec := any(&value).(*fmath.Vec)
	var err error
	switch {
	case part == "":
		err = parse(&value, text)
	case isVec && part == "x":
		err = parseNumbers(text, &vec.X)
	case isVec && part == "y":
		err = parseNumbers(text, &vec.Y)
	default:
		err = errors.New("only a vector has parts, and they are x and y")
	}
	if err == nil {
		a.write(value)
	}
	return err
}

func (a *accessor[T]) differs(part, text string) bool {
	value := a.read()
	meant := pointTo(a.name, &value)
	return meant.set(part, text) == nil && meant.describe().Value != a.describe().Value
}

// Parse reads a value as Set would.
func Parse[T Value](text string) (value T, err error) {
	err = parse(&value, text)
	return value, err
}

func parse[T Value](into *T, text string) (err error) {
	trimmed := strings.TrimSpace(text)
	switch p := any(into).(type) {
	case *int:
		*p, err = parseWhole(trimmed, -largestNumber, largestNumber)
	case *int16:
		var n int
		n, err = parseWhole(trimmed, math.MinInt16, math.MaxInt16)
		*p = int16(n)
	case *float64:
		err = parseNumbers(text, p)
	case *bool:
		if *p, err = strconv.ParseBool(trimmed); err != nil {
			err = fmt.Errorf("%.40q is neither true nor false", text)
		}
	case *string:
		*p = text
	case *fmath.Vec:
		err = parseNumbers(text, &p.X, &p.Y)
	case *fmath.Rect:
		err = parseNumbers(text, &p.Min.X, &p.Min.Y, &p.Max.X, &p.Max.Y)
	case *gfx.Color:
		b, bad := hex.DecodeString(strings.TrimPrefix(trimmed, "#"))
		if bad != nil || len(b) != 3 && len(b) != 4 {
			return fmt.Errorf("%.40q is not a colour such as #ff8000", text)
		}
		b = append(b, 255)
		*p = gfx.Color{R: b[0], G: b[1], B: b[2], A: b[3]}
	}
	return err
}

func parseWhole(text string, lo, hi float64) (int, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || x != math.Floor(x) || x < lo || x > hi {
		return 0, fmt.Errorf("%.40q is not a whole number from %.0f to %.0f", text, lo, hi)
	}
	return int(x), nil
}

func parseNumbers(text string, into ...*float64) error {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(fields) != len(into) && len(into) > 1 {
		return fmt.Errorf("%.40q is not %d numbers with commas between them", text, len(into))
	}
	if len(into) == 1 {
		fields = []string{strings.TrimSpace(text)}
	}
	for i, field := range fields {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil || !(math.Abs(x) <= largestNumber) {
			return fmt.Errorf("%.40q is not a number between -1e9 and 1e9", field)
		}
		*into[i] = x
	}
	return nil
}

// Numbers writes numbers as a property shows them.
func Numbers(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 4, 64), "0"), ".")
		if texts[i] == "-0" {
			texts[i] = "0"
		}
	}
	return strings.Join(texts, ", ")
}
