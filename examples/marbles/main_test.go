package main

import (
	"testing"

	"github.com/retake-engine/retake/retaketest"
)

func TestShots(t *testing.T) { retaketest.Shots(t, game, retaketest.Options{}) }
