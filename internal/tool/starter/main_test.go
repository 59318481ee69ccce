package main

import (
	"testing"

	"github.com/retake-engine/retake/retaketest"
)

// TestShots compares the game's Shots with the pictures in testdata. After a
// change that you meant, accept the new ones with RETAKE_UPDATE=1 go test.
func TestShots(t *testing.T) { retaketest.Shots(t, game, retaketest.Options{}) }
