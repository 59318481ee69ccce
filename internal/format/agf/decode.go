// Package agf reads and writes AGF pictures: a bottom-up bitmap and an optional
// alpha plane, each raw or LZSS-compressed. It imports only the standard library.
package agf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
)

// The limits on a picture.
const (
	MaxBytes  = 256 << 20
	MaxSide   = 16384
	MaxPixels = 32 << 20

	maxInfoBytes = 1 << 16
)

const (
	signature      = "ACGF"
	alphaSignature = "ACIF"

	typeOpaque = 1
	typeAlpha  = 2

	// Each section's header ends with its expanded size and its stored size.
	infoHeaderBytes  = 0x18
	pixelHeaderBytes = 0x0C
	alphaHeaderBytes = 0x24

	// Places in the file's header, and then in the info section.
	typeAt      = 0x04
	otherSizeAt = 0x0C
	widthAt     = 0x14
	heightAt    = 0x18
	bitsAt      = 0x1E
	paletteAt   = 0x38
)

var errCutShort = errors.New("the AGF file is cut short; copy it again")

func word(b []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(b[at:])) }

// Is reports whether data starts as an AGF file does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(signature)) || bytes.HasPrefix(data, make([]byte, len(signature)))
}

// bitmap is the shape of the pixel section.
type bitmap struct{ width, height, bits int }

func (b bitmap) stride() int { return (b.width*b.bits + 31) / 32 * 4 }

func checkSize(width, height int64) error {
	if min(width, height) < 1 || max(width, height) > MaxSide || width*height > MaxPixels {
		return fmt.Errorf("the picture is %dx%d; AGF takes 1 to %d pixels a side, and %d in all", width, height, MaxSide, MaxPixels)
	}
	return nil
}

func checkBits(bits int) error {
	if bits != 4 && bits != 8 && bits != 24 && bits != 32 {
		return fmt.Errorf("AGF has 4, 8, 24 or 32 bits a pixel, not %d", bits)
	}
	return nil
}

// Decode reads a picture.
func Decode(data []byte) (*image.NRGBA, error) {
	switch {
	case !Is(data):
		return nil, errors.New("this is not an AGF picture")
	case len(data) < infoHeaderBytes:
		return nil, errCutShort
	}
	kind := word(data, typeAt)
	if kind != typeOpaque && kind != typeAlpha {
		return nil, fmt.Errorf("this AGF file is of type %d; only 1 (opaque) and 2 (with alpha) are pictures", kind)
	}
	r := reader{data}
	shape, palette, err := r.info()
	if err != nil {
		return nil, err
	}
	rows, err := r.plane("pixel", pixelHeaderBytes, shape.stride()*shape.height)
	if err != nil {
		return nil, err
	}
	img := shape.unpack(rows, palette)
	if kind == typeOpaque {
		return img, nil
	}
	if len(r.rest) >= len(alphaSignature) && !bytes.HasPrefix(r.rest, []byte(alphaSignature)) {
		return nil, errors.New("the AGF file is damaged: its alpha section does not start with " + alphaSignature)
	}
	alpha, err := r.plane("alpha", alphaHeaderBytes, shape.width*shape.height)
	if err != nil {
		return nil, err
	}
	for i, a := range alpha {
		img.Pix[4*i+3] = a
	}
	return img, nil
}

type reader struct{ rest []byte }

func (r *reader) info() (shape bitmap, palette []byte, err error) {
	size := word(r.rest, otherSizeAt)
	if size == 0 {
		size = word(r.rest, infoHeaderBytes-8)
	}
	if size < bitsAt+2 || size > maxInfoBytes {
		return shape, nil, fmt.Errorf("the AGF file is damaged: its info section claims %d bytes", size)
	}
	info, err := r.section("info", infoHeaderBytes, size, int(size))
	if err != nil {
		return shape, nil, err
	}
	width, height := word(info, widthAt), word(info, heightAt)
	if err := checkSize(width, height); err != nil {
		return shape, nil, err
	}
	shape = bitmap{int(width), int(height), int(binary.LittleEndian.Uint16(info[bitsAt:]))}
	palette = make([]byte, 4*256) // colours that a short palette lacks are black
	copy(palette, info[min(paletteAt, len(info)):])
	return shape, palette, checkBits(shape.bits)
}

// plane reads the pixel or alpha section, which must hold at least need bytes.
func (r *reader) plane(name string, headerBytes, need int) ([]byte, error) {
	if len(r.rest) < headerBytes {
		return nil, errCutShort
	}
	size := word(r.rest, headerBytes-8)
	if size < int64(need) {
		return nil, fmt.Errorf("the AGF file is damaged: its %s section has %d bytes, and the picture needs %d", name, size, need)
	}
	return r.section(name, headerBytes, size, need)
}

// section returns the first need bytes of a section that expands to size.
func (r *reader) section(name string, headerBytes int, size int64, need int) ([]byte, error) {
	stored, body := word(r.rest, headerBytes-4), r.rest[headerBytes:]
	if stored > int64(len(body)) {
		return nil, errCutShort
	}
	body, r.rest = body[:stored], body[stored:]
	if stored == size {
		return body[:need], nil
	}
	if size <= densest*stored {
		if data, ok := expand(body, need); ok {
			return data, nil
		}
	}
	return nil, fmt.Errorf("the AGF file is damaged: its %s section does not expand to %d bytes", name, size)
}

func (b bitmap) unpack(rows, palette []byte) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, b.width, b.height))
	for y := range b.height {
		src, dst := rows[(b.height-1-y)*b.stride():], img.Pix[y*img.Stride:]
		for x := range b.width {
			bgr := src[x*b.bits/8:]
			switch b.bits {
			case 4:
				bgr = palette[4*(bgr[0]>>nibbleShift(x)&0x0F):]
			case 8:
				bgr = palette[4*int(bgr[0]):]
			}
			*(*[4]byte)(dst[4*x:]) = [4]byte{bgr[2], bgr[1], bgr[0], 0xFF}
		}
	}
	return img
}

// nibbleShift places column x in its byte at 4 bits: the high half comes first.
func nibbleShift(x int) int { return 4 * (1 - x%2) }
