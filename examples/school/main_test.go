package main

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/retaketest"
)

func TestShots(t *testing.T) { retaketest.Shots(t, game, retaketest.Options{}) }

func TestEndings(t *testing.T) {
	for take, want := range map[string]string{"win.json": "won", "testdata/desk.json": "won", "": "time up", "testdata/ink.json": "lost"} {
		source, err := capture.Open(game, capture.Config{Take: take, Note: func(note string) {
			if !strings.Contains(note, "under rules 1") { // as desk.json is, which was recorded before there was a yard
				t.Error(note)
			}
		}})
		if err != nil {
			t.Fatal(err)
		}
		err = capture.Simulate(t.Context(), source, capture.SimOptions{}, func(run capture.Outcome) error {
			if run.Verdict != want {
				t.Errorf("take %q: %s, want %s", take, run.Verdict, want)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
