package heif

import (
	"os"
	"path/filepath"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, name := range []string{"tiles.heic", "clear.heic", "tiles.avif"} {
		data, err := os.ReadFile(filepath.Join("../../../asset/testdata", name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Parse(data); err == nil && (p.Color.Grid.X < 1 || p.Color.Grid.Y < 1 || len(p.Color.Stream) > 16*len(data)) {
			t.Errorf("%d bytes gave %d, in a grid of %v", len(data), len(p.Color.Stream), p.Color.Grid)
		}
	})
}
