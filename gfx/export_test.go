package gfx

import "image"

// EndSlowly is End by the per-pixel renderer.
func (c *Canvas) EndSlowly() *image.RGBA {
	c.frame.Background = c.view.background
	return c.frame.RenderSlowly()
}

// Blank returns a new canvas of c's size and look.
func (c *Canvas) Blank() *Canvas {
	if c.smooth {
		return NewSmoothCanvas(c.Size().X, c.Size().Y, c.density)
	}
	return NewCanvas(c.Size().X, c.Size().Y)
}
