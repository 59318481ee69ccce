package main

import (
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/retaketest"
)

func TestTheTakeWinsAndEntersItsName(t *testing.T) {
	source, err := capture.Open(spec, capture.Config{Take: win}) // it checks the take's hash
	if err != nil {
		t.Fatal(err)
	}
	const want = `[{"name":"Pip","score":2050},{"name":"Mole","score":1200},{"name":"Newt","score":400}]`
	err = capture.Simulate(t.Context(), source, capture.SimOptions{}, func(o capture.Outcome) error {
		if !o.Ended || string(o.Result) != want {
			t.Errorf("ended %v, with the scores %s", o.Ended, o.Result)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestShots(t *testing.T) { retaketest.Shots(t, spec, retaketest.Options{}) }
