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

	"github.com/retake-engine/retake/fmath"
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
		"Your map & tiles:\n```xml\n" + strings.NewReplacer(`width="8"`, `width="8.0"`, "State", "Ｓｔａｔｅ").Replace(fmt.Sprintf(tmx, csv)) + "\n```",
		"Your map:\n```json\n" + strings.Replace(fmt.Sprintf(tmj, `"data": [1.0, "2147483650"]`), `"x": 3`, `"x": "3"`, 1) + "\n```",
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
		Area: image.Rect(0, 0, 2, 1), Cell: image.Pt(8, 8), Properties: Properties{},
		TileSets: []*TileSet{{
			Name: "s", First: 1, Image: "sets/s.png", Tile: image.Pt(8, 8), Margin: 1, Spacing: 2,
			Tiles: map[int]Tile{1: {Class: "bat", Properties: Properties{"type": "solid"}}},
		}},
		Layers: []*Layer{
			{Name: "ground", Cells: []Cell{1, 2 | FlipX}, Hidden: true, Opacity: 0.5, Offset: fmath.V(4, 0)},
			{Kind: ObjectLayer, Opacity: 1, TopDown: true, Objects: []Object{{
				ID: 7, Class: "bat", Tile: 2, Position: fmath.V(3, 20), Size: fmath.V(0, 8), Anchor: fmath.V(0, 1), Opacity: 1,
				Properties: Properties{"state": "3", "type": "solid"},
			}}},
		},
	}
	for _, l := range want.Layers {
		l.Tint, l.Parallax, l.Properties = white(), fmath.V(1, 1), Properties{}
	}
	for _, text := range everyForm(t) {
		want.TileSets[0].file = map[byte]string{'<': "sets/s.tsx", '{': "sets/s.tsj"}[text[strings.IndexAny(text, "<{")]]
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
	want := []Object{{
		ID: 4, Name: "b", Class: "bat", Tile: 51, Position: fmath.V(3, 20), Size: fmath.V(8, 6), Anchor: fmath.V(0, 1), Opacity: 1,
		Properties: Properties{"state": "2", "cast": "evil", "type": "solid"},
	}}
	for _, name := range []string{"bat.tx", "bat.tj"} {
		if m, err := parse(fmt.Sprintf(templated, name)); err != nil || !reflect.DeepEqual(m.Layers[0].Objects, want) {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestObjectAlignment(t *testing.T) {
	for alignment, want := range map[string]fmath.Vec{
		"unspecified": {Y: 1}, "topleft": {}, "bottom": {X: 0.5, Y: 1}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	} {
		m, err := parse(`<map width="1" height="1" tilewidth="8" tileheight="8">
			<tileset firstgid="1" tilewidth="8" tileheight="8" objectalignment="` + alignment + `"/>
			<objectgroup><object gid="1" x="20" y="20" width="8" height="6"/></objectgroup></map>`)
		if err != nil || m.Layers[0].Objects[0].Anchor != want {
			t.Errorf("%s: got %+v, %v", alignment, m, err)
		}
	}
}

const endless = `<map infinite="1" width="30" height="20" tilewidth="8" tileheight="8"><layer><data encoding="csv">%s</data></layer></map>`

func endlessForms(t testing.TB) []string {
	const json = `{"infinite": true, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "compression": %q, "chunks": [
		{"x": -2, "y": -1, "width": 2, "height": 1, "data": %s}, {"x": 0, "y": 0, "width": 2, "height": 1, "data": %s}]}]}`
	const chunks = `<chunk x="-2" y="-1" width="2" height="1">%s</chunk><chunk width="2" height="1">%s</chunk>`
	a, b := packed(t, "zlib", 0, 1), packed(t, "zlib", 2, 0)
	return []string{
		fmt.Sprintf(endless, fmt.Sprintf(chunks, "0,1", "2,0")),
		strings.Replace(fmt.Sprintf(endless, fmt.Sprintf(chunks, a, b)), `"csv"`, `"base64" compression="zlib"`, 1),
		strings.Replace(fmt.Sprintf(endless, fmt.Sprintf(chunks, `<tile/><tile gid="1"/>`, `<tile gid="2"/><tile/>`)), `encoding="csv"`, "", 1),
		fmt.Sprintf(json, "", "[0, 1]", "[2, 0]"), fmt.Sprintf(json, "zlib", `"`+a+`"`, `"`+b+`"`),
	}
}

func TestAnInfiniteMapIsCutDownToItsTiles(t *testing.T) {
	for _, text := range endlessForms(t) {
		if m, err := parse(text); err != nil || m.Area != image.Rect(-1, -1, 1, 1) || !slices.Equal(m.Layers[0].Cells, []Cell{1, 0, 0, 2}) {
			t.Errorf("%s\ngot %+v, %v", text, m, err)
		}
	}
}

const (
	shapesTMX = `<map width="1" height="1" tilewidth="8" tileheight="8" renderorder="left-up" parallaxoriginx="5">
 <properties><property name="Stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
  <property name="next" type="file" value="a/../b.tmx"/></properties>
 <tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0"><animation><frame tileid="1" duration="50"/></animation>
  <objectgroup><object width="2" height="3"><ellipse/></object></objectgroup></tile></tileset>
 <group tintcolor="#80ff8000"><imagelayer name="sky" repeatx="1" tintcolor="#80ffff" mode="add"><image source="sky.png" trans="ff00ff"/></imagelayer></group>
 <objectgroup name="o" draworder="index"><object id="1"><point/></object><object id="2" rotation="90"><polygon points="0,0 4,0 0,-2.5"/></object>
  <object id="3" visible="0"><polyline points="0,0 1,1"/></object><object id="4"><text>Hi</text></object></objectgroup></map>`
	shapesTMJ = `{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "renderorder": "left-up", "parallaxoriginx": 5,
 "properties": [{"name": "Stats", "type": "class", "value": {"hp": 3}}, {"name": "next", "type": "file", "value": "a/../b.tmx"}],
 "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "animation": [{"tileid": 1, "duration": 50}],
  "objectgroup": {"objects": [{"width": 2, "height": 3, "ellipse": true}]}}]}],
 "layers": [{"type": "group", "tintcolor": "#80ff8000", "layers": [
   {"type": "imagelayer", "name": "sky", "repeatx": true, "tintcolor": "#80ffff", "mode": "add", "image": "sky.png", "transparentcolor": "#ff00ff"}]},
  {"type": "objectgroup", "name": "o", "draworder": "index", "objects": [{"id": 1, "point": true},
   {"id": 2, "rotation": 90, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": -2.5}]},
   {"id": 3, "visible": false, "polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]}, {"id": 4, "text": {"text": "Hi"}}]}]}`
)

func TestShapesAndSettings(t *testing.T) {
	m, err := parse(shapesTMX)
	if other, otherErr := parse(shapesTMJ); err != nil || !reflect.DeepEqual(m, other) {
		t.Fatalf("XML gives %+v, %v\nJSON gives %+v, %v", m, err, other, otherErr)
	}
	sky, objects, tile := m.Layers[0], m.Layers[1].Objects, m.TileSets[0].Tiles[0]
	for _, c := range [][2]string{
		{fmt.Sprint(m.Leftward, m.Upward, m.ParallaxOrigin, m.Properties), "true true {5 0} map[next:b.tmx stats: stats.hp:3]"},
		{fmt.Sprint(sky.Image, sky.Tint, sky.Clear, sky.RepeatX, sky.RepeatY), "sky.png{128 128 0 128} {255 0 255 255} true false"},
		{fmt.Sprint(objects[0].Shape == Point, objects[1].Points, objects[1].Degrees, objects[2].Hidden, objects[3].Text), "true [{0 0} {4 0} {0 -2.5}] 90 trueHi"},
		{fmt.Sprint(tile.Frames, tile.Shapes[0].Shape == Ellipse), "[{1 50}] true"},
		{strings.Join(m.Warnings, "|"), `m: layer "sky" is blended normally, as the mode "add" is not supported|m: the text in layer "o" is not drawn; hide it, or make it a picture`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	good := fmt.Sprintf(tmx, csv)
	bomb := fmt.Sprintf(`<data encoding="base64" compression="gzip">%s</data>`, packed(t, "gzip", make([]Cell, 1<<16)...))
	for text, want := range map[string]string{
		fmt.Sprintf(endless, `<chunk x="99999" width="1" height="1">1</chunk>`):                                              "chunk at (99999, 0)",
		fmt.Sprintf(endless, `<chunk width="1" height="1">1</chunk><chunk x="9000" y="9000" width="1" height="1">1</chunk>`): "cells in all",
		strings.Replace(shapesTMX, "4,0", "4;0", 1):                                                                          `object 2: its point 1 is "4;0"`,
		strings.Replace(good, "orthogonal", "isometric", 1):                                                                  "isometric",
		strings.Replace(good, `width="2"`, `width="99999999"`, 1):                                                            "a side must be",
		strings.Replace(good, "s.tsx", "t.tsx", 1):                                                                           "sets/t.tsx: file does not exist",
		strings.Replace(good, "1,", "x,", 1):                                                                                 `cell 0 is "x"`,
		fmt.Sprintf(tmx, bomb):                                                                                               "does not hold the map's 2 cells",
		good[:200]:                                                                                                           "m:4: cannot read the XML",
		fmt.Sprintf(templated, "owl.tx"):                                                                                     "object 4: kinds/owl.tx: file does not exist",
		`{"layers": [{"objects": [{"properties": {"state": "1"}}]}]}`:                                                        "before 1.2",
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
	for _, text := range append(endlessForms(f), fmt.Sprintf(templated, "bat.tx"), shapesTMX, shapesTMJ) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := parse(text); err == nil && slices.ContainsFunc(m.Layers, func(l *Layer) bool { return l.Kind == TileLayer && len(l.Cells) != m.Area.Dx()*m.Area.Dy() }) {
			t.Fatal("a layer is not the size of the map")
		}
	})
}
