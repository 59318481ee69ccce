package asset

import (
	"encoding"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/retake-engine/retake/internal/base/pasted"
)

const maxTOMLBytes = 4 << 20

var errSingleBrackets = errors.New("with double brackets")

// Lines knows on which line each key of a TOML file stands.
type Lines struct {
	file  string
	lines map[string]int
	// keys has each table's keys, in the order of the file.
	keys map[string][]string
}

// Keys returns those of a table that was read into a map or a struct, in lower case and in the order of the file.
func (l Lines) Keys(table string) []string { return slices.Clone(l.keys[table]) }

// Wrap puts the file and line of a key before an error. Keys are written in
// lower case, as "title" or "fighter[0].weapon". A key that the file lacks gets
// the line of the table that it belongs in.
func (l Lines) Wrap(key string, err error) error {
	for ; key != ""; key = key[:max(strings.LastIndexAny(key, ".["), 0)] {
		if line, ok := l.lines[key]; ok {
			return fmt.Errorf("%s:%d: %w", l.file, line, err)
		}
	}
	return fmt.Errorf("%s: %w", l.file, err)
}

// TOML reads a file into a struct whose fields have `toml` tags. Keys may be in
// any letter case, 100.0 and "100" are the number 100, and a Markdown fence with prose round
// it, no-break spaces and full-width characters outside quotes are read as they were meant. An
// unknown key or a value of the wrong type is an error that gives its line and a suggestion.
func TOML[T any](fsys fs.FS, name string, into *T) (Lines, error) {
	text, err := Text(fsys, name)
	if err != nil {
		return Lines{}, err
	}
	if len(text) > maxTOMLBytes {
		return Lines{}, fmt.Errorf("%s: the file is larger than the limit of %d MB", name, maxTOMLBytes>>20)
	}
	text = pasted.TOML(text)
	var syntax map[string]any
	syntaxErr := toml.Unmarshal([]byte(text), &syntax)
	index := indexer{Lines: Lines{name, map[string]int{}, map[string][]string{}}, root: reflect.TypeFor[T](), counts: map[string]int{}}
	// Single brackets, given twice, are bad syntax too, but only the struct shows why.
	if err := index.scan(text); err != nil && (syntaxErr == nil || errors.Is(err, errSingleBrackets)) {
		return Lines{}, err
	}
	if syntaxErr != nil {
		return Lines{}, explainTOML(name, text, syntaxErr)
	}
	if err := toml.Unmarshal(respell(text, index.changes), into); err != nil {
		return Lines{}, explainTOML(name, text, err)
	}
	return index.Lines, nil
}

func explainTOML(name, text string, err error) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	e, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", name, message)
	}
	row, column := e.Position()
	lines := strings.Split(text, "\n")
	line := lines[min(max(row, 1), len(lines))-1]
	if stray, ok := pasted.Stray(line[min(max(column-1, 0), len(line)):]); ok {
		message = stray
	}
	line = strings.TrimSpace(line)
	_, value, assigns := strings.Cut(line, "=")
	if assigns && !strings.ContainsAny(value, `"'[{`) || strings.ContainsAny(line, "“”‘’") {
		message += `; text goes in straight double quotes, and decimals take a point`
	}
	return fmt.Errorf("%s:%d: cannot read `%.60s`: %s", name, row, line, message)
}

// indexer walks a file beside the struct that it is meant for.
type indexer struct {
	Lines
	root   reflect.Type
	counts map[string]int
	text   string
	line   int
	offset int
	// changes respell values, and put keys in lower case, or the decoder would let [[Item]] replace [[item]].
	changes []respelling
}

// place is a key and the Go type that it fills.
type place struct {
	key string
	typ reflect.Type
}

func (x *indexer) scan(text string) error {
	x.text, x.line = text, 1
	table := place{typ: x.root}
	for c := (cutter{text: text}); c.more(); {
		node := c.statement()
		var err error
		if node.kind == assignment {
			err = x.assign(table, node)
		} else {
			table, err = x.open(node)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", x.file, x.line, err)
		}
	}
	return nil
}

