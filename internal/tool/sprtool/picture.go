package sprtool

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"path/filepath"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/session"
)

const (
	// sheetWidth is how wide a page is laid out, in pixels, unless it was packed from a picture.
	sheetWidth   = 128
	maxPNGPixels = 1 << 27
)

func divideUp(a, b int) int { return (a + b - 1) / b }

// layout returns how many blocks of a page stand in a row, and the size of its picture.
func layout(p spr.Page) (columns int, size image.Point) {
	block := p.Size()
	if p.Sheet.X > 0 && p.Sheet.Y > 0 && p.Sheet.X*p.Sheet.Y <= spr.MaxTiles*len(spr.Tile{}) {
		if columns = divideUp(p.Sheet.X, block.X); len(p.Blocks) <= columns*divideUp(p.Sheet.Y, block.Y) {
			return columns, p.Sheet
		}
	}
	columns = max(min(sheetWidth/block.X, len(p.Blocks)), 1)
	return columns, image.Pt(columns*block.X, max(divideUp(len(p.Blocks), columns), 1)*block.Y)
}

func blockBounds(p spr.Page, columns, block int) image.Rectangle {
	size := p.Size()
	return image.Rectangle{Max: size}.Add(image.Pt(block%columns*size.X, block/columns*size.Y))
}

// pagePicture lays a page's blocks out. Its pixels are indexes, not greys.
func pagePicture(f *spr.File, p spr.Page) *image.Gray {
	columns, size := layout(p)
	picture := image.NewGray(image.Rectangle{Max: size})
	for block := range p.Blocks {
		r := blockBounds(p, columns, block)
		draw.Draw(picture, r, &image.Gray{Pix: f.Block(p, block), Stride: r.Dx(), Rect: r}, r.Min, draw.Src)
	}
	return picture
}

// cutPage fills a page with a picture's blocks, row by row. It undoes pagePicture.
func cutPage(f *spr.File, p *spr.Page, picture *image.Gray) {
	size := picture.Rect.Size()
	if max(size.X, size.Y) <= math.MaxUint16 {
		p.Sheet = size
	}
	columns := divideUp(size.X, p.Size().X)
	for block := range columns * divideUp(size.Y, p.Size().Y) {
		part := image.NewGray(blockBounds(*p, columns, block))
		draw.Draw(part, part.Rect, picture, part.Rect.Min, draw.Src)
		f.AddBlock(p, part.Pix)
	}
}

func (j *job) colors(f *spr.File) (color.Palette, error) {
	if j.palette > 0 && len(f.Palettes[j.palette]) == 0 {
		return nil, fmt.Errorf("--palette %d: %s has no such palette; spr info lists them", j.palette, j.input)
	}
	colors := color.Palette{color.NRGBA{}}
	for i := 1; i < spr.PaletteColors; i++ {
		colors = append(colors, f.Color(j.palette, i))
	}
	return colors, nil
}

