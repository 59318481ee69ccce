package picture

import (
	"crypto/sha256"
	"image"
	"image/draw"
	"io/fs"
	"slices"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

const (
	// kept is the side in px at which a face is kept: enough for a poster, and far less than a photograph.
	kept = 512
	// A photograph is reduced by a whole number, for as long as its shorter side keeps this many pixels to zoom into.
	leastSide = 4 * kept
	// How many decoded files are remembered, and how many faces cut from them.
	photosKept, facesKept = 2, 128

	maxFileBytes = 256 << 20
)

// photo is a decoded file.
type photo struct {
	sprite *gfx.Sprite
	opaque bool
}

type digest [sha256.Size]byte

type framed struct {
	digest
	Frame
}

// A batch and the studio load the same files again and again, and a large one takes seconds to decode.
// The lock also has them decoded one at a time, which bounds the memory.
var remembered struct {
	sync.Mutex
	photos recent[digest, photo]
	faces  recent[framed, *bitmap]
}

// recent holds the values that were last asked for, the latest at the end.
type recent[K comparable, V any] []keyed[K, V]

type keyed[K comparable, V any] struct {
	key   K
	value V
}

func (r *recent[K, V]) get(key K, most int, build func() (V, error)) (value V, err error) {
	if i := slices.IndexFunc(*r, func(e keyed[K, V]) bool { return e.key == key }); i >= 0 {
		value = (*r)[i].value
		*r = slices.Delete(*r, i, i+1)
	} else if value, err = build(); err != nil {
		return value, err
	}
	*r = append(slices.Delete(*r, 0, max(len(*r)+1-most, 0)), keyed[K, V]{key, value})
	return value, nil
}

// file is a picture file that has been read, but perhaps not decoded.
type file struct {
	digest
	files fs.FS
	name  string
}

func open(files fs.FS, name string) (file, error) {
	data, err := asset.Bytes(files, name, maxFileBytes)
	return file{sha256.Sum256(data), files, name}, err
}

// photo needs the lock.
func (f file) photo() (photo, error) {
	return remembered.photos.get(f.digest, photosKept, func() (photo, error) {
		img, err := asset.Photo(f.files, f.name)
		if err != nil {
			return photo{}, err
		}
		return photo{reduce(img), img.Opaque()}, nil
	})
}

func (f file) face(frame Frame) (*bitmap, error) {
	remembered.Lock()
	defer remembered.Unlock()
	return remembered.faces.get(framed{f.digest, frame}, facesKept, func() (*bitmap, error) {
		p, err := f.photo()
		if err != nil {
			return nil, err
		}
		full := p.square(frame)
		return &bitmap{full: func() *gfx.Sprite { return full }, fills: p.opaque}, nil
	})
}

// Whole returns all of a picture file, with no side longer than so many pixels.
func Whole(files fs.FS, name string, longest int) (*gfx.Sprite, error) {
	f, err := open(files, name)
	if err != nil {
		return nil, err
	}
	remembered.Lock()
	defer remembered.Unlock()
	p, err := f.photo()
	if err != nil {
		return nil, err
	}
	size := p.sprite.Size()
	size = size.Mul(longest).Div(max(size.X, size.Y, longest))
	return p.sprite.Shrink(max(size.X, 1), max(size.Y, 1)), nil
}

// reduce takes the mean of each square of pixels, a few rows at a time, so that there is no second copy at the full size.
func reduce(img *image.NRGBA) *gfx.Sprite {
	by := min(img.Rect.Dx(), img.Rect.Dy()) / leastSide
	if by < 2 {
		return gfx.NewSprite(img)
	}
	out, rows := image.NewRGBA(image.Rectangle{Max: img.Rect.Size().Div(by)}), image.NewRGBA(image.Rect(0, 0, img.Rect.Dx(), by))
	sums, area := make([]int, out.Stride), by*by
	for y := range out.Rect.Dy() {
		draw.Draw(rows, rows.Rect, img, image.Pt(0, y*by), draw.Src)
		clear(sums)
		for row := range slices.Chunk(rows.Pix, rows.Stride) {
			for x := 0; x < len(sums); x += 4 {
				s := (*[4]int)(sums[x:])
				for p := row[x*by:][:4*by]; len(p) >= 4; p = p[4:] {
					s[0], s[1], s[2], s[3] = s[0]+int(p[0]), s[1]+int(p[1]), s[2]+int(p[2]), s[3]+int(p[3])
				}
			}
		}
		for x, sum := range sums {
			out.Pix[y*out.Stride+x] = uint8((sum + area/2) / area)
		}
	}
	return gfx.NewSprite(out)
}

// square cuts a disc from a photograph, and pads a picture that has an outline of its own.
// It shrinks before it pads, so that a long thin strip needs no more memory than its own pixels.
func (p photo) square(frame Frame) *gfx.Sprite {
	size := p.sprite.Size()
	side := max(size.X, size.Y)
	if p.opaque {
		side = min(size.X, size.Y)
	}
	side = max(fmath.Round(float64(side)/max(frame.Zoom, 1)), 1)
	corner := func(length int, offset float64) int {
		at := fmath.Round(fmath.Mul(float64(length), 0.5+offset)) - side/2
		if p.opaque { // its disc stays full
			return min(max(at, 0), length-side)
		}
		return at
	}
	window := image.Rect(0, 0, side, side).Add(image.Pt(corner(size.X, frame.Offset.X), corner(size.Y, frame.Offset.Y)))
	shown := window.Intersect(image.Rectangle{Max: size})
	scaled := func(at image.Point) image.Point { return at.Mul(kept).Div(side) }
	part := scaled(shown.Size())
	pixels := p.sprite.Sub(shown).Shrink(max(part.X, 1), max(part.Y, 1)).Image()

	out := image.NewNRGBA(image.Rect(0, 0, kept, kept))
	draw.Draw(out, pixels.Rect.Add(scaled(shown.Min.Sub(window.Min))), pixels, image.Point{}, draw.Src)
	for i := 0; i < kept*kept && p.opaque; i++ {
		out.Pix[4*i+3] = uint8(255 * discCover(i%kept, i/kept, kept))
	}
	return gfx.NewSprite(out)
}

// deferred is a picture that is loaded only if it is looked at.
type deferred func() Picture

func (d deferred) Sprite(size int) *gfx.Sprite { return d().Sprite(size) }
func (d deferred) Fills() bool                 { return d().Fills() }
