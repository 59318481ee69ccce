package glyph

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/sfnt"
)

// parseFace reads a font, or one of a collection. It keeps file.
func parseFace(file []byte, index int) (f *face, err error) {
	defer func() {
		if recover() != nil { // the parsers trust some of a file's numbers
			f, err = nil, errors.New("the font is damaged")
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	switch {
	case bytes.HasPrefix(file, []byte("wOF2")):
		return nil, errors.New("this is a WOFF2 font; get it as TTF or OTF")
	case err != nil || index >= len(loaders):
		return nil, errors.New("this is not a TTF, OTF or TTC font")
	}
	loader := loaders[index]
	var table []byte
	for _, tag := range loader.Tables() { // go-text would take a broken table for an absent one
		if table, err = loader.RawTableTo(tag, table); err != nil {
			return nil, fmt.Errorf("the font is cut short, in its %q table", tag)
		}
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
	case !hasOutlines(loader):
		return nil, errors.New("the font has no outlines")
	}
	if collection, err := sfnt.ParseCollection(file); err == nil {
		f.font, _ = collection.Font(index) // go-text's outlines serve if it is nil
	}
	if h, _ := parsed.NominalGlyph('H'); h != 0 {
		em := float64(parsed.Upem())
		if o := newOutline(f.segments(h), 1, 0); len(o) > 0 && -o.bounds().Min.Y > em/4 {
			f.capitals = -o.bounds().Min.Y
		}
	}
	return f, nil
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
