package glyph

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"weak"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/sfnt"
)

// opened lets the sessions of a batch share a font, which can take 50 MB once parsed.
var opened struct {
	sync.Mutex
	faces []weak.Pointer[face]
}

// openFace is parseFace, unless an equal font is in use already.
func openFace(file []byte, index int) (*face, error) {
	opened.Lock()
	defer opened.Unlock()
	opened.faces = slices.DeleteFunc(opened.faces, func(p weak.Pointer[face]) bool { return p.Value() == nil })
	for _, p := range opened.faces {
		if f := p.Value(); f != nil && f.index == index && bytes.Equal(f.source, file) {
			return f, nil
		}
	}
	f, err := parseFace(file, index)
	if err == nil {
		f.source, f.index = file, index
		opened.faces = append(opened.faces, weak.Make(f))
	}
	return f, err
}

// parseFace reads a font, or one of a collection. It keeps file.
func parseFace(file []byte, index int) (f *face, err error) {
	defer func() {
		if recover() != nil { // the parsers trust some of a file's numbers
			f, err = nil, errors.New("the font is damaged")
		}
	}()
	if err := checkTables(file, index); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	loader := loaders[index]
	if !hasOutlines(loader) && !hasPictures(loader) {
		return nil, errors.New("the font has no outlines")
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	f = &face{shaper: harfbuzz.NewFont(font.NewFace(parsed)), weight: int(parsed.Describe().Aspect.Weight), color: hasPictures(loader)}
	switch {
	case f.color:
		return f, nil
	case hasTable(loader, "COLR", "SVG ") && f.has([]rune("😀")):
		return nil, errors.New("this font's emoji are vector art (COLR or SVG), which cannot be drawn; use one with pictures (CBDT or sbix), such as NotoColorEmoji.ttf from github.com/googlefonts/noto-emoji")
	}
	if collection, err := sfnt.ParseCollection(file); err == nil {
		f.font, _ = collection.Font(index) // go-text's outlines serve if it is nil
	}
	f.varies = hasTable(loader, "fvar")
	f.measureCapitals()
	return f, nil
}

func (f *face) measureCapitals() {
	if h, _ := f.parsed().NominalGlyph('H'); h != 0 {
		em := float64(f.parsed().Upem())
		if o := newOutline(f.segments(h), 1, 0); len(o) > 0 && -o.bounds().Min.Y > em/4 {
			f.capitals = -o.bounds().Min.Y
		}
	}
}

// at returns a variable font at a weight, or as it is if it has no such axis.
func (f *face) at(weight int) *face {
	if f.weights[weight] != nil {
		return f.weights[weight]
	}
	// With few bits in each setting, go-text's products are exact, and so the same on a CPU that fuses them.
	const step = 1 << 8
	varied := font.NewFace(f.parsed().Font)
	varied.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(weight)}})
	settings, made := slices.Clone(varied.Coords()), f
	for i := range settings {
		settings[i] = (settings[i] + step/2) &^ (step - 1)
	}
	if slices.ContainsFunc(settings, func(c font.VarCoord) bool { return c != 0 }) {
		varied.SetCoords(settings)
		made = &face{shaper: harfbuzz.NewFont(varied), weight: weight}
		made.measureCapitals()
	}
	if f.weights == nil {
		f.weights = map[int]*face{}
	}
	f.weights[weight] = made
	return made
}

// checkTables makes sure that a font's tables lie within its file. go-text would
// allocate whatever length one claims, and then take it for absent.
func checkTables(file []byte, index int) error {
	const headerBytes, entryBytes = 12, 16
	directory := table(file)
	switch string(file[:min(len(file), 4)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		directory = directory[directory.u32(headerBytes+4*index):]
	case "wOFF", "wOF2":
		return errors.New("this is a WOFF font; get it as TTF or OTF")
	default:
		return errors.New("this is not a TTF, OTF or TTC font")
	}
	for i := range directory.u16(4) {
		if entry := directory[headerBytes+entryBytes*i:]; entry.u32(8)+entry.u32(12) > len(file) {
			return fmt.Errorf("the font is cut short, in its %q table", string(entry[:4]))
		}
	}
	return nil
}

func hasTable(loader *opentype.Loader, tags ...string) bool {
	for _, tag := range tags {
		if loader.HasTable(opentype.MustNewTag(tag)) {
			return true
		}
	}
	return false
}

func hasPictures(loader *opentype.Loader) bool { return hasTable(loader, "CBDT", "sbix") }

func hasOutlines(loader *opentype.Loader) bool { return hasTable(loader, "glyf", "CFF ", "CFF2") }

// parsed returns the face as go-text reads it.
func (f *face) parsed() *font.Face {
	if f.shaper == nil {
		parsed, _ := font.ParseTTF(bytes.NewReader(*f.file)) // compiled in, and parsed by the tests
		f.shaper = harfbuzz.NewFont(parsed)
	}
	return f.shaper.Face()
}
