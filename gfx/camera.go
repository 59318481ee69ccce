package gfx

import (
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
)

const (
	maxShakes = 8  // at once; one more replaces the weakest
	shakeRate = 40 // changes of direction a second
)

// Camera chooses what world layers show. The zero Camera shows the world from
// (0, 0), pixel for pixel. It always moves the picture by whole pixels of its own, so
// nothing shimmers. A copy of a Camera is independent of the original.
type Camera struct {
	Offset fmath.Vec // the world point at the top left, at zoom 1
	Zoom   float64   // about the centre of the canvas; zero means 1

	shakes [maxShakes]shake
	count  uint64 // of shakes so far; it seeds the next one's path
}

type shake struct {
	pixels, seconds, age float64
	seed                 uint64
}

func (s *shake) strength() float64 {
	if s.age >= s.seconds {
		return 0
	}
	return fmath.Mul(s.pixels, 1-s.age/s.seconds)
}

// Shake jolts the picture by up to that many pixels each way, dying away over
// that many seconds. Shakes add up. They use none of the game's random streams.
func (cam *Camera) Shake(pixels, seconds float64) {
	if ok := pixels > 0 && seconds > 0; !ok {
		return
	}
	weakest := &cam.shakes[0]
	for i := range cam.shakes {
		if s := &cam.shakes[i]; s.strength() < weakest.strength() {
			weakest = s
		}
	}
	cam.count++
	*weakest = shake{pixels: pixels, seconds: seconds, seed: cam.count}
}

// Step advances the shakes by dt seconds.
func (cam *Camera) Step(dt float64) {
	for i := range cam.shakes {
		if s := &cam.shakes[i]; s.age < s.seconds && dt > 0 {
			s.age += dt
		}
	}
}

// ToScreen returns where a world point appears on a canvas of that size, shakes included.
func (cam Camera) ToScreen(p fmath.Vec, size image.Point) fmath.Vec {
	return p.Scale(cam.zoom()).Add(vec(cam.shift(size, 1)))
}

// ToWorld returns the world point that appears at p on a canvas of that size.
func (cam Camera) ToWorld(p fmath.Vec, size image.Point) fmath.Vec {
	return p.Sub(vec(cam.shift(size, 1))).Scale(1 / cam.zoom())
}

func (cam *Camera) zoom() float64 {
	if cam.Zoom > 0 {
		return cam.Zoom
	}
	return 1
}

// shift returns the pixel at which the world's origin appears, with density pixels to each of size's.
func (cam *Camera) shift(size image.Point, density float64) image.Point {
	var jolt fmath.Vec
	for i := range cam.shakes {
		if s := &cam.shakes[i]; s.strength() > 0 {
			t := fmath.Mul(s.age, shakeRate) + 0.5
			jolt = jolt.Add(fmath.V(fmath.Noise(2*s.seed, t), fmath.Noise(2*s.seed+1, t)).Scale(s.strength()))
		}
	}
	middle, zoom := vec(size).Scale(0.5), cam.zoom()
	return raster.Whole(middle.Sub(middle.Add(cam.Offset).Scale(zoom)).Scale(density)).Add(raster.Whole(jolt.Scale(density)))
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }
