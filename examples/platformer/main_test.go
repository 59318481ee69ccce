package main

import (
	"testing"

	"github.com/retake-engine/retake/retaketest"
)

// The shots repeat win.json, which is checked against its hash, to its first star and to its end.
func TestTheTakeWins(t *testing.T) { retaketest.Shots(t, spec, retaketest.Options{}) }
