//go:build nowindow

package window

import (
	"errors"
	"image"
)

var errLeftOut = errors.New(`this program was built with the tag "nowindow", and cannot open a window`)

// Run fails in this build.
func Run(Options, Frame) error { return errLeftOut }

// Show fails in this build.
func Show([]*image.RGBA) ([]*image.RGBA, error) { return nil, errLeftOut }

// Controls is empty in this build.
func Controls() []string { return nil }

// Speaker is silent in this build.
type Speaker struct{}

// NewSpeaker returns a speaker that drops its samples.
func NewSpeaker(func(string)) *Speaker { return &Speaker{} }

// Play does nothing in this build.
func (*Speaker) Play([]float32) {}
