package spr

import (
	"cmp"
	"image"
	"slices"
)

// Editor changes a file's tiles, and keeps its pages and the maps that use it pointing at the same pixels.
type Editor struct {
	*File
	Maps []*Map
	// Shifted says that tiles of the set of blocks have new numbers.
	Shifted bool
}

// UsedTiles says which tiles of a set the pages use.
func UsedTiles(pages []Page, set, count int) []bool {
	used := make([]bool, count)
	for _, p := range pages {
		for _, first := range p.Blocks {
			for tile := first; p.Set == set && tile < min(first+p.BlockTiles(), count); tile++ {
				used[tile] = true
			}
		}
	}
	return used
}

// renumberCells passes each map cell's tile through a function.
func (e *Editor) renumberCells(renumber func(tile int) int) {
	for _, m := range e.Maps {
		for _, plane := range m.Planes {
			for i, cell := range plane {
				if tile := cell.Tile(); tile < len(e.Tiles[Blocks]) {
					plane[i] = cell - Cell(tile) + Cell(renumber(tile))
				}
			}
		}
	}
}

// drop removes those of the candidates that nothing uses.
func (e *Editor) drop(set int, candidate func(tile int) bool) {
	old := e.Tiles[set]
	used := UsedTiles(e.Pages, set, len(old))
	if set == Blocks && len(e.Maps) > 0 && len(old) > 0 {
		used[0] = true // the empty cell
		e.renumberCells(func(tile int) int { used[tile] = true; return tile })
	}
	var kept []Tile
	moved := make([]int, len(old))
	for i, tile := range old {
		if moved[i] = len(kept); used[i] || !candidate(i) {
			kept = append(kept, tile)
		}
	}
	if len(kept) == len(old) {
		return
	}
	for _, p := range e.Pages {
		for i, first := range p.Blocks {
			if p.Set == set && first < len(old) {
				p.Blocks[i] = moved[first]
			} else if p.Set == set && first != NoBlock {
				p.Blocks[i] = NoBlock // it had no pixels, and must not gain another block's
			}
		}
	}
	if set == Blocks {
		e.renumberCells(func(tile int) int { return moved[tile] })
		e.Shifted = true
	}
	e.Tiles[set], e.Free[set] = kept, nil
}

// Compact has equal blocks share their tiles, and drops the tiles that are then unused.
func (e *Editor) Compact() {
	type look struct {
		set, width int
		pix        string
	}
	lowest := map[look]int{}
	for _, sharing := range []bool{false, true} {
		for _, p := range e.Pages {
			for block, first := range p.Blocks {
				if first == NoBlock {
					continue
				}
				key := look{p.Set, p.Width, string(e.Block(p, block))}
				if known, seen := lowest[key]; sharing {
					p.Blocks[block] = known
				} else if !seen || first < known {
					lowest[key] = first
				}
			}
		}
	}
	// A cell takes the first equal tile that a block keeps, or that an earlier cell has kept.
	tiles, equal := e.Tiles[Blocks], map[Tile]int{}
	for tile, used := range UsedTiles(e.Pages, Blocks, min(len(tiles), Addressable)) {
		if used && equal[tiles[tile]] == 0 {
			equal[tiles[tile]] = tile
		}
	}
	e.renumberCells(func(tile int) int {
		if tile == 0 {
			return 0
		}
		equal[tiles[tile]] = cmp.Or(equal[tiles[tile]], tile)
		return equal[tiles[tile]]
	})
	for set := range Sets {
		e.drop(set, func(int) bool { return true })
	}
}

// Release empties a page, and drops the tiles that only it used.
func (e *Editor) Release(page int) {
	p := &e.Pages[page]
	own := UsedTiles([]Page{*p}, p.Set, len(e.Tiles[p.Set]))
	p.Blocks = nil
	e.drop(p.Set, func(tile int) bool { return own[tile] })
}

// Pad gives a set the blank tiles that its pages reach past its end for, so that new tiles do not take their place.
func (e *Editor) Pad(set int) {
	for _, p := range e.Pages {
		for _, first := range p.Blocks {
			if missing := first + p.BlockTiles() - len(e.Tiles[set]); p.Set == set && first != NoBlock && missing > 0 {
				e.Tiles[set] = append(e.Tiles[set], make([]Tile, missing)...)
			}
		}
	}
}

// Move gives a page's blocks to another set. The page keeps its number, so scripts need no change.
func (e *Editor) Move(page, set int) {
	e.Pad(set)
	old := e.Pages[page]
	moved := Page{Set: set, Width: old.Width, Height: old.Height, Sheet: old.Sheet}
	for block, first := range old.Blocks {
		if twin := slices.Index(old.Blocks, first); first == NoBlock {
			moved.Blocks = append(moved.Blocks, first)
		} else if twin < block {
			moved.Blocks = append(moved.Blocks, moved.Blocks[twin])
		} else {
			e.AddBlock(&moved, e.Block(old, block))
		}
	}
	e.Release(page)
	e.Pages[page] = moved
}

// Resize cuts a page's picture into blocks of another size, in tiles.
func (e *Editor) Resize(page int, size image.Point) {
	picture := e.Picture(e.Pages[page])
	e.Release(page)
	e.Pad(e.Pages[page].Set)
	p := Page{Set: e.Pages[page].Set, Width: size.X, Height: size.Y}
	e.Cut(&p, picture)
	// Blank blocks at the end only fill the last row out.
	for last := len(p.Blocks) - 1; last > 0 && slices.Max(e.Block(p, last)) == 0; last-- {
		e.Tiles[p.Set], p.Blocks = e.Tiles[p.Set][:p.Blocks[last]], p.Blocks[:last]
	}
	e.Pages[page] = p
}

// Paint gives a block new pixels. One that shares its tiles gets its own first, unless a map may be showing them.
func (e *Editor) Paint(page, block int, pix []uint8) {
	p := e.Pages[page]
	others := slices.Clone(e.Pages)
	others[page].Blocks = slices.Delete(slices.Clone(p.Blocks), block, block+1)
	e.Pad(p.Set)
	end, first := len(e.Tiles[p.Set]), p.Blocks[block]
	e.AddBlock(&Page{Set: p.Set, Width: p.Width, Height: p.Height}, pix)
	if first == NoBlock || p.Set != Blocks && slices.Contains(UsedTiles(others, p.Set, end)[first:][:p.BlockTiles()], true) {
		p.Blocks[block] = end
		return
	}
	copy(e.Tiles[p.Set][first:], e.Tiles[p.Set][end:])
	e.Tiles[p.Set] = e.Tiles[p.Set][:end]
}

// Shorten takes the last block from a page, and drops the tiles that only it used.
func (e *Editor) Shorten(page int) {
	p := &e.Pages[page]
	last := *p
	p.Blocks, last.Blocks = p.Blocks[:len(p.Blocks)-1], p.Blocks[len(p.Blocks)-1:]
	own := UsedTiles([]Page{last}, p.Set, len(e.Tiles[p.Set]))
	e.drop(p.Set, func(tile int) bool { return own[tile] })
}
