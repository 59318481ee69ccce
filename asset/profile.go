package asset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const maxProfileBytes = 8 << 20

// colorSpace is what a picture's numbers mean. The zero value is sRGB.
type colorSpace struct {
	profile []byte
	// These are numbered as ITU-T H.273 does, and count if there is no profile.
	primaries, transfer uint8
}

// inflateProfile reads the body of a PNG file's iCCP chunk.
func inflateProfile(body []byte) []byte {
	_, packed, _ := bytes.Cut(body, []byte{0, 0}) // after its name, and how it is packed
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	profile, _ := io.ReadAll(io.LimitReader(r, maxProfileBytes)) // a part of one is refused later
	return profile
}

// toSRGB returns nil if there is nothing to convert, or no way to.
func (s colorSpace) toSRGB(inks bool) (pipeline *icc.Pipeline, channels int) {
	const bt709, unknown, bt601, srgb, bt2020 = 1, 2, 6, 13, 14
	if s.profile == nil {
		// A picture with more than the usual range of brightness would need a choice of how to show that.
		if s.primaries <= unknown || inks || !slices.Contains([]uint8{bt709, unknown, bt601, srgb, bt2020}, s.transfer) {
			return nil, 0
		}
		return meta.CodingIndependentCodePoints{ColorPrimaries: s.primaries, TransferCharacteristics: srgb, VideoFullRange: 1}.PipelineToSRGB(), 3
	}
	if !fitsItsFile(s.profile) {
		return nil, 0
	}
	p, err := icc.DecodeProfile(bytes.NewReader(s.profile))
	if err != nil || p.IsSRGB() {
		return nil, 0
	}
	if channels = 3; inks {
		channels = 4
	} else if p.Header.DataColorSpace == icc.ColorSpaceGray {
		channels = 1
	}
	pipeline, _ = p.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, true, channels, true, false, true) // nil with an error
	return pipeline, channels
}

// fitsItsFile reports whether all of a profile's tags lie within it. The library would allocate whatever length one claims.
func fitsItsFile(profile []byte) bool {
	const tagsAt, tagBytes = 132, 12
	number := func(at int64) int64 { return int64(binary.BigEndian.Uint32(profile[at:])) }
	size := int64(len(profile))
	if size < tagsAt || tagsAt+tagBytes*number(tagsAt-4) > size {
		return false
	}
	for i := range number(tagsAt - 4) {
		if at := tagsAt + tagBytes*i; number(at+4)+number(at+8) > size {
			return false
		}
	}
	return true
}

// convert changes a picture to sRGB, in place. Stored is what it was made from, which may have inks.
func (s colorSpace) convert(img *image.NRGBA, stored image.Image) (same *image.NRGBA) {
	defer func() { _, same = recover(), img }() // the library trusts some of a profile's numbers
	from := img.Pix
	inks, hasInks := stored.(*image.CMYK)
	if hasInks {
		from = inks.Pix
	}
	pipeline, channels := s.toSRGB(hasInks)
	if pipeline == nil || len(from) != len(img.Pix) {
		return img
	}
	// A photo has far fewer colours than pixels, so each is worked out about once.
	const bits, scatter = 18, 2654435761
	type known struct {
		from  uint32
		to    [3]uint8
		isSet bool
	}
	cache, in, out, mask := make([]known, 1<<bits), make([]float64, 4), make([]float64, 4), uint32(uint64(1)<<(8*channels)-1)
	for i := 0; i < len(from); i += 4 {
		color := binary.LittleEndian.Uint32(from[i:]) & mask
		k := &cache[color*scatter>>(32-bits)]
		if !k.isSet || k.from != color {
			for c := range channels {
				in[c] = float64(from[i+c]) / 255
			}
			pipeline.TransformGeneral(out, in)
			for c := range k.to {
				k.to[c] = uint8(float64(min(max(out[c], 0), 1)*255) + 0.5)
			}
			k.from, k.isSet = color, true
		}
		copy(img.Pix[i:], k.to[:])
	}
	return img
}
