package main

import (
	"testing"

	"github.com/retake-engine/retake/examples/internal/painting"
)

func TestTheArtIsWhatIsPainted(t *testing.T) {
	for _, name := range painting.Stale("../art", paintAll()) {
		t.Errorf("art/%s is out of date; run go generate", name)
	}
}
