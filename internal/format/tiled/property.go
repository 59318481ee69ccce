package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// Properties holds custom properties as text, by their names as [asset.Fold] gives them. A member
// of a class is named like "stats.speed", and a file is given by its resolved path.
type Properties map[string]string

type property struct {
	Name  string `xml:"name,attr"`
	Type  string `xml:"type,attr"`
	Value scalar `xml:"value,attr"`
	Lines string `xml:",chardata" json:"-"`
	// Members are those of a class, in XML. In JSON they are a table in Value.
	Members propertyList `xml:"properties>property" json:"-"`
	// from is the template that it is inherited from, if any.
	from string
}

type propertyList []property

// UnmarshalJSON tells a table, as Tiled wrote before version 1.2, from a damaged list.
func (list *propertyList) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return errors.New("it is in the JSON form of Tiled before 1.2; save it again from a newer one, or as .tmx")
	}
	return json.Unmarshal(data, (*[]property)(list))
}

// anyProperties is a propertyList that may be a table, as those of old maps and layers are.
type anyProperties propertyList

func (list *anyProperties) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]property)(list))
	}
	*list = anyProperties(members(scalar(data)))
	return nil
}

// members returns what a JSON table holds, and nothing for any other value.
func members(value scalar) (list propertyList) {
	var table map[string]scalar
	if json.Unmarshal([]byte(value), &table) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		list = append(list, property{Name: name, Type: "class", Value: table[name]})
	}
	return list
}

func (list propertyList) addTo(p Properties, from string) { list.addUnder(p, from, "", 0) }

func (list propertyList) addUnder(p Properties, from, prefix string, depth int) {
	for _, item := range list {
		name, value := prefix+asset.Fold(item.Name), strings.TrimSpace(cmp.Or(string(item.Value), item.Lines))
		from := cmp.Or(item.from, from)
		if item.Type == "file" && value != "" {
			value = asset.Resolve(from, value)
		}
		if item.Type == "class" && depth < maxDepth {
			if inner := slices.Concat(item.Members, members(item.Value)); len(inner) > 0 {
				inner.addUnder(p, from, name+".", depth+1)
				value = ""
			}
		}
		p[name] = value
	}
}

// scalar is a JSON value of any type, as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

// ParseColor reads Tiled's "#rrggbb" or "#aarrggbb", with or without the sign.
func ParseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(text, "#")
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil {
		return color.NRGBA{}, false
	}
	if len(digits) <= len("rrggbb") {
		argb |= 0xff << 24
	}
	return color.NRGBA{R: uint8(argb >> 16), G: uint8(argb >> 8), B: uint8(argb), A: uint8(argb >> 24)}, true
}

// opaque reads a colour without its alpha. What is no colour is zero.
func opaque(text string) color.NRGBA {
	c, ok := ParseColor(text)
	if ok {
		c.A = 0xff
	}
	return c
}

func white() color.NRGBA { return color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff} }
