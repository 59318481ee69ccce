package retake

import (
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
)

// DrawBody fills each enabled shape of a body, where it now is. A line with no thickness is drawn one pixel wide.
func DrawBody(c *gfx.Canvas, b physics.Body, color gfx.Color) {
	for shape := range b.Shapes() {
		if !shape.Enabled() {
			continue
		}
		switch points, radius := shape.Outline(); {
		case len(points) == 1:
			c.Circle(points[0], radius, color)
		case len(points) == 2 || points[1] == points[len(points)-1]: // a chain's points run there and back
			c.Polyline(points[:len(points)/2+1], max(radius+radius, 1), color)
		default:
			c.Polygon(points, color)
		}
	}
}
