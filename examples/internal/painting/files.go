package painting

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
)

// Save writes files into a folder, or ends the program.
func Save(folder string, files map[string][]byte) {
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// Stale names the files that the folder lacks, or holds in another form.
func Stale(folder string, files map[string][]byte) (names []string) {
	for name, data := range files {
		stored, err := os.ReadFile(filepath.Join(folder, name))
		same := err == nil && bytes.Equal(stored, data)
		if filepath.Ext(name) == ".png" { // its compression may change with Go's version
			both := fstest.MapFS{"old": {Data: stored}, "new": {Data: data}}
			old, _ := asset.Image(both, "old")
			fresh, _ := asset.Image(both, "new")
			same = old != nil && reflect.DeepEqual(old, fresh)
		}
		if !same {
			names = append(names, name)
		}
	}
	return names
}
