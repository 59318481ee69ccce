package aseprite

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
)

// layer is a layer or a group of an .aseprite file.
type layer struct {
	name string
	// level is how many groups it is in.
	level int
	// shown and opacity allow for those groups.
	shown   bool
	opacity int
	// background layers have no clear index.
	background bool
	mode       int
	tileSet    int
}

// cel is what one layer has in one frame.
type cel struct {
	layer   int
	at      image.Point
	opacity int
	raise   int
	// content is shared by linked cels.
	*content
}

type content struct {
	size image.Point
	// pixels holds the file's own bytes, row by row.
	pixels []byte
	data   string
}

// tileSet is tiles of one size, one below another.
type tileSet struct {
	size   image.Point
	count  int
	pixels []byte
}

func (n *native) readLayer(in *cursor) error {
	const (
		visible, background, reference = 1, 8, 64 // flags
		group, tilemap                 = 1, 2     // kinds
	)
	if len(n.layers) == maxLayers {
		return fmt.Errorf("the sprite is over the limit of %d layers", maxLayers)
	}
	flags, kind := in.u16(), in.u16()
	l := layer{level: in.u16(), shown: flags&visible != 0 && flags&reference == 0, background: flags&background != 0}
	in.take(4)
	l.mode, l.opacity = in.u16(), in.u8()
	in.take(3)
	if l.name = in.text(); kind == tilemap {
		l.tileSet = in.i32()
	}
	if kind == group && !n.groupOpacity {
		l.mode, l.opacity = 0, 0xff
	} else if !n.layerOpacity {
		l.opacity = 0xff
	}
	blended := kind == group && (l.mode != 0 || l.opacity != 0xff)
	for _, outer := range slices.Backward(n.layers) {
		if outer.level < l.level {
			l.shown, l.opacity = l.shown && outer.shown, times(l.opacity, outer.opacity)
			break
		}
	}
	if l.shown && blended {
		n.warn("the layers of the group %.40q are blended one by one, with its opacity but not its mode; flatten it", l.name)
	} else if l.shown && l.mode >= blendModes {
		n.warn("layer %.40q is blended normally, as its mode is not known", l.name)
	}
	n.layers = append(n.layers, l)
	return nil
}

func (n *native) readCel(in *cursor) (err error) {
	const raw, linked, packed, tilemap = 0, 1, 2, 3
	c := &cel{layer: in.u16(), at: image.Pt(in.i16(), in.i16()), opacity: in.u8(), content: &content{}}
	kind := in.u16()
	c.raise = in.i16()
	in.take(5)
	if c.layer >= len(n.layers) || n.now().cel(c.layer) != nil {
		return damaged("it has a cel that belongs to no layer")
	}
	switch {
	case kind != linked && !n.layers[c.layer].shown: // only its user data counts
	case kind == raw || kind == packed:
		c.size = image.Pt(in.u16(), in.u16())
		if err = n.spend(c.size.X, c.size.Y); err == nil && kind == raw {
			c.pixels = in.take(c.size.X * c.size.Y * n.depth)
		} else if err == nil {
			c.pixels, err = inflate(in.data, c.size.X*c.size.Y*n.depth)
		}
	case kind == linked:
		frame := in.u16()
		if frame >= len(n.moments) || n.moments[frame].cel(c.layer) == nil {
			return damaged("it has a cel that is linked to none")
		}
		c.content = n.moments[frame].cel(c.layer).content
	case kind == tilemap:
		err = n.readTilemap(in, c)
	default:
		err = fmt.Errorf("it has a cel of kind %d, which is not known; export a sprite sheet, and load its .json", kind)
	}
	if err != nil {
		return fmt.Errorf("layer %.40q: %w", n.layers[c.layer].name, err)
	}
	n.now().cels, n.owner = append(n.now().cels, c), &c.data
	return nil
}

func (m *moment) cel(layer int) *cel {
	if i := slices.IndexFunc(m.cels, func(c *cel) bool { return c.layer == layer }); i >= 0 {
		return m.cels[i]
	}
	return nil
}

func (n *native) readTileSet(in *cursor) (err error) {
	const embedded, external = 2, 1
	id, flags := in.i32(), in.i32()
	set := tileSet{count: in.i32(), size: image.Pt(in.u16(), in.u16())}
	in.take(16)
	if in.text(); flags&external != 0 {
		in.take(8)
	}
	if flags&embedded == 0 {
		return nil
	}
	if min(set.size.X, set.size.Y) == 0 || max(set.size.X, set.size.Y) > maxCoordinate {
		return damaged("it has tiles of an impossible size")
	}
	if err = n.spend(set.size.X*set.size.Y, set.count); err == nil {
		set.pixels, err = inflate(in.take(in.i32()), set.size.X*set.size.Y*set.count*n.depth)
	}
	n.tileSets[id] = set
	return err
}

