package glyph

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"

	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	textStyle, emojiStyle = '\ufe0e', '\ufe0f'
	joiner                = '\u200d'

	// maxArtSide, in pixels, keeps a damaged font from asking for gigabytes.
	maxArtSide = 1024
	// maxCachedPixels bounds the memory of a game that asks for ever new sizes.
	maxCachedPixels = 8 << 20
)

// An emoji in a line of text, as shares of the height of capitals.
const (
	emojiSide    = 1.3
	emojiBearing = 0.08
)

type emojiKey struct {
	emoji string
	side  int // 0 for the art at its own size
}

// Emoji returns exactly one emoji, trimmed and centred in a square of that side.
func (f *Fonts) Emoji(emoji string, side int) (*raster.Bitmap, error) {
	f = f.orBuiltIn()
	if b := f.cachedEmoji(emojiKey{emoji, side}); b != nil {
		return b, nil
	}
	art, err := func() (*raster.Bitmap, error) {
		shared.Lock()
		defer shared.Unlock()
		return f.art(emoji)
	}()
	if err != nil {
		return nil, err
	}
	b := art.Shrink(image.Pt(side, side))
	f.keepEmoji(emojiKey{emoji, side}, b)
	return b, nil
}

func (f *Fonts) cachedEmoji(key emojiKey) *raster.Bitmap {
	f.emoji.RLock()
	defer f.emoji.RUnlock()
	return f.emoji.bitmaps[key]
}

func (f *Fonts) keepEmoji(key emojiKey, b *raster.Bitmap) {
	f.emoji.Lock()
	defer f.emoji.Unlock()
	if f.emoji.bitmaps == nil || f.emoji.pixels > maxCachedPixels {
		f.emoji.bitmaps, f.emoji.pixels = map[emojiKey]*raster.Bitmap{}, 0
	}
	f.emoji.bitmaps[key] = b
	f.emoji.pixels += b.Size().X * b.Size().Y
}

// art returns an emoji at the size that its font has it in.
func (f *Fonts) art(emoji string) (*raster.Bitmap, error) {
	if art := f.cachedEmoji(emojiKey{emoji, 0}); art != nil {
		return art, nil
	}
	file := f.emojiFile(emoji)
	if file == nil {
		newer := ""
		if first, _ := utf8.DecodeRuneInString(emoji); f.system != nil && mayBeEmoji(first) {
			newer = ", or a newer colour emoji font with --font"
		}
		return nil, fmt.Errorf("%q is not an emoji that the font has; give exactly one, from Unicode 15.0 or earlier%s", emoji, newer)
	}
	art, err := decodeArt(file)
	if err != nil {
		return nil, fmt.Errorf("emoji %q: %w", emoji, err)
	}
	f.keepEmoji(emojiKey{emoji, 0}, art)
	return art, nil
}

// emojiFile returns the PNG file of exactly one emoji, or nil.
func (f *Fonts) emojiFile(emoji string) []byte {
	for _, given := range f.given {
		if file := given.emojiFile(emoji); file != nil {
			return file
		}
	}
	if file := pictureOf(findEmoji(emoji)); file != nil {
		return file
	}
	if first, _ := utf8.DecodeRuneInString(emoji); f.system != nil && mayBeEmoji(first) && len(graphemes([]rune(emoji))) == 1 {
		for installed := range f.system.covering([]rune(emoji), search{color: true}) {
			if file := installed.emojiFile(emoji); file != nil {
				return file
			}
		}
	}
	return nil
}

// mayBeEmoji reports whether r lies where new emoji and sequences start.
func mayBeEmoji(r rune) bool { return r >= 0x2190 && r < 0x2c00 || isPictograph(r) }

func isPictograph(r rune) bool { return r >= 0x1f000 && r < 0x1fb00 }

func (f *face) emojiFile(emoji string) []byte {
	if !f.color {
		return nil
	}
	runes := []rune(strings.NewReplacer(string(textStyle), "", string(emojiStyle), "").Replace(emoji))
	if len(runes) == 0 || runes[len(runes)-1] < utf8.RuneSelf || !f.has(runes) { // it has digits only to build keycaps from
		return nil
	}
	glyphs := f.shape(runes, 0, len(runes), language.Common, false)
	if len(glyphs) != 1 || f.isUnknownFlag(runes, glyphs[0].id) {
		return nil
	}
	if art, ok := f.parsed().GlyphDataBitmap(glyphs[0].id); ok && art.Format == font.PNG {
		return art.Data
	}
	return nil
}

// isUnknownFlag reports whether a glyph is the font's stand-in for the flag of no country.
func (f *face) isUnknownFlag(runes []rune, id font.GID) bool {
	const letterA, letterZ = '\U0001f1e6', '\U0001f1ff'
	if runes[0] < letterA || runes[0] > letterZ {
		return false
	}
	nowhere := f.shape([]rune{letterA, letterA}, 0, 2, language.Common, false)
	return len(nowhere) == 1 && nowhere[0].id == id
}

func decodeArt(file []byte) (*raster.Bitmap, error) {
	if config, err := png.DecodeConfig(bytes.NewReader(file)); err == nil && max(config.Width, config.Height) > maxArtSide {
		return nil, fmt.Errorf("the font's picture is over %d pixels a side", maxArtSide)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	art := premultiplied(img)
	ink := inkBounds(art)
	side := max(ink.Dx(), ink.Dy(), 1)
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	margin := square.Rect.Max.Sub(ink.Size()).Div(2)
	draw.Draw(square, square.Rect, art, ink.Min.Sub(margin), draw.Src)
	return raster.FromImage(square), nil
}

// premultiplied converts the palette, if there is one, and not each pixel.
func premultiplied(img image.Image) *image.RGBA {
	out := image.NewRGBA(img.Bounds())
	indexed, ok := img.(*image.Paletted)
	if !ok {
		draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
		return out
	}
	var palette [256][4]byte
	for i, c := range indexed.Palette {
		p, _ := color.RGBAModel.Convert(c).(color.RGBA)
		palette[i] = [4]byte{p.R, p.G, p.B, p.A}
	}
	for i, index := range indexed.Pix {
		*(*[4]byte)(out.Pix[4*i:]) = palette[index]
	}
	return out
}

func inkBounds(img *image.RGBA) (ink image.Rectangle) {
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		left, right := 0, img.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		ink = ink.Union(image.Rect(left, y, right, y+1))
	}
	return ink
}
