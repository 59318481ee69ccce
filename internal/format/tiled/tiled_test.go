package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

const (
	tmx = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" infinite="0">
 <tileset firstgid="1" source="sets\s.tsx"/>
 <group offsetx="4" opacity="0.5"><layer name="ground" visible="0">%s</layer></group>
 <objectgroup><object id="7" gid="2" x="3" y="20" height="8"><properties><property name="State" value="3"/></properties></object></objectgroup>
</map>`
	tmj = `{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "infinite": false,
 "tilesets": [{"firstgid": 1, "source": "sets/s.tsj"}],
 "layers": [{"type": "group", "offsetx": 4, "opacity": 0.5, "layers": [{"type": "tilelayer", "name": "ground", "visible": false, %s}]},
  {"type": "objectgroup", "objects": [{"id": 7, "gid": 2, "x": 3, "y": 20, "height": 8, "properties": [{"name": "State", "value": 3}]}]}]}`
	csv = `<data encoding="csv">1,` + "\n" + `2147483650</data>`
)

func parse(text string) (*Map, error) {
	return Read(fstest.MapFS{
		"m": {Data: []byte(text)},
		"kinds/bat.tx": {Data: []byte(`<template><tileset firstgid="1" source="../sets/s.tsx"/><object name="b" gid="2" width="8" height="6">
			<properties><property name="state" value="1"/><property name="cast" value="evil"/></properties></object></template>`)},
		"kinds/bat.tj": {Data: []byte(`{"type": "template", "tileset": {"firstgid": 1, "source": "../sets/s.tsx"}, "object": {"name": "b", "gid": 2,
			"width": 8, "height": 6, "properties": [{"name": "state", "value": 1}, {"name": "cast", "value": "evil"}]}}`)},
		"sets/s.tsx": {Data: []byte(`<tileset name="s" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="s.png"/>
			<tile id="1" class="bat"><properties><property name="type" value="solid"/></properties></tile></tileset>`)},
		"sets/s.tsj": {Data: []byte(`{"name": "s", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "image": "s.png",
			"tiles": [{"id": 1, "type": "bat", "properties": [{"name": "type", "value": "solid"}]}]}`)},
	}, "m")
}

func packed(t testing.TB, compression string, cells ...Cell) string {
	var b bytes.Buffer
	z, _ := zstd.NewWriter(&b)
	w := map[string]io.WriteCloser{"gzip": gzip.NewWriter(&b), "zlib": zlib.NewWriter(&b), "zstd": z}[compression]
	if w == nil {
		_ = binary.Write(&b, binary.LittleEndian, cells)
	} else if err := errors.Join(binary.Write(w, binary.LittleEndian, cells), w.Close()); err != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

func everyForm(t testing.TB) []string {
	forms := []string{
		fmt.Sprintf(tmx, csv), fmt.Sprintf(tmj, `"data": [1, 2147483650]`),
		fmt.Sprintf(tmx, `<data><tile gid="1"/><tile gid="2147483650"/></data>`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(t, compression, 1, 2|FlipX)
		forms = append(forms,
			fmt.Sprintf(tmx, fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n %s\n</data>", compression, data)),
			fmt.Sprintf(tmj, fmt.Sprintf(`"encoding": "base64", "compression": %q, "data": %q`, compression, data)))
	}
	return forms
}

func TestEveryFormIsTheSameMap(t *testing.T) {
	want := &Map{
		Size: image.Pt(2, 1), Cell: image.Pt(8, 8),
		TileSets: []*TileSet{{
			Name: "s", First: 1, Image: "sets/s.png", Tile: image.Pt(8, 8), Margin: 1, Spacing: 2,
			Tiles: map[int]Tile{1: {Class: "bat", Properties: Properties{"type": "solid"}}},
		}},
		Layers:  []Layer{{Name: "ground", Cells: []Cell{1, 2 | FlipX}, Hidden: true, Opacity: 0.5, OffsetX: 4, ParallaxX: 1, ParallaxY: 1}},
		Objects: []Object{{ID: 7, Class: "bat", Corner: image.Pt(3, 12), Properties: Properties{"state": "3", "type": "solid"}}},
	}
	for _, text := range everyForm(t) {
		want.TileSets[0].file = map[byte]string{'<': "sets/s.tsx", '{': "sets/s.tsj"}[text[0]]
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %+v, %v", text, got, err)
		}
	}
	if got := want.TileSets[0].Source(3, 20); got != image.Rect(11, 11, 19, 19) {
		t.Errorf("tile 3 is at %v", got)
	}
}

const templated = `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="50" source="sets/s.tsx"/><objectgroup>
 <object id="4" template="kinds/%s" x="3" y="20"><properties><property name="state" value="2"/></properties></object></objectgroup></map>`

func TestTemplates(t *testing.T) {
	want := []Object{{ID: 4, Name: "b", Class: "bat", Corner: image.Pt(3, 14), Properties: Properties{"state": "2", "cast": "evil", "type": "solid"}}}
	for _, name := range []string{"bat.tx", "bat.tj"} {
		if m, err := parse(fmt.Sprintf(templated, name)); err != nil || !reflect.DeepEqual(m.Objects, want) {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestObjectAlignment(t *testing.T) {
	for alignment, want := range map[string]image.Point{
		"unspecified": {20, 14}, "topleft": {20, 20}, "bottom": {16, 14}, "center": {16, 17}, "right": {12, 17},
	} {
		m, err := parse(`<map width="1" height="1" tilewidth="8" tileheight="8">
			<tileset firstgid="1" tilewidth="8" tileheight="8" objectalignment="` + alignment + `"/>
			<objectgroup><object gid="1" x="20" y="20" width="8" height="6"/></objectgroup></map>`)
		if err != nil || m.Objects[0].Corner != want {
			t.Errorf("%s: got %+v, %v", alignment, m, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := fmt.Sprintf(tmx, csv)
	bomb := fmt.Sprintf(`<data encoding="base64" compression="gzip">%s</data>`, packed(t, "gzip", make([]Cell, 1<<16)...))
	for text, want := range map[string]string{
		strings.Replace(good, `infinite="0"`, `infinite="1"`, 1):      "untick Infinite",
		strings.Replace(good, "orthogonal", "isometric", 1):           "isometric",
		strings.Replace(good, `width="2"`, `width="99999999"`, 1):     "a side must be",
		strings.Replace(good, "s.tsx", "t.tsx", 1):                    "sets/t.tsx: file does not exist",
		strings.Replace(good, "1,", "x,", 1):                          `cell 0 is "x"`,
		fmt.Sprintf(tmx, bomb):                                        "does not hold the map's 2 cells",
		good[:200]:                                                    "m:4: cannot read the XML",
		fmt.Sprintf(templated, "owl.tx"):                              "object 4: kinds/owl.tx: file does not exist",
		`{"layers": [{"objects": [{"properties": {"state": "1"}}]}]}`: "before 1.2",
		"<tileset/>": "not a Tiled map",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSamplesAgree(t *testing.T) {
	files := os.DirFS(testenv.Samples(t, "tiled"))
	want, err := Read(files, "tiled_csv.tmx")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tiled_base64_zlib.tmx", "tiled_base64_external.tmx"} {
		if got, err := Read(files, name); err != nil || !slices.Equal(got.Layers[0].Cells, want.Layers[0].Cells) {
			t.Errorf("%s differs from the CSV form: %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range everyForm(f) {
		f.Add(text)
	}
	f.Add(fmt.Sprintf(templated, "bat.tx"))
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := parse(text); err == nil && slices.ContainsFunc(m.Layers, func(l Layer) bool { return len(l.Cells) != m.Size.X*m.Size.Y }) {
			t.Fatal("a layer is not the size of the map")
		}
	})
}