// readTilemap turns a cel of tiles into one of pixels.
func (n *native) readTilemap(in *cursor, c *cel) error {
	const tileBytes = 4
	set, ok := n.tileSets[n.layers[c.layer].tileSet]
	grid, bits := image.Pt(in.u16(), in.u16()), in.u16()
	idMask, flipX, flipY, diagonal := in.number(4), in.number(4), in.number(4), in.number(4)
	in.take(10)
	if !ok || bits != 8*tileBytes {
		return errors.New("its tile set is in another file, or in a form that is not known; export a sprite sheet, and load its .json")
	}
	c.size = image.Pt(grid.X*set.size.X, grid.Y*set.size.Y)
	if err := n.spend(c.size.X, c.size.Y); err != nil {
		return err
	}
	cells, err := inflate(in.data, grid.X*grid.Y*tileBytes)
	if err != nil {
		return err
	}
	c.pixels = make([]byte, c.size.X*c.size.Y*n.depth)
	for i := range c.size.X * c.size.Y {
		x, y := i%c.size.X, i/c.size.X
		cell := binary.LittleEndian.Uint32(cells[(y/set.size.Y*grid.X+x/set.size.X)*tileBytes:])
		if x %= set.size.X; cell&flipX != 0 {
			x = set.size.X - 1 - x
		}
		if y %= set.size.Y; cell&flipY != 0 {
			y = set.size.Y - 1 - y
		}
		if cell&diagonal != 0 {
			x, y = y, x
		}
		if id := cell & idMask; id < uint32(set.count) && x < set.size.X && y < set.size.Y {
			copy(c.pixels[i*n.depth:], set.pixels[((int(id)*set.size.Y+y)*set.size.X+x)*n.depth:][:n.depth])
		} else if n.depth == 1 {
			c.pixels[i] = byte(n.clear)
		}
	}
	return nil
}

// flatten paints the layers of each frame into one cel, and stacks those in the sheet's picture.
func (n *native) flatten() error {
	const maxPainted = 8 * maxPixels // as linked cels cost nothing in the file
	painted := 0
	n.pixels = image.NewNRGBA(image.Rect(0, 0, n.Size.X, n.Size.Y*len(n.Frames)))
	for number, m := range n.moments {
		frame, place := &n.Frames[number], image.Rectangle{Max: n.Size}.Add(image.Pt(0, number*n.Size.Y))
		frame.Cels = []Cel{{Source: place}}
		slices.SortFunc(m.cels, func(a, b *cel) int { return cmp.Compare(a.layer, b.layer) })
		for _, c := range m.cels {
			if c.data != "" {
				frame.Data = append(frame.Data, c.data)
			}
		}
		slices.SortFunc(m.cels, func(a, b *cel) int { return stacking(a.layer, a.raise, b.layer, b.raise) })
		for _, c := range m.cels {
			whole := image.Rectangle{Max: c.size}.Add(c.at).Add(place.Min)
			part := whole.Intersect(place)
			if painted += part.Dx() * part.Dy(); painted > maxPainted {
				return fmt.Errorf("its layers are over the limit of %d pixels in all frames; merge some", maxPainted)
			}
			n.paint(c, whole.Min, part, m.palette)
		}
	}
	if n.depth == 1 {
		n.Palette = n.moments[0].palette
	}
	return nil
}

// paint paints a part of the picture from a cel whose corner is at some point of it.
func (n *native) paint(c *cel, corner image.Point, part image.Rectangle, palette []color.NRGBA) {
	l := &n.layers[c.layer]
	opacity := times(c.opacity, l.opacity)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			var source color.NRGBA
			switch p := c.pixels[((y-corner.Y)*c.size.X+x-corner.X)*n.depth:]; {
			case n.depth == 4:
				source = color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
			case n.depth == 2:
				source = color.NRGBA{R: p[0], G: p[0], B: p[0], A: p[1]}
			case int(p[0]) < len(palette) && (l.background || int(p[0]) != n.clear):
				source = palette[p[0]]
			}
			if source.A != 0 {
				n.pixels.SetNRGBA(x, y, blend(l.mode, n.pixels.NRGBAAt(x, y), source, opacity))
			}
		}
	}
}
