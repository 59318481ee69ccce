//go:build !release

package studio

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/match"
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
	if seed, ok := values["seed"].(int64); ok {
		values["seed"] = fmt.Sprint(seed) // JavaScript would round it
	}
	return document{name, text, values}
}

func (d document) resolve(name string) string { return asset.Resolve(d.Name, strings.TrimSpace(name)) }

// song returns the file's own music, as --music would name it in the folder.
func (d document) song() string {
	return options{"music": strings.TrimSpace(d.Values.Text("music"))}.mapPaths(d.resolve)["music"]
}

// fileKey is a key that names files, with their paths from the folder.
type fileKey struct {
	tomledit.Edit
	paths []string
}

func (d document) files() (keys []fileKey) {
	add := func(table string, index int, from tomledit.Table, key string) {
		k := fileKey{Edit: tomledit.Edit{Table: table, Index: index, Key: key}}
		values, isList := from[key].([]any)
		if !isList {
			values = []any{from[key]}
		}
		for _, value := range values {
			if name, _ := value.(string); picture.IsFile(strings.TrimSpace(name)) || (options{key: strings.TrimSpace(name)}).paths(key) != nil {
				k.paths = append(k.paths, d.resolve(name))
			}
		}
		if k.paths != nil {
			keys = append(keys, k)
		}
	}
	for _, key := range append([]string{"logo"}, match.PathFlags...) {
		add("", 0, d.Values, key)
	}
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
	var edits []tomledit.Edit
	for _, k := range d.files() {
		for i := range k.paths {
			k.paths[i] = pathFrom(dir, k.paths[i])
		}
		if k.Value = k.paths[0]; len(k.paths) > 1 {
			k.Value = listOf(k.paths)
		}
		edits = append(edits, k.Edit)
	}
	return tomledit.Apply(d.Text, edits...)
}

func pathFrom(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil { // an absolute path stays
		return filepath.ToSlash(rel)
	}
	return name
}
