// Package heif finds the coded tiles of a HEIC or AVIF file's picture, and says how to put them together.
// ffmpeg only decodes them, since its versions differ in what they know of the container. It imports package box.
package heif

import (
	"bytes"
	"errors"
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/format/box"
)

// The ways in which Parse fails.
var (
	ErrCutShort = errors.New("it is cut short")
	ErrRare     = errors.New("it is damaged or of a rare kind")
)

// Picture is the main picture of a file.
type Picture struct {
	Color         Plane
	Alpha         *Plane // or nil
	Premultiplied bool
	Edits         []Edit // in the order in which they apply
}

// A Plane is a grid of tiles, row by row, as the frames of a bare video stream.
type Plane struct {
	AV1    bool // or else HEVC
	Stream []byte
	Grid   image.Point // in tiles
	Size   image.Point // of the part that counts, from the top left

	// Matrix numbers the colours' coding as ITU-T H.273 does. If it is zero, that and the range are as the stream says.
	Matrix    int
	FullRange bool
	// Profile is an ICC profile, or nil. Primaries and Transfer are numbered likewise, and count if there is none.
	Profile             []byte
	Primaries, Transfer uint8
}

// An Edit is a crop, or else a turn or a mirroring.
type Edit struct {
	Crop        image.Rectangle
	Orientation int // as EXIF numbers them
}

// Name returns "AVIF" or "HEIC" for a file of that format, and otherwise "".
func Name(data []byte) (name string) {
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

// Parse reads a file that has a Name.
func Parse(data []byte) (*Picture, error) {
	for b := range box.All(data) {
		if b.Cut && (b.Type == "meta" || b.Type == "mdat") {
			return nil, ErrCutShort
		}
	}
	f := newFile(data)
	main := f.item(f.primary)
	properties := main.properties
	// Such an item stands for another: with edits, or with a map of extra brightness.
	if sources := main.refs["dimg"]; (main.kind == "iden" || main.kind == "tmap") && len(sources) > 0 {
		main = f.item(sources[0])
		properties = slices.Concat(main.properties, properties)
	}
	color, err := f.plane(main)
	if err != nil {
		return nil, err
	}
	p := &Picture{Color: color, Premultiplied: len(main.refs["prem"]) > 0, Edits: edits(properties, color.Size)}
	if alpha := f.alphaOf(main); alpha != nil {
		plane, err := f.plane(alpha)
		if err != nil {
			return nil, err
		}
		p.Alpha = &plane
	}
	return p, nil
}

func (f *file) alphaOf(picture *item) *item {
	for _, id := range picture.auxiliaries {
		kind := f.item(id).property("auxC")
		if bytes.Contains(kind, []byte("auxiliary:alpha")) || bytes.Contains(kind, []byte("hevc:2015:auxid:1")) {
			return f.item(id)
		}
	}
	return nil
}

func (f *file) plane(it *item) (p Plane, err error) {
	size := (&box.Fields{Rest: it.property("ispe")}).Skip(4)
	p.Size, p.Grid = image.Pt(int(size.Int(4)), int(size.Int(4))), image.Pt(1, 1)
	tiles := []int64{it.id}
	if it.kind == "grid" {
		body, err := f.body(it)
		if err != nil {
			return p, err
		}
		grid := (&box.Fields{Rest: body}).Skip(2)
		p.Grid.Y, p.Grid.X = int(grid.Int(1))+1, int(grid.Int(1))+1
		if tiles = it.refs["dimg"]; len(tiles) != p.Grid.X*p.Grid.Y {
			return p, ErrRare
		}
	}
	first := f.item(tiles[0])
	p.AV1 = first.kind == "av01"
	for _, property := range slices.Concat(first.properties, it.properties) {
		if r := (&box.Fields{Rest: property.Body}); property.Type == "colr" && bytes.HasPrefix(property.Body, []byte("nclx")) {
			p.Primaries, p.Transfer = uint8(r.Skip(4).Int(2)), uint8(r.Int(2))
			p.Matrix, p.FullRange = int(r.Int(2)), r.Int(1)&0x80 != 0
		} else if property.Type == "colr" {
			p.Profile = r.Skip(4).Rest
		}
	}
	for _, id := range tiles {
		tile := f.item(id)
		body, err := f.body(tile)
		switch {
		case err != nil:
			return p, err
		case len(p.Stream) > 2*len(f.data): // tiles that share their bytes could fill the memory
			return p, ErrRare
		case p.AV1 && tile.kind == "av01":
			const delimiter = "\x12\x00" // starts a frame
			p.Stream = append(append(p.Stream, delimiter...), bytes.TrimPrefix(body, []byte(delimiter))...)
		case !p.AV1 && tile.kind == "hvc1":
			p.Stream = appendHEVC(p.Stream, tile.property("hvcC"), body)
		default:
			return p, ErrRare
		}
	}
	return p, nil
}

// appendHEVC adds a tile's settings and its data, with a start code in place of each unit's length.
func appendHEVC(stream, settings, body []byte) []byte {
	const lengthBytesAt = 21
	unit := func(r *box.Fields, lengthBytes int) {
		size := min(r.Int(lengthBytes), int64(len(r.Rest)))
		stream = append(append(stream, 0, 0, 0, 1), r.Rest[:size]...)
		r.Skip(int(size))
	}
	r := (&box.Fields{Rest: settings}).Skip(lengthBytesAt)
	lengthBytes := int(r.Int(1)&3) + 1
	for range r.Int(1) {
		for n := r.Skip(1).Int(2); n > 0 && !r.Short; n-- {
			unit(r, 2)
		}
	}
	for r := (&box.Fields{Rest: body}); len(r.Rest) > 0; {
		unit(r, lengthBytes)
	}
	return stream
}

func edits(properties []box.Box, size image.Point) (list []Edit) {
	for _, property := range properties {
		switch r := (&box.Fields{Rest: property.Body}); property.Type {
		case "clap": // four fractions: a size, and how far its middle is from the picture's
			fraction := func() float64 { return float64(int32(r.Int(4))) / float64(max(r.Int(4), 1)) }
			width, height, right, down := fraction(), fraction(), fraction(), fraction()
			corner := image.Pt(int((float64(size.X)-width+right+right)/2), int((float64(size.Y)-height+down+down)/2))
			crop := image.Rectangle{corner, corner.Add(image.Pt(int(width+0.5), int(height+0.5)))}.Intersect(image.Rectangle{Max: size})
			if !crop.Empty() {
				list, size = append(list, Edit{Crop: crop}), crop.Size()
			}
		case "irot": // quarter turns to the left
			turns := r.Int(1) & 3
			if list = append(list, Edit{Orientation: [...]int{1, 8, 3, 6}[turns]}); turns%2 == 1 {
				size.X, size.Y = size.Y, size.X
			}
		case "imir": // top with bottom, or left with right
			list = append(list, Edit{Orientation: [...]int{4, 2}[r.Int(1)&1]})
		}
	}
	return list
}
