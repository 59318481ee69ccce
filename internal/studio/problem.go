//go:build !release

package studio

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// problem is a mistake that the game found.
type problem struct {
	// Field is a key such as "fighter[0].hp" or "channel.logo", or empty.
	Field   string `json:"field"`
	Message string `json:"message"`
	// Whole has the file and line too.
	Whole string `json:"whole"`
	// File is the one that has it. The fields of any but the match start with its name.
	File file `json:"file"`
}

var (
	placed = regexp.MustCompile(`(?s)^(.*?):(\d+): (.*)`)
	// strength is a message about one trait, which has a field of its own.
	strength = regexp.MustCompile(`^(\w+) is [-\d]`)
	// forThePage rewords advice that suits only a terminal.
	forThePage = strings.NewReplacer(" (the verb weapons lists them)", "", "with --font FILE", "under Look",
		", and this run has rules", ", which you can choose under Match; this has rules")
)

func (f file) field(key string) string {
	if f == matchFile {
		return key
	}
	return string(f) + "." + key
}

// locate finds the field that an error of the game's is about.
func (p *matchFiles) locate(message string) *problem {
	message = forThePage.Replace(message)
	found := &problem{Message: message, Whole: message, File: matchFile}
	if parts := placed.FindStringSubmatch(message); parts != nil {
		line, _ := strconv.Atoi(parts[2])
		for _, f := range allFiles {
			if d := p.file(f); d.Name == parts[1] {
				found.Field, found.Message, found.File = f.field(tomledit.KeyAt(d.Text, line)), parts[3], f
			}
		}
		if trait := strength.FindStringSubmatch(found.Message); trait != nil && strings.HasSuffix(found.Field, ".traits") {
			found.Field += "." + trait[1]
		}
		return found
	}
	// Any other error that is about a file names it.
	named := func(key fileKey) bool {
		return slices.ContainsFunc(key.paths, func(name string) bool { return strings.Contains(message, path.Base(name)) })
	}
	for _, key := range p.Match.files(".") {
		if named(key) && key.Table == "" {
			found.Field = key.Key
		}
	}
	for _, key := range p.Channel.files(".") {
		if named(key) {
			found.Field, found.File = channelFile.field(key.Key), channelFile
		}
	}
	return found
}
