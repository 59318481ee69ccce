package agf

import (
	"encoding/binary"
	"fmt"
	"image"
)

// Options says how to store a picture. The zero value is the smallest that loses nothing.
type Options struct {
	// Bits is 4, 8, 24 or 32. Zero means the fewest that hold the picture's colours.
	Bits int
	// Raw turns compression off.
	Raw bool
}

// Encode writes a picture, with an alpha section unless it is opaque.
func Encode(img *image.NRGBA, o Options) ([]byte, error) {
	shape := bitmap{img.Rect.Dx(), img.Rect.Dy(), o.Bits}
	if err := checkSize(int64(shape.width), int64(shape.height)); err != nil {
		return nil, err
	}
	palette := paletteOf(img)
	needed := 24
	if len(palette) <= 16 {
		needed = 4
	} else if len(palette) <= 256 {
		needed = 8
	}
	if shape.bits == 0 {
		shape.bits = needed
	}
	if err := checkBits(shape.bits); err != nil {
		return nil, err
	}
	if shape.bits < needed {
		return nil, fmt.Errorf("the picture has more than %d colours, so it needs %d bits a pixel", 1<<shape.bits, needed)
	}

	info := shape.info(palette)
	rows, alpha := shape.pack(img, palette)
	header := make([]byte, infoHeaderBytes-8)
	copy(header, signature)
	binary.LittleEndian.PutUint32(header[otherSizeAt:], uint32(len(info)))
	file := o.appendSection(header, info)
	file = o.appendSection(append(file, make([]byte, pixelHeaderBytes-8)...), rows)
	if file[typeAt] = typeOpaque; img.Opaque() {
		return file, nil
	}
	file[typeAt] = typeAlpha
	file = append(append(file, alphaSignature...), make([]byte, alphaHeaderBytes-8-len(alphaSignature))...)
	return o.appendSection(file, alpha), nil
}

// appendSection compresses only if that is shorter, since equal sizes mean raw.
func (o Options) appendSection(file, data []byte) []byte {
	stored := data
	if !o.Raw {
		if packed := compress(data); len(packed) < len(data) {
			stored = packed
		}
	}
	file = binary.LittleEndian.AppendUint32(file, uint32(len(data)))
	return append(binary.LittleEndian.AppendUint32(file, uint32(len(stored))), stored...)
}

type bgr [3]byte

func pixel(img *image.NRGBA, x, y int) (bgr, byte) {
	p := img.Pix[y*img.Stride+4*x:]
	return bgr{p[2], p[1], p[0]}, p[3]
}

// paletteOf numbers the colours in order of appearance, and gives up after 257.
func paletteOf(img *image.NRGBA) map[bgr]int {
	palette := map[bgr]int{}
	for y := range img.Rect.Dy() {
		for x := 0; x < img.Rect.Dx() && len(palette) <= 256; x++ {
			c, _ := pixel(img, x, y)
			if _, seen := palette[c]; !seen {
				palette[c] = len(palette)
			}
		}
	}
	return palette
}

func (b bitmap) info(palette map[bgr]int) []byte {
	info := make([]byte, paletteAt)
	binary.LittleEndian.PutUint32(info[widthAt:], uint32(b.width))
	binary.LittleEndian.PutUint32(info[heightAt:], uint32(b.height))
	info[bitsAt] = byte(b.bits)
	if b.bits <= 8 {
		info = append(info, make([]byte, 4<<b.bits)...)
		for c, i := range palette { // each has its own place, so the order does not matter
			copy(info[paletteAt+4*i:], c[:])
		}
	}
	return info
}

func (b bitmap) pack(img *image.NRGBA, palette map[bgr]int) (rows, alpha []byte) {
	rows, alpha = make([]byte, b.stride()*b.height), make([]byte, b.width*b.height)
	for y := range b.height {
		row := rows[(b.height-1-y)*b.stride():]
		for x := range b.width {
			var c bgr
			c, alpha[y*b.width+x] = pixel(img, x, y)
			switch dst := row[x*b.bits/8:]; b.bits {
			case 4:
				dst[0] |= byte(palette[c] << nibbleShift(x))
			case 8:
				dst[0] = byte(palette[c])
			default:
				copy(dst, c[:])
			}
		}
	}
	return rows, alpha
}
