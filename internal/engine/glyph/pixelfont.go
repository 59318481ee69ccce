package glyph

import (
	_ "embed"
	"image"
	"strconv"
	"strings"
	"sync"
)

// pixelFont is a sheet of paragraphs. The first line of each names its
// characters, as themselves or as U+ and a number. The other lines draw them
// side by side, from the top of the capitals down.
//
//go:embed pixelfont.txt
var pixelFont string

const pixelSpace = 4 // between words

var pixelSheet struct {
	once     sync.Once
	pictures map[rune][]string
}

// pixelPictures returns the rows of each character of the pixel font.
func pixelPictures() map[rune][]string {
	pixelSheet.once.Do(func() {
		pictures := map[rune][]string{' ': nil}
		var names []rune
		for line := range strings.Lines(pixelFont) {
			cells := strings.Fields(line)
			switch {
			case len(cells) == 0:
				names = nil
			case names == nil:
				for _, name := range cells {
					names = append(names, runeNamed(name))
				}
			default:
				for i, row := range cells {
					pictures[names[i]] = append(pictures[names[i]], row)
				}
			}
		}
		pixelSheet.pictures = pictures
	})
	return pixelSheet.pictures
}

func runeNamed(name string) rune {
	if digits, ok := strings.CutPrefix(name, "U+"); ok {
		if n, err := strconv.ParseInt(digits, 16, 32); err == nil {
			return rune(n)
		}
	}
	return []rune(name)[0]
}

// pixelGlyph returns nil if the pixel font lacks r.
func pixelGlyph(r rune) *Glyph {
	rows, ok := pixelPictures()[r]
	if !ok {
		return nil
	}
	if rows == nil {
		return &Glyph{after: pixelSpace}
	}
	mask := image.NewAlpha(image.Rect(0, 0, len(rows[0]), len(rows)))
	for i, cell := range []byte(strings.Join(rows, "")) {
		if cell == '#' {
			mask.Pix[i] = 255
		}
	}
	return newGlyph(mask, 0.5, 0.5)
}
