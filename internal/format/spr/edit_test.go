package spr

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Blocks may overlap, repeat, be gaps, or lie past the end of their set.
func TestCompactAndMoveKeepEveryBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		e := &Editor{File: &File{}}
		for range number(0, 40) {
			set := number(0, 1)
			e.Tiles[set] = append(e.Tiles[set], Tile{uint8(number(0, 2))})
		}
		var want []*image.Gray
		for range number(1, 4) {
			firsts := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 24), rapid.Just(NoBlock)), 0, 6).Draw(t, "blocks")
			e.Pages = append(e.Pages, Page{Set: number(0, 1), Width: number(1, 2), Height: number(1, 2), Blocks: firsts})
			want = append(want, e.Picture(e.Pages[len(e.Pages)-1]))
		}
		for range 3 {
			if page, set := number(0, len(e.Pages)-1), number(0, 2); set == e.Pages[page].Set {
				e.Compact()
			} else {
				e.Move(page, set)
			}
			for i, p := range e.Pages {
				if !slices.Equal(e.Picture(p).Pix, want[i].Pix) {
					t.Fatalf("page %d has changed", i)
				}
			}
		}
	})
}

func TestRewriteChangesOnlyWhatWasEdited(t *testing.T) {
	_, data := encoded(t)
	// As other programs leave it: an unknown chunk first, a wrong length, the older tag, and padding.
	data = slices.Concat([]byte("NOTE\x02\x00\x00\x00hi"), bytes.Replace(data, []byte("XILE"), []byte("VILE"), 1), make([]byte, 9))
	data[bytes.Index(data, []byte("BLCK"))+5] = 99
	f, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for changes, edit := range []func(){func() {}, func() { f.Tiles[Blocks][1][3] = 200 }, func() { f.Map.Planes[1][0] = 7 }} {
		edit()
		got, err := f.Rewrite(data)
		if err != nil || len(got) != len(data) {
			t.Fatalf("%d bytes became %d: %v", len(data), len(got), err)
		}
		for i := range got {
			if got[i] != data[i] {
				changes--
			}
		}
		if changes != 0 {
			t.Errorf("%d bytes too many have changed", -changes)
		}
	}
}

func TestPaintingASharedBlockLeavesItsTwin(t *testing.T) {
	e := &Editor{File: &File{Pages: []Page{{Set: Sprites, Width: 1, Height: 1, Blocks: []int{0, 0, NoBlock}}}}}
	for block := range 3 {
		for range 2 {
			e.Paint(0, block, bytes.Repeat([]byte{uint8(block + 1)}, 64))
		}
	}
	if got := e.Picture(e.Pages[0]).Pix; got[0] != 1 || got[8] != 2 || got[16] != 3 || len(e.Tiles[Sprites]) != 3 {
		t.Errorf("the blocks start %v, with %d tiles", got[:24], len(e.Tiles[Sprites]))
	}
}
