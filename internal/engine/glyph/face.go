package glyph

import (
	"sync"

	arabicbold "eliasnaur.com/font/noto/sans/arabic/bold"
	arabic "eliasnaur.com/font/noto/sans/arabic/regular"
	japanese "eliasnaur.com/font/noto/sans/jp/regular"
	"eliasnaur.com/font/roboto/robotoblack"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/retake-engine/retake/fmath"
)

// Roboto's proportions, as shares of the height of its capitals. The fallback
// face is set on the same em.
const (
	emHeight    = 2048.0 / 1456
	xHeight     = 1082.0 / 1456
	twoBearings = 0.18
)

// How much to steepen the ramp at an edge: 1 leaves it as the covered area.
const (
	heavyContrast = 2.5
	lightContrast = 1.5
)

// Weights, on the scale that fonts use.
const (
	regular = 400
	bold    = 700
	black   = 900
)

// face is one font.
type face struct {
	file   *[]byte // nil unless it is built in
	source []byte  // the file of one that is not
	index  int     // its place in a collection
	weight int
	// latin says that its letters stand on Roboto's lines, and that it comes in both weights.
	latin bool
	// color says that its glyphs are pictures of emoji.
	color bool
	// varies says that it has a range of weights, and weights has those that were asked for.
	varies  bool
	weights map[int]*face
	// capitals is their height in the font's units. Zero sets it on Roboto's em.
	capitals float64

	once sync.Once
	font *sfnt.Font // nil for a file that only go-text can read
	buf  sfnt.Buffer

	shaper   *harfbuzz.Font // made when first needed, for a built-in face
	outlines map[outlineKey]outline
}

var (
	heavyFace       = face{file: &robotoblack.TTF, weight: black, latin: true}
	lightFace       = face{file: &robotoregular.TTF, weight: regular, latin: true}
	japaneseFace    = face{file: &japanese.TTF, weight: regular}
	heavyArabicFace = face{file: &arabicbold.TTF, weight: bold}
	lightArabicFace = face{file: &arabic.TTF, weight: regular}
)

// builtInFaces returns the faces that are compiled in. The first two are the plain
// ones, whose characters the pixel look sets one by one, without shaping.
func builtInFaces(light bool) [3]*face {
	if light {
		return [...]*face{&lightFace, &japaneseFace, &lightArabicFace}
	}
	return [...]*face{&heavyFace, &japaneseFace, &heavyArabicFace}
}

func (f *face) plain() bool { return f.latin || f == &japaneseFace }

// findFace returns the first plain face that has r, and its glyph there.
func findFace(r rune, light bool) (*face, uint16) {
	faces := builtInFaces(light)
	for _, f := range faces[:2] {
		if index := f.builtInGlyph(r); index != 0 {
			return f, index
		}
	}
	return nil, 0
}

func (f *face) builtInGlyph(r rune) uint16 {
	f.once.Do(func() { f.font, _ = sfnt.Parse(*f.file) }) // compiled in, and parsed by the tests
	index, _ := f.font.GlyphIndex(&f.buf, r)              // 0 with an error
	return uint16(index)
}

// has reports whether the face has every character that shows.
func (f *face) has(runes []rune) bool {
	for _, r := range runes {
		switch {
		case invisible(r):
		case f.file != nil:
			if f.builtInGlyph(r) == 0 {
				return false
			}
		default:
			if id, _ := f.parsed().NominalGlyph(r); id == 0 {
				return false
			}
		}
	}
	return true
}

// ownUnits is the size at which sfnt returns the font's own numbers, unrounded.
func (f *face) ownUnits() fixed.Int26_6 { return fixed.Int26_6(f.font.UnitsPerEm()) }

// scale returns the pixels in one of the font's units.
func (f *face) scale(size int) float64 { return float64(size) * emHeight / float64(f.ownUnits()) }

func (f *face) kern(a, b uint16, size int) float64 {
	k, err := f.font.Kern(&f.buf, sfnt.GlyphIndex(a), sfnt.GlyphIndex(b), f.ownUnits(), font.HintingNone)
	if err != nil {
		return 0
	}
	return fmath.Mul(float64(k), f.scale(size))
}

func (f *face) render(index uint16, style Style) *Glyph {
	advance, err := f.font.GlyphAdvance(&f.buf, sfnt.GlyphIndex(index), f.ownUnits(), font.HintingNone)
	if err != nil {
		return emptyBox(style.Size)
	}
	segments, err := f.font.LoadGlyph(&f.buf, sfnt.GlyphIndex(index), f.ownUnits(), nil)
	if err != nil {
		return emptyBox(style.Size)
	}
	size, scale := float64(style.Size), f.scale(style.Size)
	shape := newOutline(segments, scale, size)
	width := fmath.Mul(float64(advance), scale)
	if len(shape) == 0 {
		// Gaps run from ink to ink, so a space also stands for its neighbours' bearings.
		return &Glyph{after: width + fmath.Mul(size, twoBearings)}
	}
	box := shape.bounds()
	contrast := lightContrast
	if !style.Light {
		contrast = heavyContrast
	}
	if f.latin {
		shape.fit(across, size, nil)
		shape.fit(down, size, latinLines(size))
	} else {
		if style.Light {
			shape.fit(across, size, nil)
		} else { // fitting would round a thickened upright stroke back to one pixel
			shape.thicken(thickening(bold - regular).Scale(size))
			contrast = lightContrast // dense characters need their greys
		}
		shape.fit(down, size, nil)
	}
	g := newGlyph(shape.fill(contrast), box.Min.X, width-box.Max.X)
	g.face, g.index = f, index
	return g
}

// latinLines returns where the top of the capitals, the x-height and the baseline go.
func latinLines(size float64) []anchor {
	x := fmath.Mul(size, xHeight)
	const roundUp = 0.15 // taller small letters have more room for their counters
	return []anchor{{0, 0}, {size - x, size - float64(fmath.Round(x+roundUp))}, {size, size}}
}
