package editor

import (
	"embed"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

//go:embed firstgame
var starterFiles embed.FS

// The size of a new map, in cells.
const starterWidth, starterHeight = 64, 24

const blockSide = 2 * spr.TileSide

// paints are the letters by which firstgame/art.txt names the colours of a new palette, in their order.
const paints = ".KkgGwWrRoOyYnNtTeEfFcCbBaApPiIs"

var paintColors = [len(paints)]uint32{
	0x000000, 0x201830, 0x484060, 0x787898, 0xb0b8c8, 0xe0e8f0, 0xffffff, 0xa82838,
	0xf04848, 0xd86820, 0xffa038, 0xe8c030, 0xfff078, 0x583028, 0x885038, 0xb87848,
	0xe0b078, 0x186048, 0x309850, 0x68c850, 0xb8f078, 0x209098, 0x58d8d0, 0x283888,
	0x3870d8, 0x70b0f8, 0xb8e0ff, 0x682888, 0xa858d0, 0xe868a0, 0xffb0c8, 0xffd8b0,
}

// starterSheet returns a file that has only the palette.
func starterSheet() *spr.File {
	f := &spr.File{}
	for _, rgb := range paintColors {
		f.Palettes[0] = append(f.Palettes[0], spr.Narrow(color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}))
	}
	return f
}

// starterArt returns the blocks of one part of firstgame/art.txt. They stand side by side in strips, a letter to a pixel.
func starterArt(part int) (blocks [][]uint8) {
	text, _ := starterFiles.ReadFile("firstgame/art.txt")
	for strip := range strings.SplitSeq(strings.Split(string(text), "\n====\n")[part], "\n\n") {
		first := len(blocks)
		for line := range strings.Lines(strip) {
			for i, row := range strings.Fields(line) {
				if first+i == len(blocks) {
					blocks = append(blocks, nil)
				}
				for _, letter := range row {
					blocks[first+i] = append(blocks[first+i], uint8(strings.IndexRune(paints, letter)))
				}
			}
		}
	}
	return blocks
}

func sheetOf(set int, blocks [][]uint8) *spr.File {
	f, p := starterSheet(), spr.Page{Set: set, Width: 2, Height: 2}
	for _, pix := range blocks {
		f.AddBlock(&p, pix)
	}
	f.Pages = []spr.Page{p}
	return f
}

// starterPlan is the first level's two planes, a sign to a block. The signs are those of starterBlocks.
var starterPlan = [2]string{`
................................
................................
................................
................................
................................
................................
.....................--.........
................................
.........../##\....B......BB....
........../%%%%\...B............
##########%%%%%%#######~~#######
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%`, `
................................
......()...............()......
................................
..()..........()................
............................()..
................................
................................
................................
................................
...*..*..........*..........*...`}

// starterBlocks has each block's sign in the plan, and the types of its four cells.
var starterBlocks = []struct {
	sign  rune
	types [4]terrain.Type
}{
	{'.', [4]terrain.Type{}}, {'#', solid}, {'%', solid}, {'B', solid},
	{'-', [4]terrain.Type{terrain.Floor, terrain.Floor}}, {'~', [4]terrain.Type{terrain.Water, terrain.Water, terrain.Water, terrain.Water}},
	{'*', [4]terrain.Type{}}, {'(', [4]terrain.Type{}}, {')', [4]terrain.Type{}},
	{'/', [4]terrain.Type{terrain.Air, terrain.Rising, terrain.Rising, terrain.Solid}},
	{'\\', [4]terrain.Type{terrain.Falling, terrain.Air, terrain.Solid, terrain.Falling}},
}

var solid = [4]terrain.Type{terrain.Solid, terrain.Solid, terrain.Solid, terrain.Solid}

func starterTiles() *spr.File {
	blocks := slices.Insert(starterArt(1), 0, make([]uint8, blockSide*blockSide))
	// A slope is the grass, with each column pushed down.
	grass, rising, falling := blocks[1], make([]uint8, blockSide*blockSide), make([]uint8, blockSide*blockSide)
	for i := range rising {
		x, y := i%blockSide, i/blockSide
		if depth := y - (blockSide - 1 - x); depth >= 0 {
			rising[i], falling[y*blockSide+blockSide-1-x] = grass[depth*blockSide+x], grass[depth*blockSide+x]
		}
	}
	return sheetOf(spr.Blocks, append(blocks, rising, falling))
}

func starterMap() *spr.Map {
	const typeShift = 12
	m := &spr.Map{Width: starterWidth, Height: starterHeight}
	for _, plan := range starterPlan {
		cells := make([]spr.Cell, m.Width*m.Height)
		for row, line := range strings.Fields(plan) {
			for column, sign := range line {
				for block, b := range starterBlocks {
					for i := 0; i < len(b.types) && b.sign == sign && block > 0; i++ {
						at := image.Pt(2*column+i%2, 2*row+i/2)
						cells[at.Y*m.Width+at.X] = spr.Cell(len(b.types)*block+i) | spr.Cell(b.types[i])<<typeShift
					}
				}
			}
		}
		m.Planes = append(m.Planes, cells)
	}
	return m
}

// start saves a small game in the folder.
func (f *folder) start() error {
	files := contents{}
	scripts, err := fs.Glob(starterFiles, "firstgame/*.cmd")
	for _, name := range scripts {
		files[strings.TrimPrefix(name, "firstgame/")], _ = starterFiles.ReadFile(name) // it was just listed
	}
	for name, native := range map[string]*spr.File{"sprites.spr": sheetOf(spr.Sprites, starterArt(0)), "tiles.spr": starterTiles(), "level.map": {Map: starterMap()}} {
		if err == nil {
			files[name], err = native.Encode()
		}
	}
	if err == nil {
		_, err = f.enact(files, nil, "")
	}
	if err == nil {
		_, err = f.save()
	}
	return err
}
