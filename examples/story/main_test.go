package main

import (
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/retaketest"
)

// Each take is a reader who presses through the pages: one answers with the mouse, and the other with the keys.
func TestBothEndings(t *testing.T) {
	for _, ending := range []string{"sail", "moths"} {
		retaketest.Shots(t, game, retaketest.Options{Take: "testdata/" + ending + ".json", Dir: "testdata/" + ending})
	}
}

func TestATakeOfRules1StillRepeats(t *testing.T) {
	source, err := capture.Open(game, capture.Config{Take: "testdata/rules1.json"}) // it checks the take's hash
	if err != nil {
		t.Fatal(err)
	}
	err = capture.Simulate(t.Context(), source, capture.SimOptions{}, func(o capture.Outcome) error {
		if !o.Ended || o.Ticks != 3520 {
			t.Errorf("ended %v, at tick %d", o.Ended, o.Ticks)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
