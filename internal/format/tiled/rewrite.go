package tiled

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/format/rewrite"
)

// Editor changes one object of a map, in either syntax, and leaves the rest of the text alone.
type Editor struct {
	File *rewrite.File
	ID   int
}

// objectText is an object where it stands in a file. It is stale after one change.
type objectText interface {
	// number returns a numeric attribute as it is written, or "".
	number(name string) string
	setNumber(name, value string)
	setProperty(name, value string)
	remove()
}

func (e Editor) object() (objectText, error) {
	find := jsonObjects
	if strings.HasPrefix(strings.TrimSpace(e.File.Text()), "<") {
		find = xmlObjects
	}
	var found []objectText
	for _, o := range find(e.File) {
		if id, _ := pasted.Whole(strings.Trim(o.number("id"), `"`)); id == int64(e.ID) {
			found = append(found, o)
		}
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%s has %d objects with the id %d; save it again from Tiled", e.File.Name, len(found), e.ID)
	}
	return found[0], nil
}

// Move moves the object by whole pixels, and keeps any fraction that it has.
func (e Editor) Move(by image.Point) error {
	for i, name := range [...]string{"x", "y"} {
		o, err := e.object()
		if err != nil {
			return err
		}
		if step := [...]int{by.X, by.Y}[i]; step != 0 {
			old, _ := pasted.Number(strings.Trim(o.number(name), `"`))
			_, decimals, _ := strings.Cut(strconv.FormatFloat(old, 'f', -1, 64), ".")
			o.setNumber(name, strconv.FormatFloat(old+float64(step), 'f', len(decimals), 64))
		}
	}
	return nil
}

// SetProperty changes one of the object's own properties, or adds it.
func (e Editor) SetProperty(name, value string) error {
	o, err := e.object()
	if err == nil {
		o.setProperty(name, value)
	}
	return err
}

// Remove takes the object out of the map.
func (e Editor) Remove() error {
	o, err := e.object()
	if err == nil {
		o.remove()
	}
	return err
}

// spaceBefore returns the white space that leads up to an offset, for a new neighbour to copy.
func spaceBefore(text string, at int) string {
	return text[len(strings.TrimRight(text[:at], " \t\n")):at]
}
