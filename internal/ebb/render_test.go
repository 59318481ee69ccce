//go:build !release

package ebb

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/retake-engine/retake/capture"
)

// BenchmarkRender is for profiling; internal/dev/bench measures the ratios.
func BenchmarkRender(b *testing.B) {
	for b.Loop() {
		for _, options := range []map[string]string{
			{"matchup": "saw,boomerang"}, {"matchup": "dagger,sword", "theme": "desert", "portrait": "true"}, {"matchup": "bow,gun", "theme": "snow"},
		} {
			source, err := capture.Open(Spec(), capture.Config{Options: options})
			if err == nil {
				_, err = capture.Render(context.Background(), source.WithSeed(7), capture.RenderOptions{Path: filepath.Join(b.TempDir(), "a.mp4")})
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
