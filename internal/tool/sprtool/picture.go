package sprtool

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/session"
)

const maxPNGPixels = 1 << 27

func divideUp(a, b int) int { return (a + b - 1) / b }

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
		_, size := f.Pages[page].Layout()
		all = image.Pt(max(all.X, size.X), all.Y+size.Y)
	}
	if err := checkArea(all); err != nil {
		return nil, err
	}
	indexes, top := image.NewGray(image.Rectangle{Max: all}), 0
	for _, page := range pages {
		picture := f.Picture(f.Pages[page])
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
	f.Cut(&page, indexes)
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
	for i := 1; i < len(order) && order[0].A == 0; i++ {
		c := order[i]
		c.A = 0xff
		f.SetColor(0, i, c)
	}
	indexes, faint, err := f.Index(img)
	if err != nil {
		return nil, fmt.Errorf("%s has %w", j.input, err)
	}
	if faint {
		fmt.Fprintln(j.notes, "note: a .spr file has no partly clear pixels, so each became clear or opaque")
	}
	return indexes, nil
}
