package main

import (
	"testing"

	"github.com/retake-engine/retake/retaketest"
)

// Each take is a reader who presses through the pages: one answers with the mouse, and the other with the keys.
func TestBothEndings(t *testing.T) {
	for _, ending := range []string{"sail", "moths"} {
		retaketest.Shots(t, game, retaketest.Options{Take: "testdata/" + ending + ".json", Dir: "testdata/" + ending})
	}
}
