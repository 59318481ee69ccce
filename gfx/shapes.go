package gfx

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// Rect fills a rectangle.
func (c *Canvas) Rect(r fmath.Rect, col Color) {
	c.frame.Rect(&c.pen, r, raster.Premultiply(col))
}

// RoundRect fills a rectangle whose corners have that radius, or the largest that fits.
func (c *Canvas) RoundRect(r fmath.Rect, radius float64, col Color) {
	c.frame.RoundRect(&c.pen, r, radius, raster.Premultiply(col))
}

// Circle fills a circle.
func (c *Canvas) Circle(center fmath.Vec, radius float64, col Color) {
	c.frame.Convex(&c.pen, []fmath.Vec{center}, radius, raster.Premultiply(col))
}

// Ring draws the edge of a circle, half of the width on each side of the radius.
func (c *Canvas) Ring(center fmath.Vec, radius, width float64, col Color) {
	if half := fmath.Mul(width, 0.5); half > 0 {
		c.frame.Ring(&c.pen, center, radius-half, radius+half, raster.Premultiply(col))
	}
}

// Line draws a line that ends squarely at a and b.
func (c *Canvas) Line(a, b fmath.Vec, width float64, col Color) {
	if width > 0 {
		side := b.Sub(a).Unit().Perp().Scale(width / 2)
		c.frame.Convex(&c.pen, []fmath.Vec{a.Sub(side), b.Sub(side), b.Add(side), a.Add(side)}, 0, raster.Premultiply(col))
	}
}

// Capsule fills everything within radius of the line from a to b.
func (c *Canvas) Capsule(a, b fmath.Vec, radius float64, col Color) {
	c.frame.Convex(&c.pen, []fmath.Vec{a, b}, radius, raster.Premultiply(col))
}

// Polyline draws a line through the points, with round corners and ends. It is one
// shape, so a translucent one is no darker at its corners or where it crosses itself.
func (c *Canvas) Polyline(points []fmath.Vec, width float64, col Color) {
	c.frame.Stroke(&c.pen, points, width/2, false, raster.Premultiply(col))
}

// Trail is a Polyline that widens from nothing at its first point to width at its last.
func (c *Canvas) Trail(points []fmath.Vec, width float64, col Color) {
	c.frame.Stroke(&c.pen, points, width/2, true, raster.Premultiply(col))
}

// Arc draws the part of a Ring between two angles, with square ends. It runs clockwise
// if to is the greater. With a width of twice the radius it is a slice of a pie.
func (c *Canvas) Arc(center fmath.Vec, radius, from, to, width float64, col Color) {
	if half := fmath.Mul(width, 0.5); half > 0 {
		c.frame.Sector(&c.pen, center, radius-half, radius+half, from, to-from, raster.Premultiply(col))
	}
}

// Polygon fills a polygon. It may be concave, and where it crosses itself it is still filled.
func (c *Canvas) Polygon(points []fmath.Vec, col Color) {
	c.frame.Polygon(&c.pen, points, raster.Premultiply(col))
}

// Gradient fills a rectangle with a blend of two colours, from its top edge to its bottom edge.
func (c *Canvas) Gradient(r fmath.Rect, top, bottom Color) {
	c.frame.Gradient(&c.pen, r, top, bottom)
}

// RadialGradient fills a circle with a blend of two colours, from its centre to its edge.
func (c *Canvas) RadialGradient(center fmath.Vec, radius float64, inner, outer Color) {
	c.frame.Radial(&c.pen, center, radius, raster.Premultiply(inner), raster.Premultiply(outer))
}

// Glow draws a soft spot of colour that dies away to nothing at radius. With the blend [Add] it is a light.
func (c *Canvas) Glow(center fmath.Vec, radius float64, col Color) {
	c.frame.Glow(&c.pen, center, radius, raster.Premultiply(col))
}
