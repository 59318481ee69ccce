//go:build !release

package studio

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// document is a match file or a channel file.
type document struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Values is nil if the text is not TOML.
	Values tomledit.Table `json:"values"`
}

func isTOML(name string) bool { return endingOf(name) == ".toml" }

func newDocument(name, text string) document {
	values, _ := tomledit.Parse(text) // the game explains it better
	if _, err := json.Marshal(values); err != nil {
		values = nil // TOML has nan, and JSON has not
	}
	return document{name, text, values}
}

// files returns an edit for each key that names a picture or a song, whose value is that file's path from the folder.
func (d document) files() (keys []tomledit.Edit) {
	add := func(table string, index int, from tomledit.Table, key string) {
		if value := strings.TrimSpace(from.Text(key)); picture.IsFile(value) || key == "music" && value != "" {
			keys = append(keys, tomledit.Edit{Table: table, Index: index, Key: key, Value: asset.Resolve(d.Name, value)})
		}
	}
	add("", 0, d.Values, "logo")
	add("", 0, d.Values, "music")
	for i, fighter := range d.Values.List("fighter") {
		add("fighter", i, fighter, "face")
	}
	for i, weapon := range d.Values.List("weapon") {
		add("weapon", i, weapon, "emoji")
	}
	return keys
}

// movedTo returns the text for a copy in another place, whose paths lead to the same files.
func (d document) movedTo(dir string) (string, error) {
	if dir == path.Dir(d.Name) {
		return d.Text, nil
	}
	keys := d.files()
	for i, key := range keys {
		if rel, err := filepath.Rel(dir, fmt.Sprint(key.Value)); err == nil { // an absolute path stays
			keys[i].Value = filepath.ToSlash(rel)
		}
	}
	return tomledit.Apply(d.Text, keys...)
}
