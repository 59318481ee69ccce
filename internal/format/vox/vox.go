// Package vox reads MagicaVoxel files: their models, palette, glowing materials
// and scene graph. Of an animation it reads the first frame.
//
// Coordinates are the file's own, with z up. It imports only asset.
package vox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/asset"
)

// The limits of a file.
const (
	MaxBytes  = 256 << 20
	MaxSide   = 256     // of one model, in voxels
	MaxNodes  = 1 << 18 // models and scene nodes, each counted as often as it is used
	MaxDepth  = 256     // of the scene graph
	MaxVoxels = 1 << 26 // in the whole scene
	MaxOffset = 1 << 20 // of a model from the origin, in voxels
)

// File is a scene of models. Colour 0 is never used.
type File struct {
	Palette [256]color.NRGBA
	Glows   [256]bool

	placed []placement
	stored int  // voxels in all models, shown or not
	hides  bool // the scene has a hidden part
}

// WhyEmpty gives the reason, for a file that yields no voxels.
func (f *File) WhyEmpty() string {
	switch {
	case f.stored == 0:
		return "its models have no voxels"
	case slices.ContainsFunc(f.placed, func(p placement) bool { return len(p.model.voxels) > 0 }):
		return "its voxels have the colour 0, which means empty; colours run from 1 to 255"
	case f.hides:
		return "its objects or their layers are hidden; show one, and save it again"
	}
	return "its scene uses none of the models that have voxels"
}

type model struct {
	size   [3]int
	voxels []byte // x, y, z and colour of each; part of the file's bytes
}

// Read reads a file. Its errors start with the file's name.
func Read(fsys fs.FS, name string) (*File, error) {
	data, err := asset.Bytes(fsys, name, MaxBytes)
	if err != nil {
		return nil, err
	}
	f, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

type parser struct {
	File
	models       []model
	size         *[3]int // of the model whose voxels come next
	frames       bool    // the models are the frames of an animation
	nodes        map[int]node
	hiddenLayers map[int]bool
	visits       int
	voxels       int
}

var chunkReaders = [...]struct {
	id   string
	read func(*parser, *reader) error
}{
	{"PACK", func(p *parser, _ *reader) error { p.frames = true; return nil }},
	{"SIZE", (*parser).readSize},
	{"XYZI", (*parser).readVoxels},
	{"RGBA", (*parser).readPalette},
	{"MATL", (*parser).readMaterial},
	{"MATT", (*parser).readOldMaterial},
	{"LAYR", (*parser).readLayer},
	{"nTRN", (*parser).readTransform},
	{"nGRP", (*parser).readGroup},
	{"nSHP", (*parser).readShape},
}

// Parse reads a file's bytes, which the result goes on using.
func Parse(data []byte) (*File, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty; export it again")
	}
	if !bytes.HasPrefix([]byte("VOX "), data[:min(4, len(data))]) {
		return nil, errors.New(`this is not a MagicaVoxel file, which starts with "VOX "`)
	}
	file := reader{data: data}
	file.take(8) // the mark and the version; versions differ only in their chunks
	id, _, children := file.chunk()
	if file.short {
		return nil, fmt.Errorf("the file is cut short, at %d bytes; copy or export it again", len(data))
	}
	if id != "MAIN" {
		return nil, fmt.Errorf("the file is damaged: its first chunk is %q, not MAIN", id)
	}
	p := parser{File: File{Palette: defaultPalette()}, nodes: map[int]node{}, hiddenLayers: map[int]bool{}}
	for chunks := (reader{data: children}); len(chunks.data) > 0; {
		at := len(data) - len(file.data) - len(chunks.data)
		id, content, _ := chunks.chunk()
		if chunks.short {
			return nil, fmt.Errorf("the %q chunk at byte %d is cut short; copy or export the file again", id, at)
		}
		if err := p.readChunk(id, content); err != nil {
			return nil, fmt.Errorf("the %s chunk at byte %d %w", id, at, err)
		}
	}
	if err := p.placeAll(); err != nil {
		return nil, err
	}
	return &p.File, nil
}

func (p *parser) readChunk(id string, content []byte) error {
	for _, known := range chunkReaders {
		if known.id != id {
			continue
		}
		r := reader{data: content}
		err := known.read(p, &r)
		if r.short {
			return errors.New("is cut short: it holds less than it claims; export the file again")
		}
		if len(p.models)+len(p.nodes)+len(p.hiddenLayers) > MaxNodes {
			return fmt.Errorf("is past the limit of %d models and scene nodes", MaxNodes)
		}
		return err
	}
	return nil
}

func (p *parser) readSize(r *reader) error {
	x, y, z := r.int(), r.int(), r.int()
	switch {
	case min(x, y, z) < 0:
		return fmt.Errorf("gives a model the impossible size %dx%dx%d", x, y, z)
	case max(x, y, z) > MaxSide:
		return fmt.Errorf("makes a model too large: %dx%dx%d, and the limit is %d a side; split it into several", x, y, z, MaxSide)
	}
	p.size = &[3]int{x, y, z}
	return nil
}

func (p *parser) readVoxels(r *reader) error {
	if p.size == nil {
		return errors.New("has no SIZE chunk before it")
	}
	m := model{size: *p.size, voxels: r.take(4 * r.count(4))}
	for v := m.voxels; len(v) > 0; v = v[4:] {
		if int(v[0]) >= m.size[0] || int(v[1]) >= m.size[1] || int(v[2]) >= m.size[2] {
			return fmt.Errorf("has a voxel at (%d, %d, %d), outside its %dx%dx%d model", v[0], v[1], v[2], m.size[0], m.size[1], m.size[2])
		}
	}
	p.stored += len(m.voxels) / 4
	p.models, p.size = append(p.models, m), nil
	return nil
}

func (p *parser) readPalette(r *reader) error {
	// The chunk starts with colour 1.
	for i := 1; i < len(p.Palette); i++ {
		if c := r.take(4); c != nil {
			p.Palette[i] = color.NRGBA{c[0], c[1], c[2], 255}
		}
	}
	return nil
}

func (p *parser) readMaterial(r *reader) error {
	index, d := r.int(), r.dictionary()
	if index > 0 && index < len(p.Glows) {
		// Older files call the emission its weight.
		emission, err := strconv.ParseFloat(cmp.Or(d.get("_emit"), d.get("_weight")), 64)
		p.Glows[index] = d.get("_type") == "_emit" && (err != nil || emission > 0)
	}
	return nil
}

func (p *parser) readOldMaterial(r *reader) error {
	const emissive = 3
	if index, kind := r.int(), r.int(); index > 0 && index < len(p.Glows) {
		p.Glows[index] = kind == emissive
	}
	return nil
}

// defaultPalette is a 6x6x6 colour cube from white down, without black, and
// then ramps of red, green, blue and grey through the levels that the cube skips.
func defaultPalette() (palette [256]color.NRGBA) {
	const cubeStep, rampStep = 0x33, 0x11
	n := 1
	for i := range 6*6*6 - 1 {
		palette[n] = color.NRGBA{uint8(255 - i/36*cubeStep), uint8(255 - i/6%6*cubeStep), uint8(255 - i%6*cubeStep), 255}
		n++
	}
	for _, ramp := range [...][3]uint8{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}} {
		for level := uint8(255); level > 0; level -= rampStep {
			if level%cubeStep != 0 {
				palette[n] = color.NRGBA{ramp[0] * level, ramp[1] * level, ramp[2] * level, 255}
				n++
			}
		}
	}
	return palette
}
