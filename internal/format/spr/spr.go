// Package spr reads and writes the .spr and .map files of the GEDS engine:
// palettes, 8x8 tiles, pages of blocks, and tile maps. docs/gob-art.md
// describes the format. It imports only asset.
package spr

import (
	"image"
	"image/color"
)

// The measures of the format.
const (
	TileSide      = 8
	Palettes      = 16
	PaletteColors = 256
	// Addressable is how many tiles the DS can use for sprites, and a map's cell can name.
	Addressable = 1024
	// NoBlock stands for a gap in a page.
	NoBlock = 0xffff
	// MaxTiles is the most tiles that one set can hold.
	MaxTiles = NoBlock
	// MaxBlockSide is the limit on a block's width and height, in tiles.
	MaxBlockSide = 32
)

// The tile sets.
const (
	Blocks = iota
	Sprites
	Animation
	Draft
	Sets
)

// SetNames returns the names of the sets, in order.
func SetNames() []string { return []string{"blocks", "sprites", "animation", "draft"} }

// File is the content of a .spr or a .map file.
type File struct {
	Palettes [Palettes][]Color
	// Exact holds palette 0 with 8 bits a channel, in a chunk of our own. It may be nil.
	Exact []color.NRGBA
	Tiles [Sets][]Tile
	Pages []Page
	// Free lists each set's reusable blocks: the first tile in bits 0-13, and a size code above.
	Free [Sets][]uint16
	Map  *Map
	// Other holds the chunks that this package does not know, to be written back as they were.
	Other []Chunk
}

// Chunk is a tag and its data.
type Chunk struct {
	Tag  string
	Data []byte
}

// Tile is 8x8 indexes into a palette, row by row. Index 0 is clear.
type Tile [TileSide * TileSide]uint8

// Color is RGB555, with red in the lowest bits.
type Color uint16

// NRGBA widens each channel to 8 bits, so that white stays white.
func (c Color) NRGBA() color.NRGBA {
	widen := func(v Color) uint8 { return uint8(v&31<<3 | v&31>>2) }
	return color.NRGBA{R: widen(c), G: widen(c >> 5), B: widen(c >> 10), A: 0xff}
}

// Color returns a colour of a palette, as exactly as the file knows it. One that the palette lacks is black.
func (f *File) Color(palette, index int) color.NRGBA {
	var c Color
	if index < len(f.Palettes[palette]) {
		c = f.Palettes[palette][index]
	}
	// Another editor may have changed the palette, and left our chunk as it was.
	if index < len(f.Exact) && Narrow(f.Exact[index]) == c {
		return f.Exact[index]
	}
	return c.NRGBA()
}

// Narrow returns a colour's RGB555 form.
func Narrow(c color.NRGBA) Color { return Color(c.R>>3) | Color(c.G>>3)<<5 | Color(c.B>>3)<<10 }

// Page is a list of blocks of one size. A block's tiles are consecutive, row by row.
type Page struct {
	Set           int
	Width, Height int   // of a block, in tiles
	Blocks        []int // each one's first tile, or NoBlock
	// Sheet is the size of the picture that the page was cut from, in a chunk of our own. It may be zero.
	Sheet image.Point
}

// Size returns the size of a block in pixels.
func (p Page) Size() image.Point { return image.Pt(p.Width, p.Height).Mul(TileSide) }

// BlockTiles returns how many tiles a block has.
func (p Page) BlockTiles() int { return p.Width * p.Height }

// Unreachable reports whether a block is meant for the screen, and yet reaches past the tiles that the DS can address.
func (p Page) Unreachable(block int) bool {
	return p.Set <= Sprites && p.Blocks[block] != NoBlock && p.Blocks[block]+p.BlockTiles() > Addressable
}

// Unreachables returns the numbers of all such blocks.
func (p Page) Unreachables() []int {
	blocks := []int{}
	for block := range p.Blocks {
		if p.Unreachable(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// AllPages returns the file's pages. A file that lists none has one for each set
// with tiles, of consecutive 16x16 blocks, and that of the set given comes first.
func (f *File) AllPages(first int) []Page {
	if len(f.Pages) > 0 {
		return f.Pages
	}
	var pages []Page
	for i := range Sets {
		page := Page{Set: (first + i) % Sets, Width: 2, Height: 2}
		for tile := 0; tile < len(f.Tiles[page.Set]); tile += page.BlockTiles() {
			page.Blocks = append(page.Blocks, tile)
		}
		if len(page.Blocks) > 0 {
			pages = append(pages, page)
		}
	}
	return pages
}

// Block returns a block's pixels, row by row. Tiles that the set lacks are clear.
func (f *File) Block(p Page, block int) []uint8 {
	width := p.Size().X
	pix := make([]uint8, width*p.Size().Y)
	tiles := f.Tiles[p.Set]
	for i := 0; i < p.BlockTiles() && p.Blocks[block]+i < len(tiles); i++ {
		corner := (i/p.Width*width + i%p.Width) * TileSide
		for y := range TileSide {
			copy(pix[corner+y*width:][:TileSide], tiles[p.Blocks[block]+i][y*TileSide:])
		}
	}
	return pix
}

// AddBlock appends a block to a page, and its tiles to the page's set. It undoes [File.Block].
func (f *File) AddBlock(p *Page, pix []uint8) {
	width := p.Size().X
	p.Blocks = append(p.Blocks, len(f.Tiles[p.Set]))
	for i := range p.BlockTiles() {
		var tile Tile
		corner := (i/p.Width*width + i%p.Width) * TileSide
		for y := range TileSide {
			copy(tile[y*TileSide:][:TileSide], pix[corner+y*width:])
		}
		f.Tiles[p.Set] = append(f.Tiles[p.Set], tile)
	}
}

// Map is a grid of cells, in one or more planes.
type Map struct {
	Width, Height int
	Planes        [][]Cell
}

// Cell is one place in a map.
type Cell uint16

// Tile returns the cell's tile in the set of blocks.
func (c Cell) Tile() int { return int(c) % Addressable }

// Flips returns how the tile is mirrored.
func (c Cell) Flips() (x, y bool) { return c&(1<<10) != 0, c&(1<<11) != 0 }

// Type returns how the cell treats a gob.
func (c Cell) Type() int { return int(c >> 12) }
