package asset

import (
	"encoding/binary"
	"image"
	"io"
	"iter"
	"slices"

	"golang.org/x/image/webp"
)

// webpChunks yields the type and body of each whole chunk.
func webpChunks(rest []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(rest) >= 8 {
			end := 8 + int64(binary.LittleEndian.Uint32(rest[4:]))
			if end > int64(len(rest)) || !yield(string(rest[:4]), rest[8:end]) {
				return
			}
			rest = rest[min(end+end%2, int64(len(rest))):]
		}
	}
}

func riffChunk(kind string, body []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body, make([]byte, len(body)%2))
}

// webpPoint reads two numbers of three bytes each.
func webpPoint(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}

// prepareWebP makes a plain file of the first frame, since the decoder knows no
// animations, and refuses a header that promises transparency in vain.
func prepareWebP(data []byte) prepared {
	const hasAlpha = 0x10
	var p prepared
	chunks := data[12:]
	frame, size, animated := chunks, make([]byte, 6), false
	for kind, body := range webpChunks(chunks) {
		switch {
		case kind == "VP8X" && len(body) >= 10:
			size = body[4:10]
			p.canvas = webpPoint(size).Add(image.Pt(1, 1))
		case kind == "ANMF" && len(body) >= 16 && !animated:
			p.offset, size, frame, animated = webpPoint(body).Mul(2), body[6:12], body[16:], true
		case kind == "ICCP":
			p.colors.profile = body
		case kind == "EXIF":
			p.orientation = exifOrientation(body)
		}
	}
	var alpha []byte
	for kind, body := range webpChunks(frame) {
		switch kind {
		case "ALPH":
			alpha = append(riffChunk("VP8X", append([]byte{hasAlpha, 0, 0, 0}, size...)), riffChunk(kind, body)...)
		case "VP8 ", "VP8L":
			p.data = riffChunk("RIFF", slices.Concat([]byte("WEBP"), alpha, riffChunk(kind, body)))
			return p
		}
	}
	return prepared{cutShort: true}
}

// decodeWebP converts a lossy picture itself: its levels run from 16 to 235, and
// package image would take them for JPEG's 0 to 255, which washes the colours out.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	var planes image.NYCbCrA
	switch img := img.(type) {
	case *image.YCbCr:
		planes.YCbCr = *img
	case *image.NYCbCrA:
		planes = *img
	default:
		return img, err
	}
	level := func(x int) uint8 { return uint8(min(max((x+1<<15)>>16, 0), 255)) }
	out := image.NewNRGBA(planes.Rect)
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			// BT.601, with 16 bits after the point.
			luma, c := 76309*(int(planes.Y[planes.YOffset(x, y)])-16), planes.COffset(x, y)
			cb, cr, alpha := int(planes.Cb[c])-128, int(planes.Cr[c])-128, uint8(255)
			if planes.A != nil {
				alpha = planes.A[planes.AOffset(x, y)]
			}
			*(*[4]byte)(out.Pix[out.PixOffset(x, y):]) = [4]byte{level(luma + 104597*cr), level(luma - 25675*cb - 53279*cr), level(luma + 132201*cb), alpha}
		}
	}
	return out, nil
}
