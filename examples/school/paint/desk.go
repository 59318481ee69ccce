package main

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/retake-engine/retake/examples/internal/painting"
)

const cell = 16

// plan is the level: # desk, ~ ink, B books, / and \ set squares, - rulers,
// and the gobs: h the hero, e and g a pink and a green eraser, * a star, ! the bell.
func plan() []string {
	return []string{
		`                                                        `,
		`                                                        `,
		`                                                        `,
		`                                                        `,
		`                        * *                             `,
		`            *                                           `,
		`                       -----        *                !  `,
		`             e                                *     /BBB`,
		`     *   /BBBBB\    --          BB          ---    /BBBB`,
		` h  BB  /BBBBBBB\         g    BBB       e        /BBBBB`,
		`###################~~~############~~~########~~~########`,
		`########################################################`,
	}
}

func planAt(column, row int) byte {
	if rows := plan(); row >= 0 && row < len(rows) && column >= 0 && column < len(rows[row]) {
		return rows[row][column]
	}
	return ' '
}

// tileSet collects the different tiles of the layers.
type tileSet struct {
	keys     []string
	pictures []*image.NRGBA
	xml      strings.Builder
}

// cut returns a layer's cells as CSV.
func (s *tileSet) cut(img *image.NRGBA, typeAt func(column, row int) string) string {
	var rows []string
	for row := range img.Rect.Dy() / cell {
		var numbers []string
		for column := range img.Rect.Dx() / cell {
			tile := image.NewNRGBA(image.Rect(0, 0, cell, cell))
			for y := range cell {
				copy(tile.Pix[y*tile.Stride:][:tile.Stride], img.Pix[img.PixOffset(column*cell, row*cell+y):])
			}
			numbers = append(numbers, fmt.Sprint(s.number(tile, typeAt(column, row))))
		}
		rows = append(rows, strings.Join(numbers, ","))
	}
	return strings.Join(rows, ",\n")
}

func (s *tileSet) number(tile *image.NRGBA, kind string) int {
	if slices.Max(tile.Pix) == 0 {
		return 0
	}
	key := kind + string(tile.Pix)
	if !slices.Contains(s.keys, key) {
		if kind != "" {
			fmt.Fprintf(&s.xml, "  <tile id=\"%d\"><properties><property name=\"type\" value=\"%s\"/></properties></tile>\n", len(s.keys), kind)
		}
		s.keys, s.pictures = append(s.keys, key), append(s.pictures, tile)
	}
	return 1 + slices.Index(s.keys, key)
}

// desk writes the map as Tiled does.
func (out files) desk() {
	const sheetColumns = 16
	w, h := len(plan()[0]), len(plan())
	types := map[byte]string{'#': "solid", 'B': "solid", '~': "water", '-': "floor", '/': "slope/", '\\': `slope\`}
	var set tileSet
	front := set.cut(painting.Picture(w*cell, h*cell, furniture), func(column, row int) string { return types[planAt(column, row)] })
	back := set.cut(painting.Picture(w*cell, h*cell, classroom), func(int, int) string { return "" })
	out["desk.png"] = painting.Sheet(set.pictures, sheetColumns)
	out["desk.tmx"] = fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16" infinite="0" backgroundcolor="#f4e4c0">
 <tileset firstgid="1" name="desk" tilewidth="16" tileheight="16" tilecount="%[3]d" columns="%[4]d">
  <image source="desk.png" width="%[5]d" height="%[6]d"/>
%[7]s </tileset>
 <layer id="1" name="classroom" width="%[1]d" height="%[2]d" offsetx="-64" parallaxx="0.5">
  <data encoding="csv">
%[8]s
</data>
 </layer>
 <layer id="2" name="desk" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[9]s
</data>
 </layer>
 <objectgroup id="3" name="gobs">
%[10]s </objectgroup>
</map>
`, w, h, len(set.keys), sheetColumns, sheetColumns*cell, (len(set.keys)+sheetColumns-1)/sheetColumns*cell, set.xml.String(), back, front, objects())
}

func objects() string {
	property := func(name, value string) string { return fmt.Sprintf(`<property name=%q value=%q/>`, name, value) }
	walk := property("cast", "evil") + property("init", "100 ~ :0")
	kinds := map[byte]struct {
		name        string
		state, w, h int
		more        string
	}{
		'h': {"apple", 0, 8, 16, property("cast", "hero")},
		'e': {"eraser", 1, 12, 19, walk},
		'g': {"eraser", 1, 12, 19, walk + property("palette", "1")},
		'*': {"star", 3, 16, 16, ""},
		'!': {"bell", 4, 16, 28, ""},
	}
	var b strings.Builder
	id := 0
	for column := range len(plan()[0]) {
		for row := range plan() {
			if k, ok := kinds[planAt(column, row)]; ok {
				id++
				fmt.Fprintf(&b, "  <object id=\"%d\" name=%q x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n   <properties>%s</properties>\n  </object>\n",
					id, k.name, column*cell, (row+1)*cell-k.h, k.w, k.h, property("state", fmt.Sprint(k.state))+k.more)
			}
		}
	}
	return b.String()
}