func (x *indexer) open(node piece) (place, error) {
	p, err := x.descend(place{typ: x.root}, node)
	if err != nil {
		return p, err
	}
	switch isList := p.typ.Kind() == reflect.Slice; {
	case (isList || p.typ.Kind() == reflect.Interface) && node.kind == listHeader:
		return x.nextItem(p), nil
	case isList:
		return p, fmt.Errorf("write [[%s]], %w", p.key, errSingleBrackets)
	}
	return p, nil
}

func (x *indexer) nextItem(list place) place {
	item := place{fmt.Sprintf("%s[%d]", list.key, x.counts[list.key]), itemType(list.typ)}
	x.counts[list.key]++
	x.lines[item.key] = x.line
	return item
}

func (x *indexer) assign(table place, node piece) error {
	p, err := x.descend(table, node)
	if err != nil {
		return err
	}
	return x.check(p, node.items[0])
}

// check compares a value with the type that it is meant for.
func (x *indexer) check(p place, value piece) error {
	var spelling, want string
	switch kind := p.typ.Kind(); {
	case reflect.PointerTo(p.typ).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		if value.kind == listPiece || value.kind == tablePiece {
			want = "a single value"
		}
	case kind == reflect.String && value.kind != textPiece:
		want = "text in quotes"
	case kind == reflect.Bool && value.kind != boolPiece:
		spelling, want = asBool(value)
	case kind >= reflect.Int && kind <= reflect.Uint64 && value.kind != wholePiece:
		spelling, want = asWhole(value)
	case kind == reflect.Float64 && value.kind != wholePiece && value.kind != decimalPiece:
		spelling, want = asDecimal(value)
	case (kind == reflect.Slice || kind == reflect.Array) && value.kind != listPiece:
		want = "a list in square brackets"
	case (kind == reflect.Struct || kind == reflect.Map) && value.kind != tablePiece:
		want = "a table in curly brackets"
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Struct || kind == reflect.Map:
		for _, child := range value.items {
			var err error
			if child.kind == assignment {
				err = x.assign(p, child)
			} else {
				err = x.check(x.nextItem(p), child)
			}
			if err != nil {
				return err
			}
		}
	}
	if spelling != "" {
		x.changes = append(x.changes, respelling{value, spelling})
	}
	if want == "" {
		return nil
	}
	if value.kind == textPiece || value.kind == decimalPiece {
		want += fmt.Sprintf(", not %.40s", value.raw)
	}
	return fmt.Errorf("%s must be %s", p.key[strings.LastIndex(p.key, ".")+1:], want)
}

// descend follows a node's dotted key from a table.
func (x *indexer) descend(p place, node piece) (place, error) {
	for i, part := range node.keys {
		if offset := part.at; offset > x.offset {
			x.line += strings.Count(x.text[x.offset:offset], "\n")
			x.offset = offset
		}
		if p.typ.Kind() == reflect.Slice || x.counts[p.key] > 0 {
			p = place{fmt.Sprintf("%s[%d]", p.key, x.counts[p.key]-1), itemType(p.typ)}
		}
		name := strings.ToLower(part.text())
		if raw := part.raw; strings.ToLower(raw) != raw && len(strings.ToLower(raw)) == len(raw) {
			x.changes = append(x.changes, respelling{part, strings.ToLower(raw)})
		}
		typ, err := fieldType(p.typ, name)
		if err != nil {
			return p, err
		}
		table := p.key
		p = place{strings.TrimPrefix(table+"."+name, "."), typ}
		if _, seen := x.lines[p.key]; !seen {
			x.lines[p.key], x.keys[table] = x.line, append(x.keys[table], name)
		} else if node.kind == assignment && i == len(node.keys)-1 {
			return p, fmt.Errorf("%s is given twice", name)
		}
	}
	return p, nil
}

func fieldType(t reflect.Type, key string) (reflect.Type, error) {
	if t.Kind() == reflect.Interface { // its owner checks what is inside
		return t, nil
	}
	if t.Kind() == reflect.Map {
		return bare(t.Elem()), nil
	}
	var keys []string
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			tag, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			if tag == "" || tag == "-" {
				continue
			}
			if strings.EqualFold(tag, key) {
				return bare(field.Type), nil
			}
			keys = append(keys, tag)
		}
	}
	return nil, Unknown("key", key, keys)
}

func itemType(list reflect.Type) reflect.Type {
	if list.Kind() == reflect.Interface {
		return list
	}
	return bare(list.Elem())
}

func bare(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
