package sprtool

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/retake-engine/retake/internal/format/spr"
)

// Blocks may overlap, repeat, be gaps, or lie past the end of their set.
func TestCompactAndMoveKeepEveryBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		e := &editor{File: &spr.File{}}
		for range number(0, 40) {
			set := number(0, 1)
			e.Tiles[set] = append(e.Tiles[set], spr.Tile{uint8(number(0, 2))})
		}
		var want []*image.Gray
		for range number(1, 4) {
			firsts := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 24), rapid.Just(spr.NoBlock)), 0, 6).Draw(t, "blocks")
			e.Pages = append(e.Pages, spr.Page{Set: number(0, 1), Width: number(1, 2), Height: number(1, 2), Blocks: firsts})
			want = append(want, pagePicture(e.File, e.Pages[len(e.Pages)-1]))
		}
		for range 3 {
			if page, set := number(0, len(e.Pages)-1), number(0, 2); set == e.Pages[page].Set {
				e.compact()
			} else {
				e.move(page, set)
			}
			for i, p := range e.Pages {
				if !slices.Equal(pagePicture(e.File, p).Pix, want[i].Pix) {
					t.Fatalf("page %d has changed", i)
				}
			}
		}
	})
}
