package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/retake-engine/retake/internal/base/ffmpeg"
	"github.com/retake-engine/retake/internal/base/signature"
	"github.com/retake-engine/retake/internal/format/heif"
)

const (
	maxImageBytes  = 256 << 20
	maxImageSide   = 32768
	maxImagePixels = 128_000_000
)

// imageFormat is a kind of picture file.
type imageFormat struct {
	name      string
	signature string // ? stands for any byte
	// densest is the most pixels that one byte can hold. It exposes a header
	// that claims more than the file has, before the pixels are allocated.
	densest int64
	config  func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
	// prepare mends what browsers forgive and the decoder does not. It may be nil.
	prepare func([]byte) prepared
	// repair returns a second form of a file that failed to decode, or nil. It may be nil.
	repair func([]byte) []byte
}

// prepared is a file that is ready for its decoder.
type prepared struct {
	data        []byte
	orientation int
	colors      colorSpace
	canvas      image.Point // of an animation, whose first frame may be smaller; or zero
	offset      image.Point // of that frame, if the decoder does not know it
	cutShort    bool        // the file has lost its end, which is to blame if it does not decode
	refusal     error       // why it is not to be decoded at all; or nil
}

func imageFormats() []imageFormat {
	return []imageFormat{
		{"PNG", pngSignature, 8 * 1032, png.DecodeConfig, png.Decode, preparePNG, repairPNG},
		{"JPEG", "\xff\xd8", 8 * 64, jpeg.DecodeConfig, jpeg.Decode, prepareJPEG, nil},
		{"WebP", "RIFF????WEBP", maxImagePixels, webp.DecodeConfig, decodeWebP, prepareWebP, nil},
		{"GIF", "GIF8?a", maxImagePixels, gif.DecodeConfig, gif.Decode, prepareGIF, nil},
		{"BMP", "BM", 8, bmp.DecodeConfig, bmp.Decode, nil, nil},
		{"TIFF", "II*\x00", maxImagePixels, tiff.DecodeConfig, tiff.Decode, prepareTIFF, nil},
		{"TIFF", "MM\x00*", maxImagePixels, tiff.DecodeConfig, tiff.Decode, prepareTIFF, nil},
	}
}

// Image reads a PNG, JPEG, WebP, GIF, BMP or TIFF file, whatever its name ends with;
// and HEIC or AVIF, if ffmpeg is installed. Of an animation it
// reads the first frame. The picture starts at (0, 0), and is turned upright as the
// file says. The limits are 256 MB, 32,768 pixels a side and 128 million pixels in all.
// The colours are the numbers that the file stores, whatever its colour profile.
func Image(fsys fs.FS, name string) (*image.NRGBA, error) { return readImage(fsys, name, false) }

// Photo is [Image], with the colours converted to sRGB from the file's colour profile, as a browser
// shows them. A profile that is damaged counts as none.
func Photo(fsys fs.FS, name string) (*image.NRGBA, error) { return readImage(fsys, name, true) }

func readImage(fsys fs.FS, name string, convert bool) (*image.NRGBA, error) {
	data, err := Bytes(fsys, name, maxImageBytes)
	if err != nil {
		return nil, err
	}
	img, err := decodeImage(data, convert)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}

func decodeImage(data []byte, convert bool) (*image.NRGBA, error) {
	for _, f := range imageFormats() {
		if !signature.Agrees(data, f.signature) {
			continue
		}
		if len(data) < len(f.signature) {
			return nil, errors.New("the file is empty or cut short; copy or save it again")
		}
		return f.read(data, convert)
	}
	if name := heif.Name(data); name != "" {
		return readHEIF(name, data, convert)
	}
	return nil, errNoPicture(data)
}

func checkImageSize(width, height int) error {
	switch {
	case width > maxImageSide || height > maxImageSide || int64(width)*int64(height) > maxImagePixels:
		return fmt.Errorf("the picture is %dx%d, over the limit of %d pixels a side and %d million in all; scale it down",
			width, height, maxImageSide, maxImagePixels/1_000_000)
	case width <= 0 || height <= 0:
		return errors.New("the picture has no pixels")
	}
	return nil
}

func (f imageFormat) read(data []byte, convert bool) (*image.NRGBA, error) {
	p := prepared{data: data}
	if f.prepare != nil {
		p = f.prepare(data)
	}
	if p.refusal != nil {
		return nil, p.refusal
	}
	if !convert {
		p.colors = colorSpace{}
	}
	img, err := f.pixels(p)
	if !p.cutShort && (errors.As(err, new(jpeg.UnsupportedError)) || errors.Is(err, bmp.ErrUnsupported)) {
		if converted, otherErr := readConverted(ffmpeg.Picture(p.data, maxImagePixels)); otherErr == nil {
			img, err = p.colors.convert(converted, converted), nil
		}
	}
	if err != nil {
		return nil, err
	}
	return turn(img, p.orientation), nil
}

func (f imageFormat) pixels(p prepared) (*image.NRGBA, error) {
	in := &endNoticer{Reader: bytes.NewReader(p.data)}
	header, err := f.config(in)
	if err != nil {
		return nil, f.explain(err, in.ended || p.cutShort)
	}
	size := image.Pt(max(p.canvas.X, p.offset.X+header.Width), max(p.canvas.Y, p.offset.Y+header.Height))
	if err := checkImageSize(size.X, size.Y); err != nil {
		return nil, err
	}
	if int64(size.X)*int64(size.Y) > f.densest*int64(len(p.data)) {
		return nil, f.explain(nil, true)
	}
	in = &endNoticer{Reader: bytes.NewReader(p.data)}
	img, err := f.decode(in)
	if err != nil && f.repair != nil {
		if repaired := f.repair(p.data); repaired != nil {
			img, err = f.decode(bytes.NewReader(repaired))
		}
	}
	if err != nil {
		return nil, f.explain(err, in.ended || p.cutShort)
	}
	return onCanvas(p.colors.convert(straight(img), img), p.offset, size), nil
}

// onCanvas returns what fits of a frame on a clear canvas of that size, or the frame itself if it fills that.
func onCanvas(frame *image.NRGBA, offset, size image.Point) *image.NRGBA {
	whole := image.Rectangle{Max: size}
	if frame.Rect == whole && offset == (image.Point{}) {
		return frame
	}
	canvas, to := image.NewNRGBA(whole), frame.Rect.Add(offset).Intersect(whole)
	for y := to.Min.Y; y < to.Max.Y; y++ {
		copy(canvas.Pix[canvas.PixOffset(to.Min.X, y):][:4*to.Dx()], frame.Pix[frame.PixOffset(to.Min.X-offset.X, y-offset.Y):])
	}
	return canvas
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
	default:
		var dst draw.Image = out
		if solid, ok := img.(interface{ Opaque() bool }); ok && solid.Opaque() {
			dst = (*image.RGBA)(out) // the two forms are then the same, and draw is quick for this one
		}
		draw.Draw(dst, out.Rect, img, out.Rect.Min, draw.Src)
	}
	return out
}