func (j *job) png() error {
	target, err := j.convertedTarget("sheet.png")
	if err != nil {
		return err
	}
	f, err := read(j.input)
	if err != nil {
		return err
	}
	f.Pages = f.AllPages(spr.Blocks)
	pages, err := j.chosen(f.Pages)
	if err != nil {
		return err
	}
	colors, err := j.colors(f)
	if err != nil {
		return err
	}
	lay := stack
	if j.numbers {
		lay = label
	}
	img, err := lay(f, pages, colors)
	if err != nil {
		return fmt.Errorf("%s: %w", j.input, err)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	if err := atomicfile.Write(target, data.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(j.out, "%s: %dx%d\n", target, img.Bounds().Dx(), img.Bounds().Dy())
	return nil
}

func checkArea(size image.Point) error {
	if size.X*size.Y > maxPNGPixels {
		return fmt.Errorf("the picture would be %dx%d, over the limit of %d pixels; pick one --page", size.X, size.Y, maxPNGPixels)
	}
	return nil
}

// stack puts pages one below another, in an indexed picture that pack reads back with the same indexes.
func stack(f *spr.File, pages []int, colors color.Palette) (image.Image, error) {
	var all image.Point
	for _, page := range pages {
		_, size := layout(f.Pages[page])
		all = image.Pt(max(all.X, size.X), all.Y+size.Y)
	}
	if err := checkArea(all); err != nil {
		return nil, err
	}
	indexes, top := image.NewGray(image.Rectangle{Max: all}), 0
	for _, page := range pages {
		picture := pagePicture(f, f.Pages[page])
		draw.Draw(indexes, picture.Rect.Add(image.Pt(0, top)), picture, image.Point{}, draw.Src)
		top += picture.Rect.Dy()
	}
	return &image.Paletted{Pix: indexes.Pix, Stride: indexes.Stride, Rect: indexes.Rect, Palette: colors}, nil
}

func (j *job) pack() error {
	target, err := j.convertedTarget("sprites.spr")
	if err != nil {
		return err
	}
	size, err := parseSize(cmp.Or(j.size, "16"))
	if err != nil {
		return fmt.Errorf("--size: %w", err)
	}
	page := spr.Page{Width: size.X, Height: size.Y}
	if page.Set, err = parseSet(cmp.Or(j.set, "sprites")); err != nil {
		return fmt.Errorf("--set: %w", err)
	}
	files, name := session.NewFiles(), filepath.ToSlash(j.input)
	img, err := asset.Image(files, name)
	if err != nil {
		return err
	}
	if tiles := divideUp(img.Rect.Dx(), page.Size().X) * divideUp(img.Rect.Dy(), page.Size().Y) * page.BlockTiles(); tiles > spr.MaxTiles {
		return fmt.Errorf("%s would make %d tiles, over the limit of %d; split the picture", name, tiles, spr.MaxTiles)
	}
	f := &spr.File{}
	indexes, err := j.index(f, img, art.IndexedColors(files, name))
	if err != nil {
		return err
	}
	cutPage(f, &page, indexes)
	f.Pages = append(f.Pages, page)
	if err := write(target, f); err != nil {
		return err
	}
	fmt.Fprintf(j.out, "%s: %d tiles, in blocks of %s\n", target, tileCount(f), sizeText(page))
	return j.warnOfReach(target, f)
}

// index gives the file a picture's colours, and returns the picture as indexes.
// The colours of an indexed PNG keep their places, where they can.
func (j *job) index(f *spr.File, img *image.NRGBA, order []color.NRGBA) (*image.Gray, error) {
	const half = 0x80
	places := map[color.NRGBA]uint8{}
	f.Exact = []color.NRGBA{{A: 0xff}}
	if len(order) > 0 && order[0].A == 0 {
		for _, c := range order[1:] {
			c.A = 0xff
			places[c], f.Exact = cmp.Or(places[c], uint8(len(f.Exact))), append(f.Exact, c)
		}
	}
	indexes, faint := image.NewGray(img.Rect), false
	for i := range indexes.Pix {
		c := img.NRGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx())
		if faint = faint || c.A != 0 && c.A != 0xff; c.A < half {
			continue
		}
		if c.A = 0xff; places[c] == 0 {
			if len(f.Exact) == spr.PaletteColors {
				return nil, fmt.Errorf("%s has more than the %d colours that a palette holds; reduce them, as Aseprite's Indexed mode does", j.input, spr.PaletteColors-1)
			}
			places[c], f.Exact = uint8(len(f.Exact)), append(f.Exact, c)
		}
		indexes.Pix[i] = places[c]
	}
	for _, c := range f.Exact {
		f.Palettes[0] = append(f.Palettes[0], spr.Narrow(c))
	}
	if faint {
		fmt.Fprintln(j.notes, "note: a .spr file has no partly clear pixels, so each became clear or opaque")
	}
	return indexes, nil
}
