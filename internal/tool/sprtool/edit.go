package sprtool

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/format/spr"
)

// editor changes a file's tiles, and keeps its pages and the maps that use it pointing at the same pixels.
type editor struct {
	*spr.File
	maps []*spr.Map
	// shifted says that tiles of the set of blocks have new numbers.
	shifted bool
}

// editing makes an action of a change to a file.
func editing(change func(*job, *editor) error) func(*job) error {
	return func(j *job) error {
		f, err := read(j.input)
		if err != nil {
			return err
		}
		f.Pages = f.AllPages(spr.Blocks)
		e, before := &editor{File: f}, tileCount(f)
		target, err := j.target(j.input, j.output, "-o")
		if err != nil {
			return err
		}
		mapFile, mapTarget, err := j.openMap()
		if err != nil {
			return err
		}
		for _, holder := range []*spr.File{f, mapFile} {
			if holder != nil && holder.Map != nil {
				e.maps = append(e.maps, holder.Map)
			}
		}
		if err := change(j, e); err != nil {
			return err
		}
		if err := write(target, f); err != nil {
			return err
		}
		fmt.Fprintf(j.out, "%s: %d tiles, from %d\n", target, tileCount(f), before)
		if mapFile != nil {
			return write(mapTarget, mapFile)
		} else if e.shifted {
			fmt.Fprintln(j.notes, "note: tiles in the set of blocks have new numbers; if a .map uses them, name it with --map")
		}
		return nil
	}
}

func (j *job) openMap() (f *spr.File, target string, err error) {
	if j.mapIn == "" && j.mapOut != "" {
		return nil, "", errors.New("--map-out needs --map")
	} else if j.mapIn == "" {
		return nil, "", nil
	}
	if target, err = j.target(j.mapIn, j.mapOut, "--map-out"); err != nil {
		return nil, "", err
	}
	if f, err = read(j.mapIn); err == nil && f.Map == nil {
		err = fmt.Errorf("--map: %s holds no map", j.mapIn)
	}
	return f, target, err
}

func tileCount(f *spr.File) (count int) {
	for _, tiles := range f.Tiles {
		count += len(tiles)
	}
	return count
}

func (j *job) compact(e *editor) error {
	_, err := j.chosen(e.Pages)
	e.compact()
	return err
}

func (j *job) move(e *editor) error {
	if cmp.Or(j.to, j.set) == "" || j.page == everyPage && len(e.Pages) > 1 {
		return errors.New("say which page goes where, as in --page 3 --to draft")
	}
	set, err := parseSet(cmp.Or(j.to, j.set))
	if err != nil {
		return fmt.Errorf("--to: %w", err)
	}
	pages, err := j.chosen(e.Pages)
	if err == nil && e.Pages[pages[0]].Set != set {
		e.move(pages[0], set)
	}
	return err
}

func (j *job) resize(e *editor) error {
	pages, err := j.chosen(e.Pages)
	if err != nil {
		return err
	}
	for _, page := range pages {
		p := e.Pages[page]
		to := cmp.Or(j.to, j.size, map[string]string{"16x16": "32", "32x32": "16"}[sizeText(p)])
		if to == "" {
			return fmt.Errorf("page %d is %s; give the new size with --to", page, sizeText(p))
		}
		size, err := parseSize(to)
		if err != nil {
			return fmt.Errorf("--to: %w", err)
		}
		if size != image.Pt(p.Width, p.Height) {
			e.resize(page, size)
		}
	}
	return nil
}

// usedTiles says which tiles of a set the pages use.
func usedTiles(pages []spr.Page, set, count int) []bool {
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
func (e *editor) renumberCells(renumber func(tile int) int) {
	for _, m := range e.maps {
		for _, plane := range m.Planes {
			for i, cell := range plane {
				if tile := cell.Tile(); tile < len(e.Tiles[spr.Blocks]) {
					plane[i] = cell - spr.Cell(tile) + spr.Cell(renumber(tile))
				}
			}
		}
	}
}

// drop removes those of the candidates that nothing uses.
func (e *editor) drop(set int, candidate func(tile int) bool) {
	old := e.Tiles[set]
	used := usedTiles(e.Pages, set, len(old))
	if set == spr.Blocks && len(e.maps) > 0 && len(old) > 0 {
		used[0] = true // the empty cell
		e.renumberCells(func(tile int) int { used[tile] = true; return tile })
	}
	var kept []spr.Tile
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
			} else if p.Set == set && first != spr.NoBlock {
				p.Blocks[i] = spr.NoBlock // it had no pixels, and must not gain another block's
			}
		}
	}
	if set == spr.Blocks {
		e.renumberCells(func(tile int) int { return moved[tile] })
		e.shifted = true
	}
	e.Tiles[set], e.Free[set] = kept, nil
}

// compact has equal blocks share their tiles, and drops the tiles that are then unused.
func (e *editor) compact() {
	type look struct {
		set, width int
		pix        string
	}
	lowest := map[look]int{}
	for _, sharing := range []bool{false, true} {
		for _, p := range e.Pages {
			for block, first := range p.Blocks {
				if first == spr.NoBlock {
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
	tiles, equal := e.Tiles[spr.Blocks], map[spr.Tile]int{}
	for tile, used := range usedTiles(e.Pages, spr.Blocks, min(len(tiles), spr.Addressable)) {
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
	for set := range spr.Sets {
		e.drop(set, func(int) bool { return true })
	}
}

// release empties a page, and drops the tiles that only it used.
func (e *editor) release(page int) {
	p := &e.Pages[page]
	own := usedTiles([]spr.Page{*p}, p.Set, len(e.Tiles[p.Set]))
	p.Blocks = nil
	e.drop(p.Set, func(tile int) bool { return own[tile] })
}

// pad gives a set the blank tiles that its pages reach past its end for, so that new tiles do not take their place.
func (e *editor) pad(set int) {
	for _, p := range e.Pages {
		for _, first := range p.Blocks {
			if missing := first + p.BlockTiles() - len(e.Tiles[set]); p.Set == set && first != spr.NoBlock && missing > 0 {
				e.Tiles[set] = append(e.Tiles[set], make([]spr.Tile, missing)...)
			}
		}
	}
}

// move gives a page's blocks to another set. The page keeps its number, so scripts need no change.
func (e *editor) move(page, set int) {
	e.pad(set)
	old := e.Pages[page]
	moved := spr.Page{Set: set, Width: old.Width, Height: old.Height, Sheet: old.Sheet}
	for block, first := range old.Blocks {
		if twin := slices.Index(old.Blocks, first); first == spr.NoBlock {
			moved.Blocks = append(moved.Blocks, first)
		} else if twin < block {
			moved.Blocks = append(moved.Blocks, moved.Blocks[twin])
		} else {
			e.AddBlock(&moved, e.Block(old, block))
		}
	}
	e.release(page)
	e.Pages[page] = moved
}

// resize cuts a page's picture into blocks of another size, in tiles.
func (e *editor) resize(page int, size image.Point) {
	picture := pagePicture(e.File, e.Pages[page])
	e.release(page)
	e.pad(e.Pages[page].Set)
	p := spr.Page{Set: e.Pages[page].Set, Width: size.X, Height: size.Y}
	cutPage(e.File, &p, picture)
	// Blank blocks at the end only fill the last row out.
	for last := len(p.Blocks) - 1; last > 0 && slices.Max(e.Block(p, last)) == 0; last-- {
		e.Tiles[p.Set], p.Blocks = e.Tiles[p.Set][:p.Blocks[last]], p.Blocks[:last]
	}
	e.Pages[page] = p
}
