package glyph

import (
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Fonts is the list in which characters are looked for: given fonts, the built-in ones,
// and then perhaps the system's. Nil has only the built-in ones. It is safe for concurrent use.
type Fonts struct {
	given  []*face
	system *System
	// missing is told of a character that is drawn as a box.
	missing func(error)
	watcher Watcher
	// forms are those of its Han characters. With none, each line has its own.
	forms forms

	// Guarded by shared.
	widths  map[widthKey]int
	blocks  map[blockKey]*Glyph
	layouts map[layoutKey]*layout
	bytes   int

	emoji struct {
		sync.RWMutex
		bitmaps map[emojiKey]*raster.Bitmap
		pixels  int
	}
}

// Watcher is told of each line that is drawn, and of the box round its capitals on the canvas. It is for tests of layouts.
type Watcher func(line string, box fmath.Rect)

// Watch sets one, before anything is drawn.
func (f *Fonts) Watch(w Watcher) { f.watcher = w }

// Watcher returns what Watch set, or nil.
func (f *Fonts) Watcher() Watcher {
	if f == nil {
		return nil
	}
	return f.watcher
}

type widthKey struct {
	text  string
	style Style
}

var builtIn Fonts

// NewFonts returns the built-in fonts followed by the system's. It reads nothing yet.
func NewFonts(system *System, missing func(error)) *Fonts {
	return &Fonts{system: system, missing: missing}
}

func (f *Fonts) orBuiltIn() *Fonts {
	if f == nil {
		return &builtIn
	}
	return f
}

// With returns a list that starts with the font in file, or the first of a collection. It keeps file.
func (f *Fonts) With(file []byte) (*Fonts, error) {
	first, err := openFace(file, 0)
	if err != nil {
		return nil, err
	}
	f = f.orBuiltIn()
	return &Fonts{given: append([]*face{first}, f.given...), system: f.system, missing: f.missing, forms: f.forms}, nil
}

// reserve makes room in the caches for one entry, emptying them if they are full.
func (f *Fonts) reserve(bytes int) {
	if f.widths == nil || f.bytes > maxCachedBytes {
		f.widths, f.blocks, f.layouts, f.bytes = map[widthKey]int{}, map[blockKey]*Glyph{}, map[layoutKey]*layout{}, 0
	}
	f.bytes += entryBytes + bytes
}

// weight returns that of the Latin letters, within what other scripts can be given.
func (f *Fonts) weight(light bool) int {
	if first := f.givenFace([]rune{'a'}); first != nil && !first.varies {
		return min(max(first.weight, regular), bold)
	} else if light {
		return regular
	}
	return bold
}

// gain returns how much weight a face must put on to stand beside the Latin letters. Theirs is drawn as it is, unless it is thinner than regular.
func (f *Fonts) gain(of *face, light bool) int {
	return min(max(f.weight(light)-of.weight, 0), bold-regular)
}

// Line is a line of text, ready to be painted.
type Line struct {
	Width  float64
	Pieces []Piece
	// Bytes is roughly the memory that it holds.
	Bytes int

	missing rune // one that is drawn as a box, or 0
}

// Piece is a part of a line, so that a long one costs only what shows of it.
type Piece struct {
	// Area is where it lies. X counts from the start of the line, and Y from the top of the capitals.
	Area fmath.Rect
	// Emoji says that it has its own colours, and is to be stretched to Area. Other pieces are white.
	Emoji bool
	// Paint makes its picture.
	Paint func() *raster.Bitmap
}

func rect(r image.Rectangle) fmath.Rect {
	return fmath.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
}

// Width returns the width of a line in the pixel look. It remembers it, since games measure in every frame.
func (f *Fonts) Width(text string, style Style) int {
	f = f.orBuiltIn()
	shared.Lock()
	defer shared.Unlock()
	width, ok := f.widths[widthKey{text, style}]
	if !ok {
		kept := strings.Clone(text) // so that the caller's string may stay on its stack
		width = f.set(kept, style).width
		f.reserve(len(kept))
		f.widths[widthKey{kept, style}] = width
	}
	return width
}

// Missing returns the characters of text that no font has, each once.
func (f *Fonts) Missing(text string) []rune {
	f = f.orBuiltIn()
	shared.Lock()
	defer shared.Unlock()
	var missing []rune
	for line := range strings.Lines(text) {
		runes := tidy(line)
		if f.isPlain(runes) {
			continue
		}
		for _, c := range f.clusters(runes, false) {
			if r := runes[c.start]; c.missing() && !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
		}
	}
	return missing
}
