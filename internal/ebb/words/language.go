package words

import (
	"embed"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/language"

	"github.com/retake-engine/retake/asset"
)

//go:embed languages
var languages embed.FS

// English is the language that needs no words.
const English = "english"

// tags has the built-in languages, each of which but English has a file.
var tags = map[string]language.Tag{
	English: language.English, "arabic": language.Arabic, "chinese": language.SimplifiedChinese, "french": language.French, "german": language.German,
	"hindi": language.Hindi, "indonesian": language.Indonesian, "japanese": language.Japanese, "korean": language.Korean,
	"portuguese": language.Portuguese, "russian": language.Russian, "spanish": language.Spanish, "turkish": language.Turkish,
}

// Languages lists English, and then the others that are built in.
func Languages() []string {
	return append([]string{English}, slices.DeleteFunc(slices.Sorted(maps.Keys(tags)), func(name string) bool { return name == English })...)
}

// Language returns one by its name, or by a code such as "it" or "zh-TW". One that is not built in has no words.
func Language(name string) (w Words, err error) {
	var named bool
	if w.Tag, named = tags[asset.Fold(name)]; !named {
		if w.Tag, err = language.Parse(asset.Fold(name)); err != nil {
			return w, fmt.Errorf(`%w, or give a code such as "it"`, asset.Unknown("language", name, Languages()))
		}
	}
	if file := w.Language(); file != "" && file != English {
		_, err = asset.TOML(languages, "languages/"+file+".toml", &w.own) // which puts the keys in lower case
	}
	return w, err
}

// Language returns the name of the built-in one that has its language and its script, or "".
func (w Words) Language() string {
	kind := func(t language.Tag) string {
		base, _ := t.Base()
		script, _ := t.Script()
		return base.String() + script.String()
	}
	for name, tag := range tags {
		if kind(tag) == kind(w.Tag) {
			return name
		}
	}
	return ""
}

// Translated returns the phrases that the built-in languages have, which include the usual names of moves and the casts.
func Translated() []string {
	w, _ := Language(Languages()[1]) // it is built in
	return slices.Sorted(maps.Keys(w.own))
}
