package art

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/aseprite"
	"github.com/retake-engine/retake/internal/format/spr"
)

// pageFrames is how long each block is held when a page plays as an animation.
const pageFrames = 8

// SpriteSet is what animations are made from. Unlike the animations, it is not safe for concurrent use.
type SpriteSet struct {
	Bank *Bank
	// Warnings grows as parts of the set are used.
	Warnings []string

	slot  func(name string) (*Anim, error)
	block func(page, block int) (*Picture, error)
}

// LoadSprites reads a .spr file, an Aseprite file, or its sheet by the name of its JSON or its PNG.
// For a .spr file that lists no pages, page 0 is made from the tile set given.
func LoadSprites(fsys fs.FS, name string, tileSet int) (*SpriteSet, error) {
	if aseprite.Reads(name) {
		return loadSheet(fsys, name)
	}
	f, err := spr.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	n := &nativeSprites{SpriteSet{Bank: nativeBank(f, name)}, name, f, f.AllPages(tileSet), map[[2]int]*Picture{}}
	n.slot, n.block = n.playPage, n.cut
	return &n.SpriteSet, nil
}

// blankSet stands in for art that is yet to be drawn: every picture is a grey block.
func blankSet() *SpriteSet {
	const side, grey = 16, 0xa0
	bank := &Bank{}
	for i := range bank.Palettes {
		bank.Palettes[i][1] = color.NRGBA{R: grey, G: grey, B: grey, A: 0xff}
	}
	blank := nativePicture(bank, image.Pt(side, side), slices.Repeat([]uint8{1}, side*side))
	return &SpriteSet{
		slot: func(string) (*Anim, error) {
			return &Anim{Keys: []Key{{Limbs: []Limb{{Picture: blank}}, Frames: 1}}, Solid: blank.bounds()}, nil
		},
		block: func(int, int) (*Picture, error) { return blank, nil },
	}
}

// outOfRange words the error for a number that a file does not have.
func outOfRange(file, what string, number, count int) error {
	switch count {
	case 0:
		return fmt.Errorf("%s has no %ss", file, what)
	case 1:
		return fmt.Errorf("%s has no %s %d; its only %[2]s is 0", file, what, number)
	}
	return fmt.Errorf("%s has no %s %d; its %[2]ss are 0 to %[4]d", file, what, number, count-1)
}

// findSlot returns the slot with a name or a number.
func findSlot(file, name string, names []string) (int, error) {
	if number, err := strconv.Atoi(name); err == nil && number >= 0 && number < len(names) {
		return number, nil
	} else if err == nil {
		return 0, outOfRange(file, "slot", number, len(names))
	}
	// The spelling as typed comes first: a file may have both "ｒｕｎ" and "run".
	for _, fold := range []func(string) string{strings.ToLower, asset.Fold} {
		if i := slices.IndexFunc(names, func(n string) bool { return fold(n) == fold(name) }); i >= 0 {
			return i, nil
		}
	}
	return 0, fmt.Errorf("%s: %w", file, asset.Unknown("tag", name, names))
}

type nativeSprites struct {
	SpriteSet
	name     string
	file     *spr.File
	pages    []spr.Page
	pictures map[[2]int]*Picture
}

func (n *nativeSprites) cut(page, block int) (*Picture, error) {
	if page >= len(n.pages) {
		return nil, outOfRange(n.name, "page", page, len(n.pages))
	}
	p := n.pages[page]
	if block >= len(p.Blocks) || p.Blocks[block] == spr.NoBlock {
		return nil, fmt.Errorf("page %d of %s has no block %x; its blocks are 0 to %x, in hex", page, n.name, block, len(p.Blocks)-1)
	}
	key := [2]int{page, block}
	if n.pictures[key] == nil {
		n.pictures[key] = nativePicture(n.Bank, p.Size(), n.file.Block(p, block))
		if warning := fmt.Sprintf("%s: page %d reaches past tile 1023, which a DS would show as rubbish; see retake spr info", n.name, page); p.Unreachable(block) && !slices.Contains(n.Warnings, warning) {
			n.Warnings = append(n.Warnings, warning)
		}
	}
	return n.pictures[key], nil
}

func (n *nativeSprites) playPage(name string) (*Anim, error) {
	numbers := make([]string, len(n.pages))
	for i := range numbers {
		numbers[i] = strconv.Itoa(i)
	}
	page, err := findSlot(n.name, name, numbers)
	if err != nil {
		return nil, err
	}
	a := &Anim{Loops: true, Solid: image.Rectangle{Max: n.pages[page].Size()}}
	for block := range n.pages[page].Blocks {
		if picture, err := n.cut(page, block); err == nil { // a gap is skipped
			a.Keys = append(a.Keys, Key{Limbs: []Limb{{Picture: picture, Page: page, Block: block}}, Frames: pageFrames})
		}
	}
	if len(a.Keys) == 0 {
		return nil, fmt.Errorf("page %d of %s is empty", page, n.name)
	}
	return a, nil
}
