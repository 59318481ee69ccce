package sprtool

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/retake-engine/retake/internal/format/spr"
)

func (j *job) remap() error {
	f, err := read(j.input)
	if err != nil {
		return err
	}
	if _, err := j.colors(f); err != nil {
		return err
	}
	var pixels [spr.PaletteColors]int
	f.EachPixel(func(index *uint8) { pixels[*index]++ })
	if j.from == "" && j.to == "" && j.output == "" && !j.inPlace {
		return j.listColors(f, pixels)
	} else if j.from == "" || j.to == "" {
		return errors.New("give both colours, as in --from ff0000 --to 2040ff; with no flags, remap lists them")
	}
	target, err := j.target(j.input, j.output, "-o")
	if err != nil {
		return err
	}
	from, _, err := j.findColor(f, "--from", j.from)
	if from = slices.DeleteFunc(from, func(i int) bool { return pixels[i] == 0 }); err == nil && len(from) == 0 {
		err = fmt.Errorf("--from %s: no pixel of %s has that colour; with no flags, remap lists those in use", j.from, j.input)
	}
	if err != nil {
		return err
	}
	if err := j.replace(f, from); err != nil {
		return err
	}
	if err := write(target, f); err != nil {
		return err
	}
	changed := 0
	for _, index := range from {
		changed += pixels[index]
	}
	fmt.Fprintf(j.out, "%s: %d pixels changed\n", target, changed)
	return nil
}

// replace points pixels at the index that --to names or, if it names a colour, gives their indexes that colour.
func (j *job) replace(f *spr.File, from []int) error {
	to, rgb, err := j.findColor(f, "--to", j.to)
	switch {
	case err != nil:
		return err
	case rgb.A == 0:
		f.EachPixel(func(index *uint8) {
			if slices.Contains(from, int(*index)) {
				*index = uint8(to[0])
			}
		})
		return nil
	case from[0] == 0:
		return errors.New("--from 0: that index is clear in every palette; give --to as an index")
	}
	for _, index := range from {
		f.SetColor(j.palette, index, rgb)
	}
	return nil
}

// findColor reads an index, or a colour and the indexes that have it: exactly or, failing that, in five bits a channel.
func (j *job) findColor(f *spr.File, flag, text string) (indexes []int, rgb color.NRGBA, err error) {
	digits := strings.TrimPrefix(text, "#")
	if index, err := strconv.ParseUint(text, 10, 8); err == nil && len(text) <= len("255") {
		return []int{int(index)}, rgb, nil
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != len("RRGGBB") {
		return nil, rgb, fmt.Errorf("%s %.20q: give a colour as RRGGBB, or an index from 0 to 255", flag, text)
	}
	rgb = color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 0xff}
	var near []int
	for i := 1; i < spr.PaletteColors; i++ {
		if c := f.Color(j.palette, i); c == rgb {
			indexes = append(indexes, i)
		} else if spr.Narrow(c) == spr.Narrow(rgb) {
			near = append(near, i)
		}
	}
	if len(indexes) == 0 {
		indexes = near
	}
	return indexes, rgb, nil
}

func (j *job) listColors(f *spr.File, pixels [spr.PaletteColors]int) error {
	table := tabwriter.NewWriter(j.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "index\tcolour\tpixels")
	for index, count := range pixels {
		if c := f.Color(j.palette, index); count > 0 && index > 0 {
			fmt.Fprintf(table, "%d\t%02x%02x%02x\t%d\n", index, c.R, c.G, c.B, count)
		} else if count > 0 {
			fmt.Fprintf(table, "0\tclear\t%d\n", count)
		}
	}
	return table.Flush()
}
