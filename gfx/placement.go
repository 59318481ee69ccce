package gfx

import "github.com/retake-engine/retake/internal/engine/raster"

// placement implements [raster.Placement].
func (c *Canvas) placement() raster.Matrix {
	m, scale := c.pen.Matrix, 1/float64(c.density)
	return raster.Matrix{X: m.X.Scale(scale), Y: m.Y.Scale(scale), Origin: m.Origin.Add(vec(c.pen.Shift)).Scale(scale)}
}
