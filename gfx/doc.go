// Package gfx draws a game's frames on the CPU: shapes, sprites and text, on
// ordered layers with outlines and shadows, seen through a camera.
//
// A [Canvas] records what is drawn and paints it at [Canvas.End]. The same calls
// give the same pixels on every machine. Lengths are in pixels and angles in
// radians, clockwise; Y points down. Shapes have hard edges: a pixel is inside if
// its centre is. A canvas from [NewSmoothCanvas] takes the same calls, and makes a
// larger picture with smooth edges. Whatever is off screen, empty or placed at NaN
// draws nothing and costs almost nothing.
//
// Of the engine's public packages it imports only fmath.
package gfx
