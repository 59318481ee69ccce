package asset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"golang.org/x/image/bmp"
)

const (
	maxImageBytes  = 256 << 20
	maxImageSide   = 32768
	maxImagePixels = 128_000_000

	pngSignature = "\x89PNG\r\n\x1a\n"
)

// imageFormat is a kind of picture file.
type imageFormat struct {
	name, signature string
	// densest is the most pixels that one byte can hold. It exposes a header
	// that claims more than the file has, before the pixels are allocated.
	densest int64
	config  func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	// prepare returns the bytes to decode and the picture's EXIF orientation. It may be nil.
	prepare func([]byte) ([]byte, int)
}

func imageFormats() []imageFormat {
	return []imageFormat{
		{"PNG", pngSignature, 8 * 1032, png.DecodeConfig, png.Decode, preparePNG},
		{"JPEG", "\xff\xd8", 8 * 64, jpeg.DecodeConfig, jpeg.Decode, prepareJPEG},
		{"BMP", "BM", 8, bmp.DecodeConfig, bmp.Decode, nil},
	}
}

// Image reads a PNG, JPEG or BMP file, whatever its name ends with. The picture
// starts at (0, 0), and a photo is turned upright as its EXIF tag says. The
// limits are 256 MB, 32,768 pixels a side and 128 million pixels in all.
func Image(fsys fs.FS, name string) (*image.NRGBA, error) {
	data, err := Bytes(fsys, name, maxImageBytes)
	if err != nil {
		return nil, err
	}
	for _, f := range imageFormats() {
		if bytes.HasPrefix(data, []byte(f.signature)) {
			img, err := f.read(data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return img, nil
		}
		if bytes.HasPrefix([]byte(f.signature), data) {
			return nil, fmt.Errorf("%s: the file is empty or cut short; copy or save it again", name)
		}
	}
	return nil, fmt.Errorf("%s: this is not a PNG, JPEG or BMP picture; save it as one of those", name)
}

func (f imageFormat) read(data []byte) (*image.NRGBA, error) {
	orientation := upright
	if f.prepare != nil {
		data, orientation = f.prepare(data)
	}
	in := &endNoticer{Reader: bytes.NewReader(data)}
	header, err := f.config(in)
	if err != nil {
		return nil, f.explain(err, in.ended)
	}
	pixels := int64(header.Width) * int64(header.Height)
	switch {
	case header.Width > maxImageSide || header.Height > maxImageSide || pixels > maxImagePixels:
		return nil, fmt.Errorf("the picture is %dx%d, over the limit of %d pixels a side and %d million in all; scale it down",
			header.Width, header.Height, maxImageSide, maxImagePixels/1_000_000)
	case pixels == 0:
		return nil, errors.New("the picture has no pixels")
	case pixels > f.densest*int64(len(data)):
		return nil, f.explain(nil, true)
	}
	in = &endNoticer{Reader: bytes.NewReader(data)}
	img, err := f.decode(in)
	if err != nil {
		return nil, f.explain(err, in.ended)
	}
	return turn(straight(img), orientation), nil
}

func (f imageFormat) explain(err error, cutShort bool) error {
	if cutShort {
		return fmt.Errorf("the %s file is cut short; copy or save it again", f.name)
	}
	return fmt.Errorf("the %s file is damaged or of a rare kind (%w); save it again as a plain PNG", f.name, err)
}

// endNoticer tells a file that is cut short from a damaged one, which the decoders' errors do not.
type endNoticer struct {
	io.Reader
	ended bool
}

func (r *endNoticer) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.ended = r.ended || errors.Is(err, io.EOF)
	return n, err
}

// preparePNG drops, in place, the optional chunks that do not affect the
// pixels, so that a bad checksum on one of them does no harm.
func preparePNG(data []byte) ([]byte, int) {
	const framing, optionalBit = 12, 0x20 // length, type and checksum; a lower-case first letter
	kept, rest := data[:len(pngSignature)], data[len(pngSignature):]
	for len(rest) >= framing {
		size := int64(binary.BigEndian.Uint32(rest)) + framing
		if size > int64(len(rest)) {
			break
		}
		if kind := rest[4:8]; kind[0]&optionalBit == 0 || string(kind) == "tRNS" {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	return append(kept, rest...), upright
}

// straight converts a picture without going through premultiplied colours,
// which would lose those of its faint pixels.
func straight(img image.Image) *image.NRGBA {
	if same, ok := img.(*image.NRGBA); ok {
		return same
	}
	out := image.NewNRGBA(img.Bounds())
	switch img := img.(type) {
	case *image.NRGBA64:
		for i := range out.Pix {
			out.Pix[i] = img.Pix[2*i]
		}
	case *image.Paletted:
		palette := [256][4]byte{}
		for i, c := range img.Palette {
			p, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
			palette[i] = [4]byte{p.R, p.G, p.B, p.A}
		}
		for i, index := range img.Pix {
			copy(out.Pix[4*i:], palette[index][:])
		}
	default: // opaque, so the two forms are the same, and draw is quick for RGBA
		draw.Draw((*image.RGBA)(out), out.Rect, img, out.Rect.Min, draw.Src)
	}
	return out
}
