package tiled

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/rewrite"
)

// jsonValue is a value with its place in the text.
type jsonValue struct {
	file     *rewrite.File
	parent   *jsonValue
	key      string // in an object
	start    int    // of its key, if it has one
	from, to int
	text     string
	children []*jsonValue
}

func jsonObjects(file *rewrite.File) (objects []objectText) {
	text := file.Text()
	in := json.NewDecoder(strings.NewReader(text))
	next := func() int { return len(text) - len(strings.TrimLeft(text[in.InputOffset():], " \t\n,:")) }
	var read func(v *jsonValue, inTileSet bool) error
	read = func(v *jsonValue, inTileSet bool) error {
		v.from = next()
		opener, err := in.Token()
		if _, nests := opener.(json.Delim); nests {
			for err == nil && in.More() {
				child := &jsonValue{file: file, parent: v, start: next()}
				if opener == json.Delim('{') {
					key, _ := in.Token() // an error comes again with the value
					child.key = strings.ToLower(fmt.Sprint(key))
				}
				if err = read(child, inTileSet || child.key == "tilesets"); v.key != "data" { // a layer's cells are many
					v.children = append(v.children, child)
				}
				if v.key == "objects" && !inTileSet {
					objects = append(objects, child)
				}
			}
			if err == nil {
				_, err = in.Token()
			}
		}
		v.to = max(v.from, int(in.InputOffset()))
		v.text = text[v.from:v.to]
		return err
	}
	if read(&jsonValue{file: file}, false) != nil {
		return nil
	}
	return objects
}

func (v *jsonValue) member(key string) *jsonValue {
	for _, child := range slices.Backward(v.children) {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (v *jsonValue) number(key string) string {
	if m := v.member(key); m != nil {
		return m.text
	}
	return ""
}

func (v *jsonValue) setNumber(key, value string) { v.set(key, value) }

func (v *jsonValue) set(key, text string) {
	if m := v.member(key); m != nil {
		v.file.Replace(m.from, m.to, text)
	} else {
		v.append(fmt.Sprintf("%q:%s", key, text))
	}
}

func (v *jsonValue) append(text string) {
	if len(v.children) == 0 {
		v.file.Replace(v.from+1, v.from+1, text)
		return
	}
	last := v.children[len(v.children)-1]
	v.file.Replace(last.to, last.to, ","+spaceBefore(v.file.Text(), last.start)+text)
}

func (v *jsonValue) setProperty(name, value string) {
	var b strings.Builder
	out := json.NewEncoder(&b)
	out.SetEscapeHTML(false)
	_ = out.Encode(value) // any string can be
	quoted := strings.TrimSpace(b.String())
	item := fmt.Sprintf(`{"name":%q, "type":"string", "value":%s}`, name, quoted)
	list := v.member("properties")
	if list == nil || list.text == "null" {
		v.set("properties", "["+item+"]")
		return
	}
	for _, p := range slices.Backward(list.children) {
		var its string
		if m := p.member("name"); m == nil || json.Unmarshal([]byte(m.text), &its) != nil || asset.Fold(its) != asset.Fold(name) {
			continue
		}
		if _, err := strconv.Atoi(value); err == nil && !strings.HasPrefix(p.number("value"), `"`) { // it keeps its type
			quoted = value
		}
		p.set("value", quoted)
		return
	}
	list.append(item)
}

// remove takes one of the commas beside the value with it.
func (v *jsonValue) remove() {
	siblings := v.parent.children
	switch i := slices.Index(siblings, v); {
	case i+1 < len(siblings):
		v.file.Replace(v.start, siblings[i+1].start, "")
	case i > 0:
		v.file.Replace(siblings[i-1].to, v.to, "")
	default:
		v.file.Cut(v.start, v.to)
	}
}
