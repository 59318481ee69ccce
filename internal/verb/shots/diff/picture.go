// Package diff compares two pictures by their true pixels, and says how much
// changed, where, and what probably happened.
//
// It imports asset.
package diff

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io/fs"

	"github.com/retake-engine/retake/asset"
)

const (
	// level is one 8-bit step, on the 16-bit scale that pixels are compared on.
	level        = 0x101
	maxFileBytes = 256 << 20
)

// pixel holds red, green, blue and alpha, 16 bits each and not premultiplied.
// A fully transparent one is 0, whatever colour its file gives it.
type pixel uint64

func (p pixel) channel(i int) int { return int(uint16(p >> (48 - 16*i))) }
func (p pixel) alpha() int        { return int(uint16(p)) }

func (p pixel) String() string {
	s := fmt.Sprintf("#%02x%02x%02x", p.channel(0)>>8, p.channel(1)>>8, p.channel(2)>>8)
	if p.alpha() != 0xffff {
		s += fmt.Sprintf("%02x", p.alpha()>>8)
	}
	return s
}

// distance returns the largest difference in one channel, and the sum of all
// four squared. Against a pixel that cannot be seen, only alpha counts.
func distance(a, b pixel) (largest int, squares int64) {
	first := 0
	if a == 0 || b == 0 {
		first = 3
	}
	for i := first; i < 4; i++ {
		d := a.channel(i) - b.channel(i)
		largest = max(largest, d, -d)
		squares += int64(d) * int64(d)
	}
	return largest, squares
}

// Picture is an image of 8 or 16 bits a channel that starts at (0, 0).
type Picture struct {
	plain *image.NRGBA
	deep  *image.NRGBA64 // nil unless the file has 16 bits
}

// Frame wraps an opaque frame that starts at (0, 0), without copying it.
func Frame(img *image.RGBA) Picture { return Picture{plain: (*image.NRGBA)(img)} }

// Image returns the picture at 8 bits a channel.
func (p Picture) Image() *image.NRGBA { return p.plain }

// Size returns the width and height.
func (p Picture) Size() image.Point { return p.plain.Rect.Max }

func (p Picture) has(at image.Point) bool { return at.In(p.plain.Rect) }

func (p Picture) at(at image.Point) pixel {
	var v pixel
	if p.deep != nil {
		v = pixel(binary.BigEndian.Uint64(p.deep.Pix[p.deep.PixOffset(at.X, at.Y):]))
	} else {
		c := p.plain.Pix[p.plain.PixOffset(at.X, at.Y):]
		v = (pixel(c[0])<<48 | pixel(c[1])<<32 | pixel(c[2])<<16 | pixel(c[3])) * level
	}
	if v.alpha() == 0 {
		return 0
	}
	return v
}

// Read reads what asset.Image does, and keeps all 16 bits of a sound, upright PNG that has them.
func Read(fsys fs.FS, name string) (Picture, error) {
	plain, err := asset.Image(fsys, name) // this also holds the file to the limits
	if err != nil {
		return Picture{}, err
	}
	data, err := asset.Bytes(fsys, name, maxFileBytes)
	if err != nil {
		return Picture{}, err
	}
	const depthOffset = 24
	if !bytes.HasPrefix(data, []byte(Signature)) || len(data) <= depthOffset || data[depthOffset] != 16 {
		return Picture{plain: plain}, nil
	}
	img, err := png.Decode(bytes.NewReader(pixelChunks(data)))
	if err != nil {
		return Picture{plain: plain}, nil //nolint:nilerr // asset.Image had to mend it, which it does at 8 bits
	}
	deep, ok := img.(*image.NRGBA64)
	if !ok { // opaque, so nothing is lost on the way through premultiplied colours
		deep = image.NewNRGBA64(img.Bounds())
		for at := range points(deep.Rect) {
			deep.Set(at.X, at.Y, img.At(at.X, at.Y))
		}
	}
	same := deep.Rect == plain.Rect
	for i := 0; same && i < len(plain.Pix); i++ {
		same = plain.Pix[i] == deep.Pix[2*i]
	}
	if !same { // asset.Image has turned it upright
		deep = nil
	}
	return Picture{plain, deep}, nil
}

// Signature starts every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

// pixelChunks returns a PNG file without the chunks that play no part in its
// pixels, whose checksums are often wrong.
func pixelChunks(data []byte) []byte {
	const framing = 12 // length, type and checksum
	kept := []byte(Signature)
	for rest := data[len(Signature):]; len(rest) >= framing; {
		size := min(int64(binary.BigEndian.Uint32(rest))+framing, int64(len(rest)))
		switch string(rest[4:8]) {
		case "IHDR", "tRNS", "IDAT", "IEND":
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	return kept
}
