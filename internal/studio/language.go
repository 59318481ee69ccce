//go:build !release

package studio

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/examples/channels"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

const english = "english"

// languages are English, and those of the example channels.
var languages = sync.OnceValue(func() []string {
	all := []string{english}
	files, _ := channels.Files.ReadDir(".") // they are built in
	for _, file := range files {
		all = append(all, stemOf(file.Name()))
	}
	return all
})

var commentLine = regexp.MustCompile(`(?m)^(#.*)?\n`)

// wordsOf returns a language's [words] table, without the comments, which would outlast it in a user's file.
func wordsOf(language string) string {
	const header = "\n[words]\n"
	text, _ := channels.Files.ReadFile(language + ".toml") // English has none
	if _, table, found := strings.Cut(string(text), header); found {
		return header + commentLine.ReplaceAllString(table, "")
	}
	return ""
}

// languageOf returns one of the languages, or "own".
func languageOf(channel document) string {
	for _, language := range languages() {
		if values, _ := tomledit.Parse(wordsOf(language)); reflect.DeepEqual(values["words"], channel.Values["words"]) {
			return language
		}
	}
	return "own"
}

func withLanguage(text, language string) (_ string, err error) {
	if !slices.Contains(languages(), language) {
		return "", asset.Unknown("language", language, languages())
	}
	// The words may be a key of the file, or else a table.
	if text, err = tomledit.Apply(text, tomledit.Edit{Key: "words"}); err != nil {
		return "", err
	}
	if values, _ := tomledit.Parse(text); values["words"] != nil {
		if text, err = tomledit.Apply(text, tomledit.Edit{Table: "words"}); err != nil {
			return "", err
		}
	}
	return strings.TrimLeft(strings.TrimRight(text, "\n")+"\n"+wordsOf(language), "\n"), nil
}

func wordsIn(channel document) words.Words {
	table, _ := channel.Values["words"].(map[string]any)
	all := words.Words{}
	for phrase, own := range table {
		all[asset.Fold(phrase)] = fmt.Sprint(own)
	}
	return all
}
