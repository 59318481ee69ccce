//go:build !release

package studio

import (
	"context"
	"strings"
	"sync"

	"golang.org/x/text/unicode/runenames"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/internal/ebb/project"
)

// face is one that a fighter can be given.
type face struct {
	Face string `json:"face"`
	// Name is empty for a flag that no cast has. A browser can put its Region into words.
	Name   string `json:"name"`
	Region string `json:"region,omitempty"`
	// Also has other names that people search by.
	Also string `json:"also,omitempty"`
}

var otherNames = map[string]string{
	"CI": "ivory coast", "GB": "great britain", "US": "america", "NL": "holland", "TR": "turkey", "CZ": "czech republic", "MM": "burma", "AE": "uae",
	"CV": "cape verde cabo", "SZ": "swaziland", "CD": "drc democratic republic", "TL": "east timor", "VA": "holy see",
}

// faces lists the members of each cast, and the font's flags and its emoji of one character.
func (s *studio) faces(context.Context, nothing) (map[string][]face, error) {
	groups, named := map[string][]face{"emoji": allEmoji()}, map[string]string{}
	for _, cast := range project.CastNames() {
		members, err := project.Members(nil, cast)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			groups[cast], named[m.Face] = append(groups[cast], face{Face: m.Face, Name: m.Name}), m.Name
		}
	}
	groups["countries"] = nil
	for _, flag := range allFlags() {
		if flag.Region != "" {
			flag.Name = named[flag.Face]
		}
		groups["countries"] = append(groups["countries"], flag)
	}
	return groups, nil
}

func canDraw(text string) bool {
	_, err := emoji.Sprite(text, 1)
	return err == nil
}

var allEmoji = sync.OnceValue(func() (all []face) {
	for _, block := range [][2]rune{{0x1f600, 0x1f64f}, {0x1f900, 0x1faff}, {0x1f300, 0x1f5ff}, {0x1f680, 0x1f7ff}, {0x2600, 0x2b55}} {
		for r := block[0]; r <= block[1]; r++ {
			if canDraw(string(r)) {
				all = append(all, face{Face: string(r), Name: strings.ToLower(runenames.Name(r))})
			}
		}
	}
	return all
})

var allFlags = sync.OnceValue(func() (all []face) {
	const letters, regionalA, tags, endOfTags = 26, '🇦', 0xe0000, "\U000e007f"
	for i := range rune(letters * letters) {
		first, second := i/letters, i%letters
		if flag, region := string([]rune{regionalA + first, regionalA + second}), string([]rune{'A' + first, 'A' + second}); canDraw(flag) {
			all = append(all, face{Face: flag, Region: region, Also: otherNames[region]})
		}
	}
	for _, part := range [][2]string{{"England", "gbeng"}, {"Scotland", "gbsct"}, {"Wales", "gbwls"}} {
		all = append(all, face{Face: "🏴" + strings.Map(func(r rune) rune { return tags + r }, part[1]) + endOfTags, Name: part[0]})
	}
	return all
})
