// Package window is the only code that touches a screen, a speaker or a
// keyboard. It shows finished pictures, plays finished samples, and reports
// controls by name. The build tag "nowindow" leaves the devices out.
//
// It imports Ebitengine and oto, and no other package of the engine.
package window

import "image"

// Options describe the window.
type Options struct {
	Title string
	// Size is the size of the game, and Scale how many times larger the window
	// starts. Zero means as large as fits the monitor with room to spare.
	Size       image.Point
	Scale      int
	Fullscreen bool
	// Smooth stretches the picture to fit the window, where pixel art is enlarged only by whole numbers.
	Smooth bool
}

// Change is a control's new value: 1 or 0 for a button, and -1 to 1 for an axis.
type Change struct {
	Control string
	Value   float64
}

// Input is what the user did since the last frame.
type Input struct {
	Changes []Change
	// Text is what was typed, with "\b" for Backspace and "\n" for Enter.
	Text string
	// Pointer is the pixel under the mouse, if Pointing says that there is one.
	Pointer  image.Point
	Pointing bool
}

// Frame is called once for each refresh of the screen, and returns the picture
// to show. A nil picture closes the window.
type Frame func(Input) *image.RGBA

// place returns where a picture goes on a screen: centred, at the largest whole
// scale that fits. Only a screen smaller than the picture shrinks it.
func place(picture, screen image.Point) image.Rectangle {
	if scale := min(screen.X/picture.X, screen.Y/picture.Y); scale > 0 {
		return centre(picture.Mul(scale), screen)
	}
	return fit(picture, screen)
}

// fit is like place, but at any scale.
func fit(picture, screen image.Point) image.Rectangle {
	size := image.Pt(screen.X, screen.X*picture.Y/picture.X)
	if size.Y > screen.Y {
		size = image.Pt(screen.Y*picture.X/picture.Y, screen.Y)
	}
	return centre(size, screen)
}

func centre(size, screen image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(screen.Sub(size).Div(2))
}
