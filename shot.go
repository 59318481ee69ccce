package retake

import (
	"image"

	"github.com/retake-engine/retake/fmath"
)

// Shot is a labelled screenshot. Only Label is required.
type Shot struct {
	// Label names the file, screenshot_LABEL.png.
	Label string
	// Tick is the number of ticks to run first. Zero means the end of the warm-up.
	Tick int
	// Zoom, Camera and Mode make up its [View]. Mode may also be "debug".
	Zoom   float64
	Camera fmath.Vec
	Mode   string
	// Crop, if not empty, is the part of the picture to keep.
	Crop image.Rectangle
}
