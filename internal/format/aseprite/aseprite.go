// Package aseprite reads Aseprite's own files, and the JSON that it exports beside
// a sprite sheet, in its array or its hash form. It imports asset, fmath and jsonfile.
package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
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
	maxPixels     = 1 << 26 // in a picture, or in all of a file's cels
)

// Sheet describes a picture that holds the frames of a sprite.
type Sheet struct {
	// Image is the picture's path, resolved from the JSON file's. An .aseprite file is its own picture.
	Image string
	// Palette is that of an .aseprite file in indexed mode.
	Palette []color.NRGBA
	// Size is the size of the sprite's canvas.
	Size   image.Point
	Frames []Frame
	// Layers counts the layers that were split, and is 1 for a sheet of merged frames.
	Layers int
	Tags   []Tag
	Slices []Slice
	// Warnings names what may not be as it is in the editor.
	Warnings []string

	pixels *image.NRGBA // of an .aseprite file
}

// Picture returns the picture that holds every cel.
func (s *Sheet) Picture(fsys fs.FS) (*image.NRGBA, error) {
	if s.pixels != nil {
		return s.pixels, nil
	}
	img, err := asset.Image(fsys, s.Image)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; export the sheet with Output File ticked as well as JSON Data", err)
	} else if err != nil {
		return nil, err
	}
	if img.Rect.Dx()*img.Rect.Dy() > maxPixels {
		return nil, fmt.Errorf("%s: the picture is over the limit of %d pixels", s.Image, maxPixels)
	}
	for number, frame := range s.Frames {
		if slices.ContainsFunc(frame.Cels, func(c Cel) bool { return !c.Source.In(img.Rect) }) {
			return nil, fmt.Errorf("frame %d lies outside %s; export the two files together", number, s.Image)
		}
	}
	return img, nil
}

// Whole returns the tag that loops through every frame.
func (s *Sheet) Whole() Tag {
	all := Tag{Loops: true}
	for frame := range s.Frames {
		all.Frames = append(all.Frames, frame)
	}
	return all
}

func (s *Sheet) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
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
	slices.SortFunc(order, func(a, b int) int { return stacking(a, f.Cels[a].Raise, b, f.Cels[b].Raise) })
	stack := make([]Cel, len(order))
	for i, layer := range order {
		stack[i] = f.Cels[layer]
	}
	return stack
}

