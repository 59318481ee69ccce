package iso

import (
	"fmt"
	"image"
	"io/fs"
	"math"

	"github.com/retake-engine/retake/internal/format/vox"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// LoadVox reads a MagicaVoxel file, and joins the models of its scene into one.
// That stands upright, with its front on the right and its voxel (0, 0, 0) in
// the middle of its lowest layer. Emissive materials glow.
func LoadVox(fsys fs.FS, name string) (*Model, error) {
	f, err := readVox(fsys, name)
	if err != nil {
		return nil, err
	}
	if err := solid.CheckSize(f.box.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f.model(1), nil
}

// voxFile is a file with its measures, in our coordinates.
type voxFile struct {
	*vox.File
	box   lattice.Box
	cells image.Point // the size of its outline
}

// upright turns z from up to down. Swapping x and y as well makes that a rotation, not a mirror.
func upright(v vox.Voxel) lattice.Point { return lattice.Point{X: v.Y, Y: v.X, Z: -v.Z} }

func readVox(fsys fs.FS, name string) (*voxFile, error) {
	f, err := vox.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	lo, hi := lattice.Diagonal(math.MaxInt32), lattice.Diagonal(math.MinInt32)
	left, top, right, bottom := lo.X, lo.X, hi.X, hi.X
	for v := range f.Voxels() {
		p := upright(v)
		lo, hi = lattice.Min(lo, p), lattice.Max(hi, p)
		c := p.Cell()
		left, top, right, bottom = min(left, c.X), min(top, c.Y), max(right, c.X), max(bottom, c.Y)
	}
	if lo.X > hi.X {
		return nil, fmt.Errorf("%s: there is nothing to show: %s", name, f.WhyEmpty())
	}
	return &voxFile{f, lattice.Box{Min: lo, Max: hi.Add(lattice.Diagonal(1))}, image.Pt(right-left+2, bottom-top+4)}, nil
}

// size returns the size of the model with blocks of so many voxels a side merged.
func (f *voxFile) size(merge int) lattice.Point {
	s := f.box.Size().Add(lattice.Diagonal(merge - 1))
	return lattice.Point{X: s.X / merge, Y: s.Y / merge, Z: s.Z / merge}
}

// model builds the model, merging blocks of so many voxels a side into one. A
// block looks like its nearest voxel, so thin parts and painted surfaces survive.
func (f *voxFile) model(merge int) *Model {
	size := f.size(merge)
	corner := lattice.Point{X: -size.X / 2, Y: -size.Y / 2, Z: 1 - size.Z}
	box := lattice.Box{Min: corner, Max: corner.Add(size)}
	grid := solid.NewGrid(box)
	var depths []int32
	if merge > 1 {
		depths = make([]int32, box.Volume())
	}
	for v := range f.Voxels() {
		p := upright(v).Sub(f.box.Min)
		to := p.Add(corner)
		if merge > 1 {
			to = lattice.Point{X: p.X / merge, Y: p.Y / merge, Z: p.Z / merge}.Add(corner)
			nearest := &depths[box.Index(to)]
			if grid.Has(to) && int32(p.Depth()) > *nearest {
				continue
			}
			*nearest = int32(p.Depth())
		}
		grid.Set(to, voxelOf(f.Palette[v.Color], f.Glows[v.Color]))
	}
	return &Model{grid: grid}
}
