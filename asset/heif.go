package asset

import (
	"fmt"
	"image"
	"image/png"

	"github.com/retake-engine/retake/internal/base/ffmpeg"
	"github.com/retake-engine/retake/internal/format/heif"
)

// readHEIF reads a file whose format has that name, HEIC or AVIF.
func readHEIF(name string, data []byte, convert bool) (*image.NRGBA, error) {
	explain := func(err error) error {
		return fmt.Errorf("the picture is in the %s format, and %w; save it as JPEG or PNG", name, err)
	}
	if err := ffmpeg.Missing(); err != nil {
		return nil, fmt.Errorf("the picture is in the %s format, and %w; install ffmpeg, or save it as JPEG or PNG", name, err)
	}
	p, err := heif.Parse(data)
	if err != nil {
		return nil, explain(err)
	}
	if err := checkImageSize(p.Color.Size.X, p.Color.Size.Y); err != nil {
		return nil, err
	}
	img, err := readPlane(p.Color, false, p.Color.Size)
	if err != nil {
		return nil, explain(err)
	}
	if p.Alpha != nil {
		alpha, err := readPlane(*p.Alpha, true, p.Color.Size)
		if err != nil {
			return nil, explain(err)
		}
		addAlpha(img, alpha, p.Premultiplied)
	}
	if convert {
		img = colorSpace{p.Color.Profile, p.Color.Primaries, p.Color.Transfer}.convert(img, img)
	}
	for _, edit := range p.Edits {
		if img = turn(img, edit.Orientation); !edit.Crop.Empty() {
			img = onCanvas(img, edit.Crop.Min.Mul(-1), edit.Crop.Size())
		}
	}
	return img, nil
}

// readPlane decodes a plane that should have that size. Its tiles may reach further.
func readPlane(p heif.Plane, alpha bool, size image.Point) (*image.NRGBA, error) {
	img, err := readConverted(p.Decode(alpha, maxImagePixels))
	if err != nil {
		return nil, err
	}
	if p.Size != size || !(image.Rectangle{Max: size}).In(img.Rect) {
		return nil, heif.ErrRare
	}
	return onCanvas(img, image.Point{}, size), nil
}

// addAlpha makes a picture as opaque as another of its size is bright.
func addAlpha(img, alpha *image.NRGBA, premultiplied bool) {
	for i := 0; i < len(img.Pix); i += 4 {
		a := int(alpha.Pix[i])
		img.Pix[i+3] = uint8(a)
		for c := i; premultiplied && a > 0 && c < i+3; c++ {
			img.Pix[c] = uint8(min((255*int(img.Pix[c])+a/2)/a, 255))
		}
	}
}

// readConverted reads the PNG file that ffmpeg made.
func readConverted(file []byte, err error) (*image.NRGBA, error) {
	if err != nil {
		return nil, err
	}
	img, err := imageFormat{name: "PNG", densest: maxImagePixels, config: png.DecodeConfig, decode: png.Decode}.pixels(prepared{data: file})
	if err != nil { // an old ffmpeg that decodes nothing still succeeds
		return nil, heif.ErrRare
	}
	return img, nil
}
