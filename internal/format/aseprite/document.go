package aseprite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"github.com/retake-engine/retake/internal/format/jsonfile"
)

// document is the file as Aseprite writes it.
type document struct {
	Frames entries
	Meta   struct {
		Image     string
		FrameTags []frameTag
		Layers    []struct {
			Name string
			Cels []struct {
				Frame, ZIndex int
				Data          string
			}
		}
		Slices []sliceDocument
	}
}

type sliceDocument struct {
	Name, Data string
	Keys       []sliceKey
}

type frameTag struct {
	Name, Direction string
	From, To        int
	Repeat          json.Number
}

type sliceKey struct {
	Frame  int
	Bounds bounds
}

type bounds struct{ X, Y, W, H int }

func (b bounds) rectangle() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.W, b.Y+b.H) }

func (b bounds) sane() bool {
	return min(b.W, b.H) >= 0 && min(b.X, b.Y) >= -maxCoordinate && max(b.X, b.Y, b.W, b.H) <= maxCoordinate
}

// entry is one rectangle of the picture: a frame, or one layer of a frame.
type entry struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize bounds
	Rotated                             bool
	Duration                            int
}

// cel leaves out the inner padding, by which the rectangle is larger than its place on the canvas.
func (e entry) cel() Cel {
	source, place := e.Frame.rectangle(), e.SpriteSourceSize.rectangle()
	if extra := source.Size().Sub(place.Size()); !place.Empty() && extra.X == extra.Y && extra.X > 0 {
		source = source.Inset(extra.X / 2)
	}
	return Cel{Source: source, Offset: place.Min}
}

type entries []entry

// UnmarshalJSON reads either form. The hash form is in the order of the file, which a Go map would lose.
func (list *entries) UnmarshalJSON(data []byte) error {
	in := json.NewDecoder(bytes.NewReader(data))
	start, err := in.Token()
	if _, nested := start.(json.Delim); err != nil || !nested {
		return errors.New(`"frames" is neither a list nor a table`)
	}
	*list = nil // a file may be decoded twice
	for in.More() && len(*list) <= maxCels {
		var e entry
		if start == json.Delim('{') {
			key, err := in.Token()
			if err != nil {
				return err
			}
			e.Filename, _ = key.(string)
		}
		var value json.RawMessage
		if err := in.Decode(&value); err != nil {
			return err
		}
		if err := jsonfile.Part(value, &e); err != nil {
			return fmt.Errorf(`in entry %d of "frames", %w`, len(*list)+1, err)
		}
		*list = append(*list, e)
	}
	return nil
}
