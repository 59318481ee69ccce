package asset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"

	"github.com/retake-engine/retake/internal/base/signature"
)

// upright is the EXIF orientation of a picture that needs no turning.
const upright = 1

// exifMark starts the tag in a JPEG file, and is often copied into other formats.
const exifMark = "Exif\x00\x00"

// exifOrientation counts a damaged tag as none.
func exifOrientation(tiff []byte) int {
	const orientationTag = 0x0112
	return cmp.Or(tiffNumber(bytes.TrimPrefix(tiff, []byte(exifMark)), orientationTag), upright)
}

// tiffNumber returns the value of a tag of the first picture in a TIFF file, which is what EXIF is; or zero.
func tiffNumber(tiff []byte, tag uint16) int {
	value, _ := tiffTag(tiff, tag)
	return value
}

// tiffTag also returns how many values the tag has. If they are many, the first result is where they are.
func tiffTag(tiff []byte, tag uint16) (value, count int) {
	const headerBytes, entryBytes, short = 8, 12, 3
	if len(tiff) < headerBytes {
		return 0, 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return 0, 0
	}
	entries := tiff[start+2:]
	for n := order.Uint16(tiff[start:]); n > 0 && len(entries) >= entryBytes; n, entries = n-1, entries[entryBytes:] {
		switch {
		case order.Uint16(entries) != tag:
		case order.Uint16(entries[2:]) != short:
			return int(order.Uint32(entries[8:])), int(order.Uint32(entries[4:]))
		default:
			return int(order.Uint16(entries[8:])), 1
		}
	}
	return 0, 0
}

// prepareTIFF refuses a camera's raw file, which is a TIFF file whose first picture is a thumbnail.
func prepareTIFF(data []byte) prepared {
	const subfileTag, reduced, dngTag, profileTag = 254, 1, 50706, 34675
	if tiffNumber(data, subfileTag)&reduced != 0 || tiffNumber(data, dngTag) != 0 || signature.Starts(data, "II*\x00????CR") {
		return prepared{refusal: errOtherPicture(cameraRaw)}
	}
	p := prepared{data: data, orientation: exifOrientation(data)}
	if at, size := tiffTag(data, profileTag); at > 0 && size > 0 && size <= len(data)-at {
		p.colors.profile = data[at : at+size]
	}
	return p
}

// turn returns a picture stored in that orientation as it is meant to be seen.
func turn(src *image.NRGBA, orientation int) *image.NRGBA {
	turns := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}
	if orientation <= upright || orientation >= len(turns) {
		return src
	}
	t, size := turns[orientation], src.Rect.Size()
	first, across, down := 0, 4, src.Stride
	if t.mirrorX {
		first, across = first+(size.X-1)*across, -across
	}
	if t.mirrorY {
		first, down = first+(size.Y-1)*down, -down
	}
	if t.transpose {
		size.X, size.Y, across, down = size.Y, size.X, down, across
	}
	dst := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			*(*[4]byte)(dst.Pix[y*dst.Stride+4*x:]) = [4]byte(src.Pix[first+y*down+x*across:])
		}
	}
	return dst
}
