package tiled

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/pasted"
	"github.com/retake-engine/retake/internal/format/jsonfile"
)

// The two syntaxes differ so little that one set of types reads both. JSON keys match the field names.

type mapDocument struct {
	Orientation     string            `xml:"orientation,attr"`
	Infinite        bool              `xml:"infinite,attr"`
	Width           int               `xml:"width,attr"`
	Height          int               `xml:"height,attr"`
	TileWidth       int               `xml:"tilewidth,attr"`
	TileHeight      int               `xml:"tileheight,attr"`
	BackgroundColor string            `xml:"backgroundcolor,attr"`
	RenderOrder     string            `xml:"renderorder,attr"`
	ParallaxOriginX float64           `xml:"parallaxoriginx,attr"`
	ParallaxOriginY float64           `xml:"parallaxoriginy,attr"`
	Properties      anyProperties     `xml:"properties>property"`
	TileSets        []tileSetDocument `xml:"tileset"`
	Layers          []layerDocument   `xml:",any"`
}

type tileSetDocument struct {
	FirstGID         int           `xml:"firstgid,attr"`
	Source           string        `xml:"source,attr"`
	Name             string        `xml:"name,attr"`
	TileWidth        int           `xml:"tilewidth,attr"`
	TileHeight       int           `xml:"tileheight,attr"`
	Margin           int           `xml:"margin,attr"`
	Spacing          int           `xml:"spacing,attr"`
	Image            imageDocument `xml:"image"`
	TransparentColor string        `xml:"-"`
	ObjectAlignment  string        `xml:"objectalignment,attr"`
	TileRenderSize   string        `xml:"tilerendersize,attr"`
	FillMode         string        `xml:"fillmode,attr"`
	TileOffset       struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
	Tiles []tileDocument `xml:"tile"`
}

type tileDocument struct {
	classed
	Image       imageDocument `xml:"image"`
	X           int           `xml:"x,attr"`
	Y           int           `xml:"y,attr"`
	Width       int           `xml:"width,attr"`
	Height      int           `xml:"height,attr"`
	Animation   []Frame       `xml:"animation>frame"`
	ObjectGroup struct {
		Objects []objectDocument `xml:"object"`
	} `xml:"objectgroup"`
}

// classed is what tiles and objects share. Tiled 1.9 calls the type a class.
type classed struct {
	ID         int          `xml:"id,attr"`
	Type       string       `xml:"type,attr"`
	Class      string       `xml:"class,attr"`
	Properties propertyList `xml:"properties>property"`
}

type imageDocument struct {
	Source string `xml:"source,attr"`
	Trans  string `xml:"trans,attr"`
}

func (i *imageDocument) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &i.Source) }

type visibility struct {
	Visible *bool `xml:"visible,attr"`
}

func (v visibility) hidden() bool { return v.Visible != nil && !*v.Visible }

type layerDocument struct {
	XMLName xml.Name `json:"-"`
	visibility
	Type             string           `xml:"-"`
	Name             string           `xml:"name,attr"`
	Class            string           `xml:"class,attr"`
	Properties       anyProperties    `xml:"properties>property"`
	TintColor        string           `xml:"tintcolor,attr"`
	Mode             string           `xml:"mode,attr"`
	DrawOrder        string           `xml:"draworder,attr"`
	Image            imageDocument    `xml:"image"`
	TransparentColor string           `xml:"-"`
	RepeatX          bool             `xml:"repeatx,attr"`
	RepeatY          bool             `xml:"repeaty,attr"`
	Chunks           []chunkDocument  `xml:"-"`
	Opacity          *float64         `xml:"opacity,attr"`
	OffsetX          float64          `xml:"offsetx,attr"`
	OffsetY          float64          `xml:"offsety,attr"`
	ParallaxX        *float64         `xml:"parallaxx,attr"`
	ParallaxY        *float64         `xml:"parallaxy,attr"`
	Compression      string           `xml:"-"`
	Data             dataDocument     `xml:"data"`
	Objects          []objectDocument `xml:"object"`
	Layers           []layerDocument  `xml:",any"`
}

type dataDocument struct {
	cellsDocument
	Encoding    string          `xml:"encoding,attr"`
	Compression string          `xml:"compression,attr"`
	Chunks      []chunkDocument `xml:"chunk"`
}

