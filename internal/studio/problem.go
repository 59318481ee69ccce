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
	// InChannel says which of the two files has it.
	InChannel bool `json:"inChannel"`
}

var (
	placed = regexp.MustCompile(`(?s)^(.*?):(\d+): (.*)`)
	// strength is a message about one trait, which has a field of its own.
	strength = regexp.MustCompile(`^(\w+) is [-\d]`)
	// forThePage rewords advice that suits only a terminal.
	forThePage = strings.NewReplacer(" (the verb weapons lists them)", "", "with --font FILE", `by putting it in the folder, and adding font = "FILE" at the top of the match, under File`,
		", and this run has rules", ", which you can choose under Match; this has rules")
)

// locate finds the field that an error of the game's is about.
func (p *matchFiles) locate(message string) *problem {
	message = forThePage.Replace(message)
	found := &problem{Message: message, Whole: message}
	if parts := placed.FindStringSubmatch(message); parts != nil {
		line, _ := strconv.Atoi(parts[2])
		switch parts[1] {
		case p.Match.Name:
			found.Field, found.Message = tomledit.KeyAt(p.Match.Text, line), parts[3]
			if trait := strength.FindStringSubmatch(found.Message); trait != nil && strings.HasSuffix(found.Field, ".traits") {
				found.Field += "." + trait[1]
			}
		case p.Channel.Name:
			found.Field, found.Message, found.InChannel = "channel."+tomledit.KeyAt(p.Channel.Text, line), parts[3], true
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
			found.Field, found.InChannel = "channel."+key.Key, true
		}
	}
	return found
}
