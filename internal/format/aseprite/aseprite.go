// Package aseprite reads the JSON that Aseprite exports beside a sprite sheet,
// in its array or its hash form. It imports asset and jsonfile.
package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/jsonfile"
)

const (
	maxCels       = 16384
	maxTags       = 1024
	maxSlices     = 256
	maxLayers     = 256
	maxRepeat     = 256
	maxCoordinate = 1 << 15
)

// Sheet describes a picture that holds the frames of a sprite.
type Sheet struct {
	// Image is the picture's path, resolved from the JSON file's.
	Image string
	// Size is the size of the sprite's canvas.
	Size   image.Point
	Frames []Frame
	// Layers counts the layers that were split, and is 1 for a sheet of merged frames.
	Layers int
	Tags   []Tag
	Slices []Slice
}

// Frame is one moment of the sprite.
type Frame struct {
	Milliseconds int
	// Cels has one for each of the sheet's Layers, from the bottom up.
	Cels []Cel
	// Data holds the user data of the frame's cels, split or not.
	Data []string
}

// Cel is a part of the picture, and its place on the canvas. An empty one shows nothing.
type Cel struct {
	Source image.Rectangle
	Offset image.Point
	// Raise is how many layers above its own it is drawn: its z-index.
	Raise int
}

// Stack returns the frame's cels in the order of drawing.
func (f Frame) Stack() []Cel {
	order := make([]int, len(f.Cels))
	for layer := range order {
		order[layer] = layer
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(a+f.Cels[a].Raise, b+f.Cels[b].Raise), cmp.Compare(f.Cels[a].Raise, f.Cels[b].Raise))
	})
	stack := make([]Cel, len(order))
	for i, layer := range order {
		stack[i] = f.Cels[layer]
	}
	return stack
}

// Tag is a named animation.
type Tag struct {
	Name string
	// Frames lists the frames in the order of play, with the direction and the repeats worked out.
	Frames []int
	Loops  bool
}

// Slice is a named rectangle that may change from frame to frame.
type Slice struct {
	Name, Data string
	keys       []sliceKey
}

// Bounds returns the slice's place on the canvas, which is empty in a frame that lacks it.
func (s Slice) Bounds(frame int) (r image.Rectangle) {
	for _, key := range s.keys {
		if key.Frame <= frame {
			r = key.Bounds.rectangle()
		}
	}
	return r
}

// Read reads a sheet's JSON file.
func Read(fsys fs.FS, name string) (*Sheet, error) {
	var doc document
	if err := jsonfile.Read(fsys, name, "an Aseprite sheet", &doc); err != nil {
		return nil, err
	}
	sheet, err := doc.sheet()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// Aseprite may write the path that the picture had on the artist's machine.
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	sheet.Image = asset.Resolve(name, cmp.Or(doc.Meta.Image, stem+".png"))
	if _, err := fs.Stat(fsys, sheet.Image); err != nil {
		sheet.Image = asset.Resolve(name, path.Base(sheet.Image))
	}
	return sheet, nil
}