type cellsDocument struct {
	Text  string `xml:",chardata"`
	Tiles []struct {
		GID Cell `xml:"gid,attr"`
	} `xml:"tile"`
}

// chunkDocument is a part of an infinite layer. XML has its cells inside it, and JSON under Data.
type chunkDocument struct {
	cellsDocument
	X      int           `xml:"x,attr"`
	Y      int           `xml:"y,attr"`
	Width  int           `xml:"width,attr"`
	Height int           `xml:"height,attr"`
	Data   *dataDocument `xml:"-"`
}

// UnmarshalJSON reads a string as base64, and a list as the CSV that is between its brackets.
func (d *dataDocument) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		d.Encoding, d.Text = "csv", string(data[1:len(data)-1])
		return nil
	}
	d.Encoding = "base64"
	return json.Unmarshal(data, &d.Text)
}

type objectDocument struct {
	classed
	visibility
	Name     string   `xml:"name,attr"`
	Template string   `xml:"template,attr"`
	GID      Cell     `xml:"gid,attr"`
	X        float64  `xml:"x,attr"`
	Y        float64  `xml:"y,attr"`
	Width    float64  `xml:"width,attr"`
	Height   float64  `xml:"height,attr"`
	Rotation *float64 `xml:"rotation,attr"`
	Opacity  *float64 `xml:"opacity,attr"`
	shapeDocument
}

// shapeDocument says what an object is, unless it is a rectangle or a tile.
type shapeDocument struct {
	Point    mark       `xml:"point"`
	Ellipse  mark       `xml:"ellipse"`
	Capsule  mark       `xml:"capsule"`
	Polygon  *pointList `xml:"polygon"`
	Polyline *pointList `xml:"polyline"`
	Text     *struct {
		Text string `xml:",chardata"`
	} `xml:"text"`
}

// mark is true in JSON, or an empty element in XML.
type mark bool

func (m *mark) UnmarshalXML(in *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return in.Skip()
}

// pointList is "x,y x,y" in XML, and a list in JSON.
type pointList struct {
	Text string `xml:"points,attr"`
	list []fmath.Vec
}

func (p *pointList) UnmarshalJSON(data []byte) error { return jsonfile.Part(data, &p.list) }

type templateDocument struct {
	TileSet tileSetDocument `xml:"tileset"`
	Object  objectDocument  `xml:"object"`
}

// decode reads a file in either syntax. In XML, its outer element must be root.
func decode[T any](fsys fs.FS, name, root string, into *T) error {
	text, err := asset.Text(fsys, name)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%s: the file is empty; save it again from Tiled", name)
	}
	isXML := func(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "<") }
	if !isXML(text) { // or else a fence would be part of some property
		unfenced := pasted.Unfence(text, isXML)
		if !isXML(unfenced) {
			return jsonfile.Decode(name, text, "a Tiled "+root, into)
		}
		text = unfenced
	}
	if decodeXML(name, text, root, into) == nil {
		return nil
	}
	*into = *new(T)
	return decodeXML(name, plainNumbers(text), root, into)
}

// plainNumbers rewrites 16.0 as 16 in the attributes that may have to be whole.
func plainNumbers(text string) string {
	whole := regexp.MustCompile(`\s(?:(?:tile)?(?:width|height|id)|(?:first)?gid|margin|spacing|duration|x|y)="[^"]*"`)
	return whole.ReplaceAllStringFunc(text, func(attribute string) string {
		key, value, _ := strings.Cut(attribute, "=")
		if n, ok := pasted.Whole(strings.Trim(value, `"`)); ok {
			return fmt.Sprintf(`%s="%d"`, key, n)
		}
		return attribute
	})
}

func decodeXML[T any](name, text, root string, into *T) (err error) {
	in := xml.NewDecoder(strings.NewReader(text))
	in.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for err == nil {
		var token xml.Token
		token, err = in.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local != root {
			return fmt.Errorf("%s: this is a <%.40s>, not a Tiled %s", name, start.Name.Local, root)
		} else if ok {
			if err = in.DecodeElement(into, &start); err == nil {
				return nil
			}
		}
	}
	line, _ := in.InputPos()
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(e.Msg)
	} else if e, ok := errors.AsType[*strconv.NumError](err); ok {
		err = fmt.Errorf("the value %.40q does not suit its attribute", e.Num)
	}
	return fmt.Errorf("%s:%d: cannot read the XML (%.100s); save it again from Tiled", name, line, err.Error())
}
