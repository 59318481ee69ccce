package gfx

import "image"

// EndSlowly is End by the per-pixel renderer.
func (c *Canvas) EndSlowly() *image.RGBA { return c.frame.RenderSlowly() }
