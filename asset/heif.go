package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/retake-engine/retake/internal/base/box"
	"github.com/retake-engine/retake/internal/base/ffmpeg"
)

// heifName returns "AVIF" or "HEIC" for a file of that format, and otherwise "".
func heifName(data []byte) (name string) {
	for brand := range slices.Chunk(box.Find(data, "ftyp"), 4) {
		switch string(brand) {
		case "avif", "avis":
			return "AVIF"
		case "heic", "heix", "hevc", "mif1", "msf1":
			name = "HEIC"
		}
	}
	return name
}

// readHEIF has ffmpeg decode the pixels, and does the rest itself, since versions of
// ffmpeg differ: some turn the picture and some do not, and some give only one tile of it.
func readHEIF(name string, data []byte) (*image.NRGBA, error) {
	meta, _, _ := box.Full(box.Find(data, "meta"))
	var size image.Point
	var turns []int // as EXIF numbers them
	for _, property := range primaryProperties(meta.Rest) {
		switch f := (&box.Fields{Rest: property.Body}); property.Type {
		case "ispe":
			size = image.Pt(int(f.Skip(4).Int(4)), int(f.Int(4)))
			if err := checkImageSize(size.X, size.Y); err != nil {
				return nil, err
			}
		case "irot": // quarter turns to the left
			turns = append(turns, [...]int{upright, 8, 3, 6}[f.Int(1)&3])
		case "imir": // top with bottom, or left with right
			turns = append(turns, [...]int{4, 2}[f.Int(1)&1])
		}
	}
	all := box.Find(meta.Rest, "iprp", "ipco")
	img, err := throughFFmpeg(data, bytes.Contains(all, []byte("auxiliary:alpha")) || bytes.Contains(all, []byte("hevc:2015:auxid:1")))
	if err == nil && size != (image.Point{}) && img.Rect.Size() != size {
		err = errors.New("this ffmpeg reads only a part of it")
	}
	if err != nil {
		return nil, fmt.Errorf("the picture is in the %s format, and %w; save it as JPEG or PNG", name, err)
	}
	for _, orientation := range turns {
		img = turn(img, orientation)
	}
	return img, nil
}

// primaryProperties returns those of the file's main picture, in the order in which they apply.
func primaryProperties(meta []byte) (properties []box.Box) {
	f, version, _ := box.Full(box.Find(meta, "pitm"))
	primary := f.Int(2 << min(version, 1))
	all := slices.Collect(box.All(box.Find(meta, "iprp", "ipco")))
	f, version, flags := box.Full(box.Find(meta, "iprp", "ipma"))
	indexBytes := 1 + flags&1
	for items := f.Int(4); items > 0 && !f.Short; items-- {
		item := f.Int(2 << min(version, 1))
		for range f.Int(1) {
			// The top bit says whether the property is essential.
			if index := int(f.Int(indexBytes)) & (1<<(8*indexBytes-1) - 1); item == primary && index > 0 && index <= len(all) {
				properties = append(properties, all[index-1])
			}
		}
	}
	return properties
}

// throughFFmpeg reads a picture as it is stored, without turning it.
func throughFFmpeg(data []byte, separateAlpha bool) (*image.NRGBA, error) {
	converted, err := ffmpeg.Picture(data, separateAlpha, maxImagePixels)
	if err != nil {
		return nil, err
	}
	return imageFormat{name: "converted", densest: maxImagePixels, config: png.DecodeConfig, decode: png.Decode}.pixels(prepared{data: converted})
}
