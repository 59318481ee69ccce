package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/asset"
)

const maxFileBytes = 256 << 20

// The numbers that mark the parts of an .aseprite file.
const (
	fileMagic  = 0xa5e0
	frameMagic = 0xf1fa

	oldPaletteChunk    = 0x0004
	sixBitPaletteChunk = 0x0011
	layerChunk         = 0x2004
	celChunk           = 0x2005
	tagsChunk          = 0x2018
	paletteChunk       = 0x2019
	userDataChunk      = 0x2020
	sliceChunk         = 0x2022
	tileSetChunk       = 0x2023
)

// cursor reads little-endian numbers. Past the end it gives zeros, and remembers.
type cursor struct {
	data  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.data, c.short = nil, true
		return nil
	}
	part := c.data[:n]
	c.data = c.data[n:]
	return part
}

func (c *cursor) number(size int) uint32 {
	var b [4]byte
	copy(b[:], c.take(size))
	return binary.LittleEndian.Uint32(b[:])
}

func (c *cursor) u8() int      { return int(c.number(1)) }
func (c *cursor) u16() int     { return int(c.number(2)) }
func (c *cursor) i16() int     { return int(int16(c.number(2))) }
func (c *cursor) i32() int     { return int(int32(c.number(4))) }
func (c *cursor) text() string { return string(c.take(c.u16())) }

// native is an .aseprite file as it is read.
type native struct {
	*Sheet
	// depth is the number of bytes in a pixel: 1 if indexed, 2 if grey, 4 if RGBA.
	depth int
	// clear is the index that stands for no colour.
	clear                      int
	layerOpacity, groupOpacity bool // whether those numbers mean anything
	newPalette                 bool // whether old chunks are to be ignored

	layers   []layer
	moments  []moment
	tileSets map[int]tileSet
	tags     []frameTag
	slices   []sliceDocument
	// owner is where the text of a user data chunk goes: to what came before it.
	owner *string
	// spent counts the pixels of every cel and tile set.
	spent int
}

// moment is what a frame is made from.
type moment struct {
	cels    []*cel
	palette []color.NRGBA
}

