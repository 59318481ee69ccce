//go:build !release

package studio

import (
	"cmp"
	"fmt"

	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

func languageOf(channel document) string {
	if channel.Values["words"] != nil {
		return "own"
	}
	return wordsIn(channel).Language()
}

// setLanguage also drops the channel's own words, which were for another.
func (d *document) setLanguage(language string) error {
	if _, err := words.Language(language); err != nil {
		return err
	}
	key := tomledit.Edit{Key: "language"}
	if language != words.English {
		key.Value = language
	}
	return d.apply(key, tomledit.Edit{Key: "words"})
}

func wordsIn(channel document) words.Words {
	all, _ := words.Language(cmp.Or(channel.Values.Text("language"), words.English)) // opening it says what is wrong
	table, _ := channel.Values["words"].(map[string]any)
	for phrase, own := range table {
		all.Set(phrase, fmt.Sprint(own))
	}
	return all
}
