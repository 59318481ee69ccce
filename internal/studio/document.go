//go:build !release

package studio

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// document is a match file, a channel file or a collection.
type document struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Values is nil if the text is not TOML.
	Values tomledit.Table `json:"values"`
	// IDs has a number for each fighter and weapon, which stays with it when others come, go or move.
	IDs map[string][]int `json:"ids"`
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
	return document{Name: name, Text: text, Values: values}
}

// apply changes its text. The tables keep their ids, so the caller sees to any that it adds, removes or moves.
func (d *document) apply(edits ...tomledit.Edit) error {
	text, err := tomledit.Apply(d.Text, edits...)
	if err == nil {
		d.Text, d.Values = text, newDocument(d.Name, text).Values
	}
	return err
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

// mapPaths returns a key's value with each path in it changed. Moves have pictures of their own.
func mapPaths(key string, value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		if name := strings.TrimSpace(value); slices.Contains([]string{"logo", "face", "emoji"}, key) && picture.IsFile(name) || (options{key: name}).paths(key) != nil {
			return change(name)
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = mapPaths(key, item, change)
		}
		return list
	case map[string]any:
		table := maps.Clone(value)
		for _, inner := range []string{"face", "emoji"} {
			if table[inner] != nil {
				table[inner] = mapPaths(inner, table[inner], change)
			}
		}
		return table
	}
	return value
}

// files returns the keys that name some, each with the value that it would have in a file in dir.
func (d document) files(dir string) (keys []fileKey) {
	add := func(table string, index int, from tomledit.Table, names ...string) {
		for _, key := range names {
			k := fileKey{Edit: tomledit.Edit{Table: table, Index: index, Key: key}}
			k.Value = mapPaths(key, from[key], func(name string) string {
				k.paths = append(k.paths, d.resolve(name))
				return pathFrom(dir, d.resolve(name))
			})
			if k.paths != nil {
				keys = append(keys, k)
			}
		}
	}
	add("", 0, d.Values, append([]string{"logo", "weapons", "melody", "backdrop"}, project.PathFlags...)...)
	for _, table := range []string{"fighter", "weapon", "pickup"} {
		for i, item := range d.Values.List(table) {
			add(table, i, item, "face", "emoji", "move")
		}
	}
	return keys
}

// movedTo returns the text for a copy in another place, whose paths lead to the same files.
func (d document) movedTo(dir string) (string, error) {
	if dir == path.Dir(d.Name) {
		return d.Text, nil
	}
	var edits []tomledit.Edit
	for _, k := range d.files(dir) {
		edits = append(edits, k.Edit)
	}
	return tomledit.Apply(d.Text, edits...)
}

// collections returns the paths of the files that its key weapons names.
func (d document) collections() (paths []string) {
	mapPaths("weapons", d.Values["weapons"], func(name string) string {
		paths = append(paths, d.resolve(name))
		return name
	})
	return paths
}

func pathFrom(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil { // an absolute path stays
		return filepath.ToSlash(rel)
	}
	return name
}