func readNative(fsys fs.FS, name string) (*Sheet, error) {
	data, err := asset.Bytes(fsys, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	n := &native{Sheet: &Sheet{Image: name, Layers: 1}, tileSets: map[int]tileSet{}}
	if err = n.read(&cursor{data: data}); err == nil {
		err = cmp.Or(n.flatten(), n.addTags(n.tags), n.addSlices(n.slices))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return n.Sheet, nil
}

func damaged(what string) error { return fmt.Errorf("%s; save it again from Aseprite", what) }

func (n *native) read(in *cursor) error {
	const headerBytes = 128
	if bytes.HasPrefix(in.data, []byte("ASEF")) {
		return errors.New("this is a palette in Adobe's Swatch Exchange format, not an Aseprite sprite")
	}
	header := cursor{data: in.take(headerBytes)}
	header.take(4)
	if header.u16() != fileMagic {
		return errors.New("this is not an Aseprite file, or it is cut short; save it from Aseprite with File > Save As")
	}
	frames := header.u16()
	n.Size = image.Pt(header.u16(), header.u16())
	bits, flags, speed := header.u16(), header.i32(), header.u16()
	n.depth, n.layerOpacity, n.groupOpacity = bits/8, flags&1 != 0, flags&2 != 0
	header.take(8)
	n.clear = header.u8()
	header.take(5)
	if w, h := header.u8(), header.u8(); w != h && min(w, h) > 0 {
		n.warn("its pixels are drawn square, not %d:%d; scale the sprite when it is drawn", w, h)
	}
	switch {
	case min(frames, n.Size.X, n.Size.Y) == 0 || bits != 8 && bits != 16 && bits != 32:
		return damaged("its header is damaged")
	case frames > maxCels || n.Size.Y > maxPixels/frames/n.Size.X:
		return fmt.Errorf("its %d frames of %dx%d are over the limit of %d frames or %d pixels in all", frames, n.Size.X, n.Size.Y, maxCels, maxPixels)
	}
	for number := range frames {
		if err := n.readFrame(&cursor{data: in.take(in.i32() - 4)}, speed); err != nil {
			return fmt.Errorf("frame %d: %w", number, err)
		}
	}
	return nil
}

func (n *native) readFrame(in *cursor, speed int) error {
	if in.u16() != frameMagic {
		return damaged("it is cut short or damaged")
	}
	few, milliseconds := in.u16(), in.u16()
	in.take(2)
	chunks := cmp.Or(in.i32(), few)
	n.Frames = append(n.Frames, Frame{Milliseconds: cmp.Or(milliseconds, speed, defaultMilliseconds)})
	var now moment
	if len(n.moments) > 0 {
		now.palette = n.now().palette
	}
	n.moments = append(n.moments, now)
	for range chunks {
		chunk := &cursor{data: in.take(in.i32() - 4)}
		kind := chunk.u16()
		if err := n.readChunk(kind, chunk); chunk.short {
			return damaged(fmt.Sprintf("its chunk %#04x is cut short", kind))
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (n *native) now() *moment { return &n.moments[len(n.moments)-1] }

// readChunk skips what it does not know, such as a colour profile.
func (n *native) readChunk(kind int, in *cursor) error {
	const celExtraChunk = 0x2006 // comes between a cel and its user data
	owner := n.owner
	n.owner = nil
	switch kind {
	case celExtraChunk:
		n.owner = owner
	case userDataChunk:
		if hasText := in.i32()&1 != 0; hasText && owner != nil {
			*owner = in.text()
		}
	case oldPaletteChunk, sixBitPaletteChunk:
		n.readOldPalette(in, kind == sixBitPaletteChunk)
	case paletteChunk:
		n.readPalette(in)
	case layerChunk:
		return n.readLayer(in)
	case celChunk:
		return n.readCel(in)
	case tileSetChunk:
		return n.readTileSet(in)
	case tagsChunk:
		return n.readTags(in)
	case sliceChunk:
		return n.readSlice(in)
	}
	return nil
}

func (n *native) spend(width, height int) error {
	if min(width, height) < 0 || width > 0 && height > (maxPixels-n.spent)/width {
		return fmt.Errorf("the cels are over the limit of %d pixels in all", maxPixels)
	}
	n.spent += width * height
	return nil
}

// inflate unpacks that many bytes.
func inflate(packed []byte, size int) ([]byte, error) {
	in, err := zlib.NewReader(bytes.NewReader(packed))
	var data []byte
	if err == nil {
		// One byte more takes the reader to the checksum.
		data, err = io.ReadAll(io.LimitReader(in, int64(size)+1))
	}
	if err != nil || len(data) != size {
		return nil, damaged("its pixels are damaged")
	}
	return data, nil
}

const paletteSize = 256 // that an indexed pixel can reach

func (n *native) setColor(index int, c color.NRGBA) {
	if p := &n.now().palette; index >= 0 && index < paletteSize {
		*p = append(*p, make([]color.NRGBA, max(index+1-len(*p), 0))...)
		(*p)[index] = c
	}
}

func (n *native) readPalette(in *cursor) {
	in.take(4)
	first, last := in.i32(), in.i32()
	in.take(8)
	n.newPalette = true
	n.now().palette = slices.Clone(n.now().palette)
	for i := first; i <= last && !in.short; i++ {
		named := in.u16()&1 != 0
		n.setColor(i, color.NRGBA{R: uint8(in.u8()), G: uint8(in.u8()), B: uint8(in.u8()), A: uint8(in.u8())})
		if named {
			in.text()
		}
	}
}

func (n *native) readOldPalette(in *cursor, sixBits bool) {
	if n.newPalette {
		return
	}
	channel := func() uint8 {
		v := uint8(in.u8())
		if sixBits {
			return v<<2 | v>>4
		}
		return v
	}
	n.now().palette = slices.Clone(n.now().palette)
	index := 0
	for packets := in.u16(); packets > 0 && !in.short; packets-- {
		index += in.u8()
		for range cmp.Or(in.u8(), paletteSize) {
			n.setColor(index, color.NRGBA{R: channel(), G: channel(), B: channel(), A: 0xff})
			index++
		}
	}
}

func (n *native) readTags(in *cursor) error {
	count := in.u16()
	if len(n.tags)+count > maxTags {
		return fmt.Errorf("the sprite is over the limit of %d tags", maxTags)
	}
	in.take(8)
	for range count {
		t := frameTag{From: in.u16(), To: in.u16()}
		direction := in.u8()
		t.Direction, t.Repeat = strconv.Itoa(direction), json.Number(strconv.Itoa(in.u16()))
		if direction < len(directions()) {
			t.Direction = directions()[direction]
		}
		in.take(10)
		t.Name = in.text()
		n.tags = append(n.tags, t)
	}
	return nil
}

func (n *native) readSlice(in *cursor) error {
	const ninePatch, pivot = 1, 2
	if len(n.slices) == maxSlices {
		return fmt.Errorf("the sprite is over the limit of %d slices", maxSlices)
	}
	keys, flags := in.i32(), in.i32()
	in.take(4)
	slice := sliceDocument{Name: in.text()}
	for ; keys > 0 && !in.short; keys-- {
		slice.Keys = append(slice.Keys, sliceKey{in.i32(), bounds{in.i32(), in.i32(), in.i32(), in.i32()}})
		if flags&ninePatch != 0 {
			in.take(16)
		}
		if flags&pivot != 0 {
			in.take(8)
		}
	}
	n.slices = append(n.slices, slice)
	n.owner = &n.slices[len(n.slices)-1].Data
	return nil
}
