package main

import (
	"bytes"
	"os"
	"path"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
)

func TestTheArtIsWhatIsPainted(t *testing.T) {
	for name, data := range paintAll() {
		stored, err := os.ReadFile("../art/" + name)
		if err != nil {
			t.Fatal(err)
		}
		same := bytes.Equal(stored, data)
		if path.Ext(name) == ".png" { // its compression may change with Go's version
			files := fstest.MapFS{"old": {Data: stored}, "new": {Data: data}}
			old, _ := asset.Image(files, "old")
			fresh, _ := asset.Image(files, "new")
			same = old != nil && reflect.DeepEqual(old, fresh)
		}
		if !same {
			t.Errorf("art/%s is out of date; run go generate", name)
		}
	}
}
