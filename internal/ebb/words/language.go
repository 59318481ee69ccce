package words

import (
	"embed"
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
)

//go:embed languages
var languages embed.FS

// English is the language that needs no words.
const English = "english"

// Languages lists English, and those that are built in.
func Languages() []string {
	all := []string{English}
	files, _ := languages.ReadDir("languages") // they are built in
	for _, file := range files {
		all = append(all, strings.TrimSuffix(file.Name(), ".toml"))
	}
	return all
}

// Language returns the words of one, in any letter case.
func Language(name string) (Words, error) {
	w, table := Words{}, map[string]string{}
	if !slices.Contains(Languages(), asset.Fold(name)) {
		return w, asset.Unknown("language", name, Languages())
	} else if asset.Fold(name) == English {
		return w, nil
	}
	_, err := asset.TOML(languages, "languages/"+asset.Fold(name)+".toml", &table)
	maps.Copy(w, table) // whose keys are in lower case
	return w, err
}

// Translated returns the phrases that the built-in languages have, which include the usual names of moves.
func Translated() []string {
	w, _ := Language(Languages()[1]) // it is built in
	return slices.Sorted(maps.Keys(w))
}
