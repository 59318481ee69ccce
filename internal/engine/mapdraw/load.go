package mapdraw

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/tiled"
)

// maxPixels bounds one file, and all the pictures that are cut from the files of one map.
const maxPixels = 1 << 26

// Map is a Tiled map, laid out.
type Map struct {
	Grid
	Doc *tiled.Map
	// Layers has one for each of Doc's.
	Layers []*Layer
	// Files are in order of first use, with those that the cells show first.
	Files []File
	// CellFiles is how many of Files the cells show.
	CellFiles int
	// Pictures starts with one that stands for none.
	Pictures []Picture
	// Missing says which objects, image layers and animations are left out, as their pictures cannot be had.
	Missing []error

	fsys     fs.FS
	files    map[string]int
	unread   map[string]error
	pictures map[Picture]int
	tiles    map[tiled.Cell]uint32
	pixels   int // in Pictures
}

// Load reads a map and its pictures.
func Load(fsys fs.FS, name string) (*Map, error) {
	doc, err := tiled.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	m := &Map{
		Grid: Grid{Area: doc.Area, Cell: doc.Cell, Tiles: []Tile{{}}, Leftward: doc.Leftward, Upward: doc.Upward, ParallaxOrigin: doc.ParallaxOrigin},
		Doc:  doc, Pictures: []Picture{{}},
		fsys: fsys, files: map[string]int{}, unread: map[string]error{}, pictures: map[Picture]int{}, tiles: map[tiled.Cell]uint32{},
	}
	// The cells come first, as a GobScript level numbers its colours in the order of Files.
	for _, d := range doc.Layers {
		if err := m.addLayer(d); err != nil {
			return nil, fmt.Errorf("%s: layer %.40q, %w", name, d.Name, err)
		}
	}
	m.CellFiles = len(m.Files)
	for i, d := range doc.Layers {
		if err := cmp.Or(m.addObjects(m.Layers[i], d), m.addImage(m.Layers[i], d)); err != nil {
			m.miss(d.Hidden, fmt.Errorf("%s: layer %.40q: %w", name, d.Name, err))
		}
	}
	if err := m.Animate(); err != nil {
		m.miss(false, fmt.Errorf("%s: %w", name, err))
	}
	return m, nil
}

// miss notes a picture that cannot be had. One in a hidden layer, such as a sketch to trace over, is only worth a warning.
func (m *Map) miss(hidden bool, err error) {
	if hidden {
		m.Doc.Warnings = append(m.Doc.Warnings, err.Error())
	} else {
		m.Missing = append(m.Missing, err)
	}
}

func (m *Map) addLayer(d *tiled.Layer) (err error) {
	l := &Layer{
		Grid: &m.Grid, Hidden: d.Hidden, Fade: 1 - d.Opacity, Parallax: d.Parallax, RepeatX: d.RepeatX, RepeatY: d.RepeatY,
		Offset: image.Pt(fmath.Round(d.Offset.X), fmath.Round(d.Offset.Y)),
	}
	if d.Tint.A == 0 {
		l.Fade = 1
	} else if d.Tint != gfx.RGB(0xff, 0xff, 0xff) {
		l.Tint = d.Tint
	}
	if d.Kind == tiled.TileLayer {
		l.Cells = make([]uint32, len(d.Cells))
	}
	for i, cell := range d.Cells {
		if l.Cells[i], err = m.Tile(cell); err != nil {
			return fmt.Errorf("cell (%d, %d): %w", m.Area.Min.X+i%m.Area.Dx(), m.Area.Min.Y+i/m.Area.Dx(), err)
		}
	}
	m.Layers, d.Cells = append(m.Layers, l), nil
	return nil
}

