package spr

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"strings"

	"github.com/retake-engine/retake/asset"
)

const (
	maxFileBytes = 64 << 20
	maxPages     = 256
	maxPlanes    = 16
	maxChunks    = 4096
	// maxPagedTiles bounds the tiles of all blocks together, as blocks may share theirs.
	maxPagedTiles = 1 << 20

	headerBytes = 8
	countBits   = 24 // of a chunk's first word; the palette or the set is above them
)

// The tags of our own chunks, which let a packed picture come back exactly. A sheet's follows its page's.
const exactTag, sheetTag = "RGB8", "SIZE"

var tileTags = [Sets]string{"TILE", "XILE", "YILE", "ZILE"}

var errShort = errors.New("it is cut short; copy or save the file again")

// Read reads a .spr or a .map file.
func Read(fsys fs.FS, name string) (*File, error) {
	data, err := asset.Bytes(fsys, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	f, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// Decode parses a whole file.
func Decode(data []byte) (*File, error) { return decode(data, func([]byte) {}) }

// decode also shows each chunk to a function, with its header.
func decode(data []byte, visit func(chunk []byte)) (*File, error) {
	f := &File{}
	notOurs := errors.New("this is not a .spr or .map file: it has no palette, tiles or map")
	known := false
	for at, chunks := 0, 0; at < len(data); chunks++ {
		if chunks == maxChunks {
			return nil, fmt.Errorf("the file is over the limit of %d chunks", maxChunks)
		}
		rest := data[at:]
		if len(strings.Trim(string(rest[:min(len(rest), headerBytes)]), "\x00")) == 0 { // padding
			break
		}
		others := len(f.Other)
		used, err := f.readChunk(rest)
		tag := rest[:min(len(rest), 4)]
		if err != nil && !known && errors.Is(err, errUnknownShort) {
			return nil, notOurs
		} else if err != nil {
			return nil, fmt.Errorf("the %q chunk at byte %d: %w", tag, at, err)
		}
		visit(rest[:used])
		at, known = at+used, known || len(f.Other) == others
	}
	if !known {
		return nil, notOurs
	}
	paged := 0
	for _, p := range f.Pages {
		if paged += len(p.Blocks) * p.BlockTiles(); paged > maxPagedTiles {
			return nil, fmt.Errorf("the pages are over the limit of %d tiles in all", maxPagedTiles)
		}
	}
	return f, nil
}

var errUnknownShort = errors.New("its length passes the end of the file; copy or save the file again")

// readChunk reads the chunk at the start of data, and returns its size.
func (f *File) readChunk(data []byte) (int, error) {
	if len(data) < headerBytes {
		return 0, errUnknownShort
	}
	tag, length, body := string(data[:4]), int64(binary.LittleEndian.Uint32(data[4:])), data[headerBytes:]
	// The editor has written wrong lengths for these two, so their counts decide.
	switch tag {
	case "BLCK":
		used, err := f.readPage(body)
		return headerBytes + used, err
	case "FREE":
		used, err := f.readFree(body)
		return headerBytes + used, err
	case "VILE":
		tag = tileTags[Blocks]
	}
	read := map[string]func([]byte) error{"CMAP": f.readPalette, "TMAP": f.readMap, exactTag: f.readExact, sheetTag: f.readSheet}[tag]
	for set, name := range tileTags {
		if tag == name {
			read = func(body []byte) error { return f.readTiles(set, body) }
		}
	}
	switch {
	case length > int64(len(body)) && read == nil:
		return 0, errUnknownShort
	case length > int64(len(body)):
		return 0, errShort
	case read == nil:
		f.Other = append(f.Other, Chunk{tag, body[:length]})
		return headerBytes + int(length), nil
	}
	return headerBytes + int(length), read(body[:length])
}

// counted splits a chunk's first word, and returns the items that follow it after skip bytes.
func counted(body []byte, skip, itemBytes int) (slot int, items []byte, err error) {
	if len(body) < 4+skip {
		return 0, nil, errShort
	}
	word := binary.LittleEndian.Uint32(body)
	size := int(word&(1<<countBits-1)) * itemBytes
	if items = body[4+skip:]; size > len(items) {
		return 0, nil, errShort
	}
	return int(word >> countBits), items[:size], nil
}

func words[T ~uint16 | ~int](data []byte) []T {
	list := make([]T, len(data)/2)
	for i := range list {
		list[i] = T(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return list
}

func (f *File) readPalette(body []byte) error {
	slot, items, err := counted(body, 0, 2)
	if err != nil {
		return err
	}
	if slot %= Palettes; len(items)/2 > (Palettes-slot)*PaletteColors {
		return fmt.Errorf("its %d colours do not fit in the palettes from %d on", len(items)/2, slot)
	}
	for colors := words[Color](items); len(colors) > 0; slot++ {
		n := min(len(colors), PaletteColors)
		f.Palettes[slot], colors = colors[:n:n], colors[n:]
	}
	return nil
}

func (f *File) readTiles(set int, body []byte) error {
	_, items, err := counted(body, 0, len(Tile{}))
	count := len(items) / len(Tile{})
	if count > MaxTiles {
		return fmt.Errorf("its %d tiles are over the limit of %d", count, MaxTiles)
	}
	f.Tiles[set] = make([]Tile, count)
	for i := range count {
		f.Tiles[set][i] = Tile(items[i*len(Tile{}):])
	}
	return err
}

func (f *File) readPage(body []byte) (used int, err error) {
	set, items, err := counted(body, 4, 2)
	if err != nil {
		return 0, err
	}
	size := words[int](body[4:8])
	switch {
	case set >= Sets:
		return 0, fmt.Errorf("it names set %d, and the sets are 0 to %d", set, Sets-1)
	case min(size[0], size[1]) < 1 || max(size[0], size[1]) > MaxBlockSide:
		return 0, fmt.Errorf("its blocks are %dx%d tiles, and a side must be from 1 to %d", size[0], size[1], MaxBlockSide)
	case len(f.Pages) == maxPages || len(items)/2 > MaxTiles:
		return 0, fmt.Errorf("the file is over the limit of %d pages of %d blocks", maxPages, MaxTiles)
	}
	f.Pages = append(f.Pages, Page{Set: set, Width: size[0], Height: size[1], Blocks: words[int](items)})
	return 8 + len(items), nil
}

func (f *File) readFree(body []byte) (used int, err error) {
	set, items, err := counted(body, 0, 2)
	if set < Sets {
		f.Free[set] = append(f.Free[set], words[uint16](items)...)
	}
	return 4 + len(items), err
}

func (f *File) readMap(body []byte) error {
	if len(body) < 4 {
		return errShort
	}
	size := words[int](body[:4])
	cells, planeBytes := body[4:], 2*int64(size[0])*int64(size[1])
	switch {
	case planeBytes == 0:
		return fmt.Errorf("the map is %dx%d, which is no cells", size[0], size[1])
	case planeBytes > int64(len(cells)):
		return errShort
	case int64(len(cells))/planeBytes > maxPlanes:
		return fmt.Errorf("the map is over the limit of %d planes", maxPlanes)
	}
	f.Map = &Map{Width: size[0], Height: size[1]}
	for ; int64(len(cells)) >= planeBytes; cells = cells[planeBytes:] {
		f.Map.Planes = append(f.Map.Planes, words[Cell](cells[:planeBytes]))
	}
	return nil
}

func (f *File) readExact(body []byte) error {
	for f.Exact = nil; len(body) >= 3 && len(f.Exact) < PaletteColors; body = body[3:] {
		f.Exact = append(f.Exact, color.NRGBA{R: body[0], G: body[1], B: body[2], A: 0xff})
	}
	return nil
}

func (f *File) readSheet(body []byte) error {
	if size := words[int](body); len(size) == 2 && len(f.Pages) > 0 {
		f.Pages[len(f.Pages)-1].Sheet = image.Pt(size[0], size[1])
	}
	return nil
}