// stacking compares two cels, by their layers and z-indexes, for the order of drawing.
func stacking(layerA, raiseA, layerB, raiseB int) int {
	return cmp.Or(cmp.Compare(layerA+raiseA, layerB+raiseB), cmp.Compare(raiseA, raiseB))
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

// Reads reports whether Read is the reader for a file's name.
func Reads(name string) bool {
	return slices.Contains([]string{".aseprite", ".ase", ".json", ".png"}, strings.ToLower(path.Ext(name)))
}

// Read reads an .aseprite or .ase file, or else a sheet by the name of its JSON or its PNG.
func Read(fsys fs.FS, name string) (sheet *Sheet, err error) {
	switch extension := path.Ext(name); strings.ToLower(extension) {
	case ".aseprite", ".ase":
		sheet, err = readNative(fsys, name)
	case ".png":
		sheet, err = readExport(fsys, strings.TrimSuffix(name, extension)+".json")
	default:
		sheet, err = readExport(fsys, name)
	}
	if err != nil {
		return nil, err
	}
	sheet.Warnings = slices.Concat(sheet.Warnings,
		numberRepeats("tag", sheet.Tags, func(t *Tag) *string { return &t.Name }),
		numberRepeats("slice", sheet.Slices, func(s *Slice) *string { return &s.Name }))
	for i, warning := range sheet.Warnings {
		sheet.Warnings[i] = name + ": " + warning
	}
	return sheet, nil
}

// numberRepeats renames each thing that has an earlier one's name, which would hide it, and returns a warning for each.
func numberRepeats[T any](kind string, all []T, nameOf func(*T) *string) (warnings []string) {
	taken, seen := map[string]bool{}, map[string]int{}
	for i := range all {
		taken[asset.Fold(*nameOf(&all[i]))] = true
	}
	for i := range all {
		name := nameOf(&all[i])
		first := *name
		if seen[first]++; seen[first] == 1 {
			continue
		}
		for n := seen[first]; taken[asset.Fold(*name)]; n++ {
			*name = fmt.Sprint(first, " ", n)
		}
		taken[asset.Fold(*name)] = true
		warnings = append(warnings, fmt.Sprintf("more than one %s is named %q, so a later one is called %q; rename it in Aseprite", kind, first, *name))
	}
	return warnings
}

func readExport(fsys fs.FS, name string) (*Sheet, error) {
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
	if listed == nil && d.seemsSplit() {
		s.warn("its layers seem split, but play as frames, as not every item's name says which it is; export with {layer} in Item Filename")
	}
	if err := s.addFrames(layers, s.numberFrames(layers, meta.FrameTags)); err != nil {
		return nil, err
	}
	if layers[0][0].hasDefaultName() {
		s.addEmptyEnd(meta.FrameTags)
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
	return s, cmp.Or(s.addTags(meta.FrameTags), s.addSlices(meta.Slices))
}

func (s *Sheet) addTags(tags []frameTag) error {
	for _, t := range tags {
		tag, err := t.tag(len(s.Frames))
		if err != nil {
			return fmt.Errorf("tag %.40q: %w", t.Name, err)
		}
		s.Tags = append(s.Tags, tag)
	}
	return nil
}

func (s *Sheet) addSlices(docs []sliceDocument) error {
	for _, slice := range docs {
		if len(slice.Keys) > maxCels || slices.ContainsFunc(slice.Keys, func(k sliceKey) bool { return !k.Bounds.sane() }) {
			return fmt.Errorf("slice %.40q has impossible bounds; save or export the sprite again", slice.Name)
		}
		slices.SortStableFunc(slice.Keys, func(a, b sliceKey) int { return cmp.Compare(a.Frame, b.Frame) })
		s.Slices = append(s.Slices, Slice{slice.Name, slice.Data, slice.Keys})
	}
	return nil
}

// grow adds empty frames until there is one with that number.
func (s *Sheet) grow(last int) {
	for len(s.Frames) <= last {
		s.Frames = append(s.Frames, Frame{Milliseconds: defaultMilliseconds, Cels: make([]Cel, s.Layers)})
	}
}

// addEmptyEnd puts back the empty frames that a tag ends with, of which Ignore Empty leaves no other trace.
func (s *Sheet) addEmptyEnd(tags []frameTag) {
	exported := len(s.Frames)
	for _, t := range tags {
		if t.From < exported && t.To >= exported && t.To < maxCels {
			s.warn("tag %.40q ends with frames that were not exported, so each is empty and lasts %d ms; export all frames, with Ignore Empty unticked", t.Name, defaultMilliseconds)
			s.grow(t.To)
		}
	}
}

func (s *Sheet) addFrames(layers []entries, frames [][]int) error {
	s.Layers = len(layers)
	for layer, numbers := range frames {
		for i, e := range layers[layer] {
			switch {
			case e.Rotated:
				return fmt.Errorf("frame %.60q is rotated; export the sheet without rotation", e.Filename)
			case !e.Frame.sane() || !e.SpriteSourceSize.sane() || !e.SourceSize.sane() || numbers[i] >= maxCels:
				return fmt.Errorf("frame %.60q has impossible bounds; export the sheet again", e.Filename)
			}
			s.grow(numbers[i])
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

// directions are in the order in which an .aseprite file numbers them.
func directions() []string { return []string{"forward", "reverse", "pingpong", "pingpong_reverse"} }

func (t frameTag) tag(frames int) (Tag, error) {
	direction := slices.Index(directions(), asset.Fold(cmp.Or(t.Direction, "forward")))
	repeat, err := cmp.Or(t.Repeat, "0").Int64()
	switch {
	case direction < 0:
		return Tag{}, asset.Unknown("direction", t.Direction, directions())
	case t.From < 0 || t.To < t.From || t.To >= frames:
		return Tag{}, fmt.Errorf("it covers frames %d to %d, and the sheet has 0 to %d; export with Frames set to All frames, and Ignore Empty unticked", t.From, t.To, frames-1)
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
