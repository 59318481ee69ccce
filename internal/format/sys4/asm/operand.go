package asm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/sys4"
)

// operand is an operand as written. With a label or data, its Value is not known yet.
type operand struct {
	sys4.Operand
	label string
	data  []byte // a string or array as stored, without padding
	wide  string // a string that CP932 cannot hold
}

func (a *assembler) operands(tokens []string) (all []operand, err error) {
	for len(tokens) > 0 && err == nil {
		var o operand
		o, tokens, err = a.operand(tokens)
		all = append(all, o)
	}
	return all, err
}

func (a *assembler) operand(tokens []string) (o operand, rest []string, err error) {
	switch first := tokens[0]; {
	case first == "(":
		if len(tokens) < 4 || tokens[3] != ")" {
			return o, nil, errors.New("a variable is written with its kind and index, as in (global-int 0x10)")
		}
		o.Operand, err = typed(strings.ToLower(tokens[1]), tokens[2])
		return o, tokens[4:], err
	case first == "[":
		end := slices.Index(tokens, "]")
		if end < 0 {
			return o, nil, errors.New("the array has no closing ]")
		}
		o.data = sys4.AppendWords(nil, uint32(end-1))
		for _, token := range tokens[1:end] {
			word, err := a.constant(token)
			if err != nil {
				return o, nil, err
			}
			o.data = sys4.AppendWords(o.data, word)
		}
		return o, tokens[end+1:], nil
	case first[0] == '"':
		var text []byte
		text, o.wide, err = unquote(first)
		o.Kind, o.data = sys4.String, sys4.AppendString(nil, text)
	case isName(first):
		var ok bool
		if o, ok = a.defines[strings.ToLower(first)]; !ok {
			o.label = strings.ToLower(first)
		}
	case strings.Contains(first, "."):
		o.Operand, err = typed("float", first)
	default:
		o.Value, err = number(first)
	}
	return o, tokens[1:], err
}

// constant reads a number, or a name that is defined as one.
func (a *assembler) constant(token string) (uint32, error) {
	if o, ok := a.defines[strings.ToLower(token)]; ok && o.Kind == sys4.Immediate && o.label == "" && o.data == nil {
		return o.Value, nil
	}
	return number(token)
}

// typed reads what stands in brackets. A kind may be given by its number, so that any operand can be written.
func typed(kind, value string) (o sys4.Operand, err error) {
	if kind == "float" {
		f, err := strconv.ParseFloat(value, 32)
		if err != nil || math.IsNaN(f) {
			return o, fmt.Errorf("%.60q is not a 32-bit float such as 1.5", value)
		}
		return sys4.Operand{Kind: sys4.Float, Value: math.Float32bits(float32(f))}, nil
	}
	if o.Value, err = number(value); err != nil {
		return o, err
	}
	names := []string{"float"}
	for o.Kind = range sys4.LocalStringPointer + 1 {
		if !o.Kind.IsVariable() {
			continue
		}
		if names = append(names, o.Kind.String()); o.Kind.String() == kind {
			return o, nil
		}
	}
	n, err := number(kind)
	if err != nil {
		return o, asset.Unknown("kind of variable", kind, names)
	}
	o.Kind = sys4.Kind(n)
	return o, nil
}
