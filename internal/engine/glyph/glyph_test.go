package glyph

import (
	"image"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func one(r rune, style Style) *Glyph {
	return builtIn.set(string(r), style).glyphs[0].Glyph
}

// runs returns the lengths of the stretches of ink along a line of pixels.
func runs(g *Glyph, from, step image.Point) (lengths []int) {
	inside := false
	for p := from; p.In(g.Mask.Rect); p = p.Add(step) {
		was := inside
		if inside = g.Mask.AlphaAt(p.X, p.Y).A >= 128; inside && !was {
			lengths = append(lengths, 0)
		}
		if inside {
			lengths[len(lengths)-1]++
		}
	}
	return lengths
}

func eachStyle(visit func(Style)) {
	for size := 8; size <= 40; size++ {
		visit(Style{Size: size})
		visit(Style{Size: size, Light: true})
	}
}

func TestLettersStandOnTheLines(t *testing.T) {
	eachStyle(func(style Style) {
		for _, r := range "ABCDEFGHIJKLMNOPRSTUVWXYZ0123456789ЖЯΩ" {
			if box := one(r, style).Mask.Rect; box.Min.Y != 0 || box.Max.Y != style.Size {
				t.Errorf("%c in %v: rows %d to %d", r, style, box.Min.Y, box.Max.Y)
			}
		}
		top := one('x', style).Mask.Rect.Min.Y
		for _, r := range "acemnorsuvwz" {
			if box := one(r, style).Mask.Rect; box.Min.Y != top || box.Max.Y != style.Size {
				t.Errorf("%c in %v: rows %d to %d", r, style, box.Min.Y, box.Max.Y)
			}
		}
	})
}

func TestStrokesAreEvenAndCountersOpen(t *testing.T) {
	eachStyle(func(style Style) {
		h := one('H', style)
		if stems := runs(h, image.Point{}, image.Pt(1, 0)); len(stems) != 2 || stems[0] != stems[1] {
			t.Errorf("H in %v has stems %v", style, stems)
		}
		for _, a := range h.Mask.Pix {
			if a != 0 && a != 255 {
				t.Fatalf("H in %v has a soft edge", style)
			}
		}
		for r, want := range map[rune]int{'E': 3, 'B': 3, '8': 3, 'e': 3, 'a': 3, 'o': 2, '0': 2, 'i': 2, '!': 2} {
			g := one(r, style)
			if got := runs(g, image.Pt(g.Mask.Rect.Dx()/2, g.Mask.Rect.Min.Y), image.Pt(0, 1)); len(got) != want {
				t.Errorf("%c in %v crosses %v, want %d strokes", r, style, got, want)
			}
		}
	})
}

func TestNeighboursNeverTouch(t *testing.T) {
	for _, size := range []int{7, 9, 12} {
		placed := builtIn.set("WAVY Type rn fj ff TT vv 17 r. LT", Style{Size: size}).glyphs
		owners := map[image.Point]int{}
		for i, p := range placed {
			box := p.Mask.Rect
			for n := range box.Dx() * box.Dy() {
				at := box.Min.Add(image.Pt(n%box.Dx(), n/box.Dx()))
				if p.Mask.AlphaAt(at.X, at.Y).A < inked {
					continue
				}
				at = at.Add(p.At)
				owners[at] = i
				for dy := -1; dy <= 1; dy++ {
					if owner, ok := owners[at.Add(image.Pt(-1, dy))]; ok && owner != i {
						t.Fatalf("size %d: glyphs %d and %d touch", size, owner, i)
					}
				}
			}
		}
	}
}

func TestPixelFontHasASCIIAndNoTwins(t *testing.T) {
	for r := ' '; r <= '~'; r++ {
		if pixelGlyph(r) == nil {
			t.Errorf("%q is missing", r)
		}
	}
	seen := map[string]rune{}
	for r := '!'; r <= '~'; r++ {
		picture := strings.TrimRight(strings.Join(pixelPictures()[r], " "), ". ")
		if twin, ok := seen[picture]; ok {
			t.Errorf("%c looks like %c", r, twin)
		}
		seen[picture] = r
	}
	for r, rows := range pixelPictures() {
		for _, row := range rows {
			if len(row) != len(rows[0]) {
				t.Errorf("%q has ragged rows", r)
			}
		}
	}
}

func TestFillMeasuresArea(t *testing.T) {
	triangle := outline{{{Vec: fmath.V(0.3, 0.2)}, {Vec: fmath.V(20.7, 3.1)}, {Vec: fmath.V(5.5, 14.9)}}}
	area := 0.0
	for _, a := range triangle.fill(1).Pix {
		area += float64(a) / 255
	}
	if want := (20.4*14.7 - 2.9*5.2) / 2; math.Abs(area-want) > 0.1 {
		t.Errorf("got %g, want %g", area, want)
	}
}

func TestEveryScriptHasInkFromManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for _, letters := range [][2]rune{{'À', 'ž'}, {'Α', 'Ρ'}, {'α', 'ω'}, {'А', 'я'}, {'ぁ', 'ん'}, {'ァ', 'ン'}, {'日', '早'}} {
		group.Go(func() {
			for r := letters[0]; r <= letters[1]; r++ {
				if len(builtIn.Missing(string(r))) > 0 && r < '日' {
					t.Errorf("%c is missing", r)
				}
				for _, size := range []int{PixelSize, 12} {
					if width := builtIn.Width(string(r), Style{Size: size}); width < 1 || width > 2*size {
						t.Errorf("%c at size %d is %d wide", r, size, width)
					}
				}
			}
		})
	}
	group.Wait()
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		for _, r := range "Saw 38 Boomerang" {
			build(r, Style{Size: 14})
		}
	}
}
