//go:build !release

package studio

import (
	"cmp"
	"fmt"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// languageOf returns one of the built-in languages, or "own" for a channel that has words of its own.
func languageOf(channel document) string {
	if channel.Values["words"] != nil {
		return "own"
	}
	return cmp.Or(asset.Fold(channel.Values.Text("language")), words.English)
}

func withLanguage(text, language string) (_ string, err error) {
	if _, err := words.Language(language); err != nil {
		return "", err
	}
	key := tomledit.Edit{Key: "language"}
	if language != words.English {
		key.Value = language
	}
	// The words may be a key of the file, or else a table.
	if text, err = tomledit.Apply(text, key, tomledit.Edit{Key: "words"}); err != nil {
		return "", err
	}
	if values, _ := tomledit.Parse(text); values["words"] != nil {
		return tomledit.Apply(text, tomledit.Edit{Table: "words"})
	}
	return text, nil
}

func wordsIn(channel document) words.Words {
	all, _ := words.Language(channel.Values.Text("language")) // any other has none
	table, _ := channel.Values["words"].(map[string]any)
	for phrase, own := range table {
		all[asset.Fold(phrase)] = fmt.Sprint(own)
	}
	return all
}
