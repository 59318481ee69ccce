package retake

import (
	"image"

	"github.com/retake-engine/retake/fmath"
)

// Shot is a labelled screenshot. Only Label is required.
type Shot struct {
	// Label names the file, screenshot_LABEL.png.
	Label string
	// Tick is the number of ticks to run first. Zero means the end of the warm-up;
	// less than zero, before the first tick.
	Tick int
	// Event places the shot after the tick in which the game first logs that event, and AtEnd after
	// the one in which it ends. Tick then counts from there, and may be below zero.
	Event string
	AtEnd bool
	// Take is the path of the take whose run is shot, from the folder of package main. --take wins over it.
	Take string
	// Zoom, Camera and Mode make up its [View]. Mode may also be "debug".
	Zoom   float64
	Camera fmath.Vec
	Mode   string
	// Crop, if not empty, is the part of the picture to keep.
	Crop image.Rectangle

	// The rest are checks that need no baseline. They see the picture once it is cropped.

	// NotBlank requires more than one colour.
	NotBlank bool
	// NoPinholes forbids specks and cracks of background, one pixel thick, inside what is drawn.
	NoPinholes bool
	// SameAs is the label of another shot. Moved by Shift, it must equal this one
	// wherever the two overlap.
	SameAs string
	Shift  image.Point
	// Region, if not empty, is the only part that the checks look at.
	Region image.Rectangle
}
