package art

import (
	"fmt"
	"image/color"
	"slices"
)

const (
	// PaletteColors is the size of one palette.
	PaletteColors = 256
	// Palettes is how many palettes a Bank has.
	Palettes = 16

	maxCycles = 32
)

// Bank holds the colours of a sprite set or of a background.
type Bank struct {
	// File is where its art is from, and Native says that that is a .spr file.
	File   string
	Native bool
	// Palettes give the colours of indexes below 256. Index 0 is clear in each.
	Palettes [Palettes][PaletteColors]color.NRGBA
	// extra gives the colours of the higher indexes, which only a rich PNG has.
	extra   []color.NRGBA
	Cycles  []Cycle
	indexes map[color.NRGBA]uint16 // of the colours met in PNGs
	used    int                    // how many indexes are taken
}

// Cycle rotates colours: at each turn, every index takes the colour of the one before it.
type Cycle struct {
	Indexes []int `json:"indexes"`
	Palette int   `json:"palette"` // or allPalettes
	Frames  int   `json:"frames"`
}

const allPalettes = -1

// Find returns the index of a colour in palette 0.
func (b *Bank) Find(c color.NRGBA) (int, error) {
	// A .spr file keeps five bits of a channel, so a colour from its source picture is only near.
	const kept = 0xf8
	near := func(d color.NRGBA) bool { return d.A != 0 && ((c.R^d.R)|(c.G^d.G)|(c.B^d.B))&kept == 0 }
	all := slices.Concat(b.Palettes[0][1:], b.extra)
	i := slices.Index(all, c)
	if i < 0 {
		i = slices.IndexFunc(all, near)
	}
	if i < 0 {
		return 0, fmt.Errorf("the art has no colour %02x%02x%02x", c.R, c.G, c.B)
	}
	return i + 1, nil
}

// Cycle rotates the colours at these indexes, once in that many frames. Palette 0
// stands for every palette, so that a swapped gob ripples too.
func (b *Bank) Cycle(palette int, indexes []int, frames int) error {
	if palette == 0 {
		palette = allPalettes
	}
	if len(b.Cycles) == maxCycles {
		return fmt.Errorf("this is over the limit of %d cycles", maxCycles)
	}
	b.Cycles = append(b.Cycles, Cycle{indexes, palette, frames})
	return nil
}

// Turns says how far each of a bank's cycles has gone.
type Turns [maxCycles]uint8

// turns returns the state, in a frame, of the cycles in a set.
func (b *Bank) turns(set uint32, frame int) (t Turns) {
	for i, c := range b.Cycles {
		if set>>i&1 != 0 {
			t[i] = uint8(frame / c.Frames % len(c.Indexes))
		}
	}
	return t
}

// cyclesOf returns the set of cycles that change a picture in a palette.
func (b *Bank) cyclesOf(p *Picture, palette int) (set uint32) {
	for i, c := range b.Cycles {
		if (c.Palette == allPalettes || c.Palette == palette) &&
			slices.ContainsFunc(p.Pix, func(index uint16) bool { return slices.Contains(c.Indexes, int(index)) }) {
			set |= 1 << i
		}
	}
	return set
}

// colors returns the colour of every index.
func (b *Bank) colors(palette int, turns Turns) []color.NRGBA {
	still := slices.Concat(b.Palettes[palette][:], b.extra)
	still[0] = color.NRGBA{}
	turned := slices.Clone(still)
	for i, c := range b.Cycles {
		for from, index := range c.Indexes {
			if turns[i] != 0 {
				turned[c.Indexes[(from+int(turns[i]))%len(c.Indexes)]] = still[index]
			}
		}
	}
	return turned
}

// Replace makes a palette show one colour wherever palette 0 has another.
func (b *Bank) Replace(palette int, from, to color.NRGBA) error {
	index, err := b.Find(from)
	if err != nil {
		return err
	}
	if index >= PaletteColors {
		return fmt.Errorf("%02x%02x%02x is not among the picture's first %d colours, which are all that a palette holds", from.R, from.G, from.B, PaletteColors-1)
	}
	for i, c := range b.Palettes[0] {
		if c == b.Palettes[0][index] {
			b.Palettes[palette][i] = to
		}
	}
	return nil
}
