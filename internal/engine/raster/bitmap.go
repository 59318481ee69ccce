package raster

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"unsafe"

	"github.com/retake-engine/retake/fmath"
)

// vector is how many pixels a kernel handles at once. It may read, and write
// back unchanged, up to that many beyond the end of a row.
const vector = 8

// Bitmap is a picture to draw from. A transparent border surrounds its pixels,
// so that sampling clamps its coordinates and never tests them.
type Bitmap struct {
	size   image.Point
	pix    []Pixel
	opaque bool
	fine   *Bitmap // the same picture in more detail, or nil
	reused bool    // for other pixels in the next frame; no other bitmap changes once drawn
}

// NewBitmap returns a transparent bitmap, to be filled through Row.
func NewBitmap(size image.Point) *Bitmap {
	b := new(Bitmap)
	b.resize(size)
	return b
}

// resize leaves the border transparent and the pixels undefined.
func (b *Bitmap) resize(size image.Point) {
	if b.pix != nil && size == b.size {
		return
	}
	b.size = size
	// Bilinear sampling on the bottom border reads one row further, with no weight.
	n := b.stride()*(size.Y+3) + vector
	b.pix = slices.Grow(b.pix[:0], n)[:n]
	clear(b.pix)
}

// FromImage copies a picture.
func FromImage(img image.Image) *Bitmap {
	r := img.Bounds()
	if r.Empty() {
		return NewBitmap(image.Point{})
	}
	b := NewBitmap(r.Size())
	view := &image.RGBA{Pix: bytesOf(b.pix[b.index(0, 0):]), Stride: 4 * b.stride(), Rect: r}
	draw.Draw(view, r, img, r.Min, draw.Src)
	b.opaque = view.Opaque()
	return b
}

// Image returns a copy of the pixels.
func (b *Bitmap) Image() *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: b.size})
	for y := range b.size.Y {
		copy(img.Pix[y*img.Stride:], bytesOf(b.Row(y)))
	}
	return img
}

// bytesOf views memory as bytes. On a little-endian CPU a pixel's are R, G, B, A.
func bytesOf[T Pixel | span | tile | fmath.Vec](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), int(unsafe.Sizeof(s[0]))*len(s))
}

// Size returns the width and height.
func (b *Bitmap) Size() image.Point { return b.size }

func (b *Bitmap) stride() int { return b.size.X + 2 }

func (b *Bitmap) index(x, y int) int { return (y+1)*b.stride() + x + 1 }

// Row returns one row's pixels.
func (b *Bitmap) Row(y int) []Pixel { return b.pix[b.index(0, y):][:b.size.X] }

// Crop copies the part of b that lies within r.
func (b *Bitmap) Crop(r image.Rectangle) *Bitmap {
	r = r.Intersect(image.Rectangle{Max: b.size})
	out := NewBitmap(r.Size())
	all := opaque
	for y := range r.Dy() {
		copy(out.Row(y), b.Row(r.Min.Y + y)[r.Min.X:])
		for _, p := range out.Row(y) {
			all &= p
		}
	}
	out.opaque, out.fine = all == opaque, b.cropFine(r)
	return out
}

// Resample returns b at another size: each new pixel is the exact mean of the area that it covers.
func (b *Bitmap) Resample(size image.Point) *Bitmap {
	out := NewBitmap(size)
	area := uint64(b.size.X) * uint64(b.size.Y)
	if area == 0 {
		return out
	}
	out.opaque = b.opaque
	// Sums down each column: red and blue in one word, green and alpha in the other.
	columns := make([][2]uint64, b.size.X)
	for y := range size.Y {
		clear(columns)
		overlaps(y, size.Y, b.size.Y, func(from int, weight uint64) { addRow(columns, b.Row(from), weight) })
		row := out.Row(y)
		for x := range row {
			var red, green, blue, alpha uint64
			overlaps(x, size.X, b.size.X, func(from int, weight uint64) {
				sum := &columns[from]
				red, blue = red+sum[0]&math.MaxUint32*weight, blue+sum[0]>>32*weight
				green, alpha = green+sum[1]&math.MaxUint32*weight, alpha+sum[1]>>32*weight
			})
			mean := func(sum uint64) uint8 { return uint8((sum + area/2) / area) }
			row[x] = Pack(mean(red), mean(green), mean(blue), mean(alpha))
		}
	}
	return out
}

func addRow(columns [][2]uint64, row []Pixel, weight uint64) {
	const lanes = 0xff<<32 | 0xff
	columns = columns[:len(row)]
	for x, p := range row {
		wide := uint64(p&0xffff) | uint64(p>>16)<<32
		columns[x][0] += wide & lanes * weight
		columns[x][1] += wide >> 8 & lanes * weight
	}
}

// overlaps visits the old cells that cell i of n covers. The weights add up to old.
func overlaps(i, n, old int, visit func(from int, weight uint64)) {
	lo, hi := i*old, (i+1)*old
	for from := lo / n; from*n < hi; from++ {
		visit(from, uint64(min(hi, (from+1)*n)-max(lo, from*n)))
	}
}
