package platformer

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

// background is what the script says about bg0 or bg1, and what was read for it.
type background struct {
	load  *gobscript.Tiles
	show  *gobscript.Map
	tiles *art.TileSet
	// One of these two holds its map.
	native *spr.Map
	tiled  *art.TiledMap
	path   string
}

// linkScenery reads the maps and their colours, and the settings of the whole level.
func (k *linker) linkScenery(statements []gobscript.Statement) error {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *gobscript.Tiles:
			k.backgrounds[s.Background].load = s
		case *gobscript.Map:
			k.backgrounds[s.Background].show = s
		case *gobscript.Screen:
			k.Screen = s.Size
		case *gobscript.Next:
			if k.nextAt != nil {
				return s.Errorf("the level already leads to %s, on line %d", k.nextAt.Path, k.nextAt.Line)
			}
			k.nextAt = s
		case *gobscript.Timeout:
			k.timeout = s.Seconds * art.FrameRate
		}
	}
	k.terrain, k.bounds = terrain.Room(k.Screen), k.Screen
	front, back := &k.backgrounds[0], &k.backgrounds[1]
	if back.show != nil && front.show == nil {
		return back.show.Errorf("bg1.map needs a bg0.map, which is the one that gobs stand on")
	}
	for i := range k.backgrounds {
		if err := cmp.Or(k.readTiles(&k.backgrounds[i]), k.showMap(&k.backgrounds[i])); err != nil {
			return err
		}
	}
	bank := &art.Bank{}
	if front.tiled != nil {
		bank = front.tiled.Bank
	} else if front.tiles != nil {
		bank = front.tiles.Bank
	}
	// Index 0 of a .spr file is whatever the editor showed as clear, so only a script or a Tiled map sets the backdrop.
	if front.tiled == nil {
		bank.Palettes[0][0] = color.NRGBA{}
	}
	for _, s := range statements {
		if !BelongsInBehaviour(s) {
			if err := recolor(bank, s); err != nil {
				return err
			}
		}
	}
	k.backdrop = bank.Palettes[0][0]
	k.backdrop.A = 0xff
	return nil
}

func (k *linker) readTiles(b *background) (err error) {
	if b.tiles = k.backgrounds[0].tiles; b.load != nil {
		b.tiles, err = open(k, b.load.Pos, b.load.Path, art.LoadTiles)
	}
	return err
}

func (k *linker) readMap(b *background) (err error) {
	show := b.show
	if show.Path == "" {
		front := k.backgrounds[0]
		b.native, b.tiled, b.path = front.native, front.tiled, front.path
		return nil
	}
	if b.path = Locate(k.fsys, show.File, show.Path); art.IsTiled(b.path) {
		if b.tiled, err = open(k, show.Pos, show.Path, art.LoadTiled); err == nil {
			k.Warnings = append(k.Warnings, b.tiled.Warnings...)
		}
		return err
	}
	f, err := open(k, show.Pos, show.Path, spr.Read)
	switch {
	case err != nil:
		return err
	case f.Map == nil:
		return show.Errorf("%s holds no map; tiles are read with bg%d.load", b.path, show.Background)
	case b.tiles == nil:
		k.warn(show.Pos, `the map cannot be seen, as no tiles are loaded; add bg0.load "FILE.spr"`)
	}
	b.native = f.Map
	return nil
}

func (k *linker) showMap(b *background) error {
	show := b.show
	if show == nil {
		return nil
	}
	if err := k.readMap(b); err != nil {
		return err
	}
	var layers []*art.Layer
	var ground *terrain.Terrain
	planes := 0
	if b.tiled != nil {
		layers, ground, planes = b.tiled.Layers, b.tiled.Terrain, len(b.tiled.Planes)
	} else if planes = len(b.native.Planes); show.Plane < planes {
		layer, warning := art.Plane(b.native, show.Plane, b.tiles)
		if warning != "" {
			k.warn(show.Pos, "%s", warning)
		}
		layers, ground = []*art.Layer{layer}, art.PlaneTerrain(b.native, show.Plane)
	}
	// A map of objects or pictures alone has no plane, and needs none unless one is to be scrolled.
	if show.Plane >= planes && (show.Plane > 0 || b.tiled == nil || show.Path == "") {
		return show.Errorf("%s has no plane %d; it has %d, counted from 0", b.path, show.Plane, planes)
	}
	if show.Background == 0 {
		k.layers, k.terrain, k.bounds, k.scroll = layers, ground, ground.Pixels(), show.Scroll
		return nil
	}
	if b.tiled != nil && show.Path == "" { // its layers are all shown already
		layers = b.tiled.Planes[show.Plane:][:1]
	} else {
		k.layers = slices.Concat(layers, k.layers)
	}
	for _, l := range layers {
		l.Offset = l.Offset.Add(k.scroll.Sub(show.Scroll))
	}
	return nil
}

func (k *linker) recolorSprites(s gobscript.Statement) error {
	if k.sprites == nil || !BelongsInBehaviour(s) {
		return nil
	}
	return recolor(k.sprites.Bank, s)
}

// recolor carries out a statement about colours, and ignores any other.
func recolor(bank *art.Bank, statement gobscript.Statement) (err error) {
	switch s := statement.(type) {
	case *gobscript.Color:
		bank.Palettes[s.Index/art.PaletteColors][s.Index%art.PaletteColors] = s.Color
	case *gobscript.Cycle:
		palette, indexes := 0, []int(nil)
		for _, index := range s.Indexes {
			palette, indexes = index/art.PaletteColors, append(indexes, index%art.PaletteColors)
		}
		for _, c := range s.Colors {
			index, err := bank.Find(c)
			if err != nil {
				return s.Errorf("%w", err)
			}
			indexes = append(indexes, index)
		}
		err = bank.Cycle(palette, indexes, s.Frames)
	case *gobscript.Recolor:
		for i := 0; i < len(s.From) && err == nil; i++ {
			err = bank.Replace(s.Palette, s.From[i], s.To[i])
		}
	}
	if err != nil {
		return statement.At().Errorf("%w", err)
	}
	return nil
}

// view returns where the camera goes to have a point at the top left, without showing what is outside the level.
func (l *Level) view(corner image.Point) image.Point {
	limit := l.bounds.Sub(l.Screen)
	return image.Pt(max(min(corner.X, limit.X), 0), max(min(corner.Y, limit.Y), 0))
}