func (m *Map) addObjects(l *Layer, d *tiled.Layer) (first error) {
	for i := range d.Objects {
		o := &d.Objects[i]
		index, err := m.Tile(o.Tile)
		if err != nil && first == nil {
			first = fmt.Errorf("object %d: %w", o.ID, err)
		}
		if index == 0 {
			continue
		}
		set, _ := m.Doc.Find(o.Tile)
		own := Vec(m.Pictures[m.Tiles[index].Picture].Size())
		size := fmath.V(cmp.Or(o.Size.X, own.X), cmp.Or(o.Size.Y, own.Y))
		corner := Times(Vec(set.Offset), Over(size, own)).Sub(Times(o.Anchor, size))
		l.Objects = append(l.Objects, Object{o, i, index, fmath.Rect{Max: size}.Add(corner)})
	}
	if d.TopDown {
		slices.SortStableFunc(l.Objects, func(a, b Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	return first
}

func (m *Map) addImage(l *Layer, d *tiled.Layer) error {
	if d.Image == "" {
		return nil
	}
	file, err := m.file(d.Image, d.Clear)
	if err == nil {
		l.Image, err = m.picture(Picture{File: file, Part: m.Files[file].Pixels.Rect})
	}
	return err
}

// Animate gives their frames to the animated tiles that have none yet. A frame shows its own tile, still.
func (m *Map) Animate() (first error) {
	for i := 1; i < len(m.Tiles); i++ {
		source := m.Tiles[i].Source
		set, id := m.Doc.Find(source)
		if m.Tiles[i].frames != nil {
			continue
		}
		frames, err := m.frames(source-tiled.Cell(id), set.Tiles[id].Frames)
		if err != nil && first == nil {
			first = fmt.Errorf("the animation of tile %d of %.40q: %w", id, set.Name, err)
		}
		m.Tiles[i].frames = frames
	}
	return first
}

// frames lays out an animation, given the set's tile 0 with the flips that are wanted.
func (m *Map) frames(base tiled.Cell, docs []tiled.Frame) (frames []frame, err error) {
	set, _ := m.Doc.Find(base)
	var until int64
	for _, d := range docs {
		cell := base + tiled.Cell(d.TileID)
		if holder, id := m.Doc.Find(cell); holder != set || id != d.TileID {
			return nil, fmt.Errorf("the tile set has no tile %d", d.TileID)
		}
		index, err := m.Tile(cell)
		if err != nil {
			return nil, err
		}
		if d.Duration <= 0 {
			return append(frames, frame{index, math.MaxInt64}), nil
		}
		until += int64(min(d.Duration, math.MaxInt32))
		frames = append(frames, frame{index, until})
	}
	return frames, nil
}

// Tile returns where a cell's tile is in Tiles, and adds it if it is not.
func (m *Map) Tile(cell tiled.Cell) (uint32, error) {
	if index, ok := m.tiles[cell]; ok || cell.Number() == 0 {
		return index, nil
	}
	set, id := m.Doc.Find(cell)
	if set == nil {
		return 0, fmt.Errorf("tile %d is in no tile set", cell.Number())
	}
	picture, err := m.cut(set, id)
	if err != nil {
		return 0, err
	}
	picture.Transposed = cell&tiled.FlipDiagonal != 0
	tile := Tile{FlipX: cell&tiled.FlipX != 0, FlipY: cell&tiled.FlipY != 0, Source: cell}
	if tile.Picture, err = m.picture(picture); err != nil {
		return 0, err
	}
	size, offset := picture.Size(), set.Offset
	if set.Stretch {
		size, offset = m.Cell, image.Pt(offset.X*m.Cell.X/size.X, offset.Y*m.Cell.Y/size.Y)
	}
	// A tile that is larger than a cell stands on the cell's bottom left corner.
	tile.Box = image.Rectangle{Max: size}.Add(offset).Add(image.Pt(0, m.Cell.Y-size.Y))
	m.tiles[cell], m.Tiles, m.Reach = uint32(len(m.Tiles)), append(m.Tiles, tile), m.Reach.Union(tile.Box)
	return m.tiles[cell], nil
}

func (m *Map) cut(set *tiled.TileSet, id int) (Picture, error) {
	name := cmp.Or(set.Tiles[id].Image, set.Image)
	if name == "" {
		return Picture{}, fmt.Errorf("the tile set %.40q has no picture for tile %d", set.Name, id)
	}
	file, err := m.file(name, set.Clear)
	if err != nil {
		return Picture{}, err
	}
	whole := m.Files[file].Pixels.Rect
	p := Picture{File: file, Part: whole}
	if name == set.Image {
		p.Part = set.Source(id, whole.Dx())
	} else if part := set.Tiles[id].Part; !part.Empty() {
		p.Part = part
	}
	if !p.Part.In(whole) {
		return Picture{}, fmt.Errorf("tile %d lies outside %s", id, name)
	}
	return p, nil
}

func (m *Map) picture(p Picture) (int, error) {
	if m.pictures[p] == 0 {
		pixels := m.pixels + p.Part.Dx()*p.Part.Dy()
		if pixels > maxPixels {
			return 0, fmt.Errorf("the tiles are over the limit of %d pixels in all", maxPixels)
		}
		m.pictures[p], m.Pictures, m.pixels = len(m.Pictures), append(m.Pictures, p), pixels
	}
	return m.pictures[p], nil
}

func (m *Map) file(name string, hidden color.NRGBA) (int, error) {
	if index, ok := m.files[name]; ok || m.unread[name] != nil {
		return index, m.unread[name]
	}
	pixels, err := asset.Image(m.fsys, name)
	if err == nil && pixels.Rect.Dx()*pixels.Rect.Dy() > maxPixels {
		err = fmt.Errorf("%s: the picture is over the limit of %d pixels", name, maxPixels)
	}
	if err != nil {
		m.unread[name] = err
		return 0, err
	}
	m.files[name], m.Files = len(m.Files), append(m.Files, File{name, hidden, pixels})
	return m.files[name], nil
}
