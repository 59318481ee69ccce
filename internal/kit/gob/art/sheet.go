package art

import (
	"fmt"
	"image"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/aseprite"
	"github.com/retake-engine/retake/internal/format/gobscript"
)

// FrameRate is how many times a second gobs advance.
const FrameRate = 60

// sheetSprites is an Aseprite sheet as a sprite set.
type sheetSprites struct {
	SpriteSet
	name  string
	sheet *aseprite.Sheet
	whole *Picture
	cels  map[image.Rectangle]*Picture
	keys  []Key // one for each frame
	solid aseprite.Slice
}

func loadSheet(fsys fs.FS, name string) (*SpriteSet, error) {
	sheet, err := aseprite.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	if sheet.Layers > gobscript.MaxLimbs {
		return nil, fmt.Errorf("%s: its %d layers are over the limit of %d limbs; merge some", name, sheet.Layers, gobscript.MaxLimbs)
	}
	s := &sheetSprites{SpriteSet: SpriteSet{Bank: &Bank{File: name}, Warnings: sheet.Warnings}, name: name, sheet: sheet, cels: map[image.Rectangle]*Picture{}}
	img, err := sheet.Picture(fsys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.Bank.start(append(sheet.Palette, IndexedColors(fsys, sheet.Image)...)) // a sheet has at most one of the two
	if s.whole, err = s.Bank.addPicture(mapdraw.File{Name: sheet.Image, Pixels: img}); err != nil {
		return nil, err
	}
	if err = s.addKeys(); err == nil {
		err = s.addSlices()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(sheet.Tags) == 0 {
		sheet.Tags = append(sheet.Tags, sheet.Whole())
		sheet.Tags[0].Name = "0"
	}
	s.slot, s.block = s.playTag, s.cel
	return &s.SpriteSet, nil
}

func (s *sheetSprites) addKeys() error {
	const second = 1000 // milliseconds
	pixels := 0
	for number, frame := range s.sheet.Frames {
		key := Key{Frames: max((frame.Milliseconds*FrameRate+second/2)/second, 1)}
		for _, cel := range frame.Stack() {
			switch {
			case cel.Source.Empty():
				continue
			case s.cels[cel.Source] == nil:
				if pixels += cel.Source.Dx() * cel.Source.Dy(); pixels > maxPixels {
					return fmt.Errorf("the frames are over the limit of %d pixels in all", maxPixels)
				}
				s.cels[cel.Source] = s.whole.crop(cel.Source)
			}
			key.Limbs = append(key.Limbs, Limb{Picture: s.cels[cel.Source], Offset: cel.Offset})
		}
		for _, data := range frame.Data {
			if step, found, err := parseStep(data); err != nil {
				return fmt.Errorf("frame %d: %w", number, err)
			} else if found {
				key.Step = step
			}
		}
		s.keys = append(s.keys, key)
	}
	return nil
}

func splitWords(text string) []string {
	return strings.FieldsFunc(asset.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:=", r) })
}

func (s *sheetSprites) addSlices() error {
	boxName := regexp.MustCompile(`^(test|area)[ _-]?(\d{0,2})(?: (.*))?$`)
	for _, slice := range s.sheet.Slices {
		name := strings.Join(splitWords(slice.Name), " ")
		m := boxName.FindStringSubmatch(name)
		if slices.Contains([]string{"solid", "bbox", "body", "hitbox"}, name) {
			s.solid = slice
			continue
		} else if m == nil {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s: the slice %.40q is no box; name it solid, test0 or area0 to make it one", s.name, slice.Name))
			continue
		}
		box := gobscript.Box{Test: m[1] == "test", Mask: math.MaxUint16}
		if box.Number, _ = strconv.Atoi(m[2]); box.Number >= gobscript.MaxBoxes {
			return fmt.Errorf("slice %q: a box's number must be from 0 to %d", slice.Name, gobscript.MaxBoxes-1)
		}
		if words := splitWords(m[3] + " " + slice.Data); len(words) > 0 {
			mask, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimPrefix(words[len(words)-1], "$"), "0x"), 16, 16)
			if err != nil {
				return fmt.Errorf("slice %q: its user data must be a mask in hex, such as 000A, not %.40q", slice.Name, words[len(words)-1])
			}
			box.Mask = uint16(mask)
		}
		for frame := range s.keys {
			boxes := &s.keys[frame].Boxes
			box.Rect = slice.Bounds(frame)
			if !box.Rect.Empty() && !slices.ContainsFunc(*boxes, func(b gobscript.Box) bool { return b.Event() == box.Event() }) {
				*boxes = append(*boxes, box)
			}
		}
	}
	return nil
}

func (s *sheetSprites) playTag(name string) (*Anim, error) {
	var names []string
	for _, tag := range s.sheet.Tags {
		names = append(names, tag.Name)
	}
	slot, err := findSlot(s.name, name, names)
	if err != nil {
		return nil, err
	}
	tag := s.sheet.Tags[slot]
	a := &Anim{Loops: tag.Loops, Solid: s.solid.Bounds(slices.Min(tag.Frames))}
	if a.Solid.Empty() {
		a.Solid = image.Rectangle{Max: s.sheet.Size}
	}
	for _, frame := range tag.Frames {
		a.Keys = append(a.Keys, s.keys[frame])
	}
	return a, nil
}

// cel returns a picture for an inline animation, whose page is a layer and whose block is a frame.
// It has the size of the canvas, so that trimming the sheet moves nothing.
func (s *sheetSprites) cel(layer, frame int) (*Picture, error) {
	size := s.sheet.Size
	switch {
	case layer >= s.sheet.Layers:
		return nil, outOfRange(s.name, "layer", layer, s.sheet.Layers)
	case frame >= len(s.keys):
		return nil, outOfRange(s.name, "frame", frame, len(s.keys))
	}
	cel := s.sheet.Frames[frame].Cels[layer]
	if cel.Source.Size() == size {
		return s.cels[cel.Source], nil
	}
	key := image.Rect(-1-layer, -1-frame, 0, 0) // no cel lies there
	if s.cels[key] == nil {
		if (len(s.cels)+1)*size.X*size.Y > maxPixels {
			return nil, fmt.Errorf("the frames of %s are over the limit of %d pixels in all", s.name, maxPixels)
		}
		p := &Picture{s.Bank, size, make([]uint16, size.X*size.Y)}
		shift := cel.Offset.Sub(cel.Source.Min)
		r := cel.Source.Intersect(p.bounds().Sub(shift))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(p.Pix[(y+shift.Y)*size.X+r.Min.X+shift.X:], s.whole.Pix[y*s.whole.Size.X:][r.Min.X:r.Max.X])
		}
		s.cels[key] = p
	}
	return s.cels[key], nil
}