func (d *document) sheet() (*Sheet, error) {
	meta := &d.Meta
	switch {
	case len(d.Frames) == 0:
		return nil, errors.New(`it has no "frames"; in Aseprite, use File > Export > Export Sprite Sheet with JSON Data ticked`)
	case len(d.Frames) > maxCels || len(meta.FrameTags) > maxTags || len(meta.Slices) > maxSlices || len(meta.Layers) > maxLayers:
		return nil, fmt.Errorf("the sheet is over the limit of %d cels, %d tags, %d slices or %d layers", maxCels, maxTags, maxSlices, maxLayers)
	}
	s := &Sheet{}
	layers, listed := d.splitLayers()
	if err := s.addFrames(layers, len(meta.FrameTags) > 0); err != nil {
		return nil, err
	}
	for i, layer := range meta.Layers {
		for _, c := range layer.Cels {
			if c.Frame < 0 || c.Frame >= len(s.Frames) {
				continue
			}
			frame := &s.Frames[c.Frame]
			if c.Data != "" {
				frame.Data = append(frame.Data, c.Data)
			}
			if split := slices.Index(listed, i); split >= 0 {
				frame.Cels[split].Raise = c.ZIndex
			}
		}
	}
	for _, t := range meta.FrameTags {
		tag, err := t.tag(len(s.Frames))
		if err != nil {
			return nil, fmt.Errorf("tag %.40q: %w", t.Name, err)
		}
		s.Tags = append(s.Tags, tag)
	}
	for _, slice := range meta.Slices {
		if len(slice.Keys) > maxCels || slices.ContainsFunc(slice.Keys, func(k sliceKey) bool { return !k.Bounds.sane() }) {
			return nil, fmt.Errorf("slice %.40q has impossible bounds; export the sheet again", slice.Name)
		}
		slices.SortStableFunc(slice.Keys, func(a, b sliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
		s.Slices = append(s.Slices, Slice{slice.Name, slice.Data, slice.Keys})
	}
	return s, nil
}

func (s *Sheet) addFrames(layers []entries, tagged bool) error {
	s.Layers = len(layers)
	for layer, numbers := range frameNumbers(layers, tagged) {
		for i, e := range layers[layer] {
			switch {
			case e.Rotated:
				return fmt.Errorf("frame %.60q is rotated; export the sheet without rotation", e.Filename)
			case !e.Frame.sane() || !e.SpriteSourceSize.sane() || !e.SourceSize.sane() || numbers[i] >= maxCels:
				return fmt.Errorf("frame %.60q has impossible bounds; export the sheet again", e.Filename)
			}
			for len(s.Frames) <= numbers[i] {
				s.Frames = append(s.Frames, Frame{Milliseconds: defaultMilliseconds, Cels: make([]Cel, s.Layers)})
			}
			frame := &s.Frames[numbers[i]]
			frame.Cels[layer] = e.cel()
			if e.Duration > 0 {
				frame.Milliseconds = min(e.Duration, maxMilliseconds)
			}
			s.Size.X = max(s.Size.X, cmp.Or(e.SourceSize.W, e.Frame.W))
			s.Size.Y = max(s.Size.Y, cmp.Or(e.SourceSize.H, e.Frame.H))
		}
	}
	if s.Size.X == 0 || s.Size.Y == 0 {
		return errors.New("its frames have no size; export the sheet again")
	}
	return nil
}

// The default and the limit that Aseprite itself has for a frame.
const defaultMilliseconds, maxMilliseconds = 100, 65535

func (t frameTag) tag(frames int) (Tag, error) {
	directions := []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
	direction := slices.Index(directions, strings.ToLower(cmp.Or(t.Direction, "forward")))
	repeat, err := cmp.Or(t.Repeat, "0").Int64()
	switch {
	case direction < 0:
		return Tag{}, asset.Unknown("direction", t.Direction, directions)
	case t.From < 0 || t.To < t.From || t.To >= frames:
		return Tag{}, fmt.Errorf("it covers frames %d to %d, and the sheet has 0 to %d; export all frames, empty ones too", t.From, t.To, frames-1)
	case err != nil || repeat < 0 || repeat > maxRepeat || int(repeat)*(t.To-t.From+1) > maxCels:
		return Tag{}, fmt.Errorf("its repeat is %.20s; the limits are %d times and %d frames in all", t.Repeat, maxRepeat, maxCels)
	}
	var pass []int
	for f := t.From; f <= t.To; f++ {
		pass = append(pass, f)
	}
	if direction%2 == 1 {
		slices.Reverse(pass)
	}
	tag := Tag{Name: t.Name, Frames: slices.Clone(pass), Loops: repeat == 0}
	bounces := direction >= 2 && len(pass) > 1
	if bounces && tag.Loops {
		slices.Reverse(pass)
		tag.Frames = append(tag.Frames, pass[1:len(pass)-1]...)
	}
	// As in Aseprite, each way of a ping-pong counts as one repeat.
	for range repeat - 1 {
		if bounces {
			slices.Reverse(pass)
			tag.Frames = tag.Frames[:len(tag.Frames)-1]
		}
		tag.Frames = append(tag.Frames, pass...)
	}
	return tag, nil
}
