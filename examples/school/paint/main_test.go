package main

import (
	"testing"

	"github.com/retake-engine/retake/examples/internal/painting"
)

func TestTheLevelHasWhatIsPainted(t *testing.T) {
	for _, name := range painting.Stale("../level", paintAll()) {
		t.Errorf("level/%s is out of date; run go generate", name)
	}
}
