package glyph

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

const leftToRightMark, rightToLeftMark = "\u200e", "\u200f"

// Wrap breaks a paragraph into lines that fit, where Unicode's rules allow. It breaks
// inside a word only if that does not fit alone. A line has at least one character.
func Wrap(paragraph string, fits func(line string) bool) []string {
	runes := []rune(paragraph)
	rightToLeft := startsRightToLeft(runes)
	text := func(start, end int) string {
		line := strings.TrimRight(string(runes[start:end]), " \t\r")
		// A line takes its direction from its first letter, so one that starts against its paragraph needs a mark.
		switch own := startsRightToLeft(runes[start:end]); {
		case own == rightToLeft || line == "":
			return line
		case rightToLeft:
			return rightToLeftMark + line
		default:
			return leftToRightMark + line
		}
	}
	var words, characters []int // where each ends
	var s segmenter.Segmenter
	s.Init(runes)
	for each := s.LineIterator(); each.Next(); {
		words = append(words, each.Line().Offset+len(each.Line().Text))
	}
	for _, g := range graphemes(runes) {
		characters = append(characters, g.end)
	}
	// longest returns the last of the ends after start up to which the text fits, or start.
	longest := func(start int, ends []int) int {
		next, _ := slices.BinarySearch(ends, start+1)
		best := start
		for _, end := range ends[next:] {
			if !fits(text(start, end)) {
				break
			}
			best = end
		}
		return best
	}
	var lines []string
	for start := 0; start < len(runes); {
		end := start
		// No word of more than this is measured whole, so that a text without breaks takes linear time.
		const longestWord = 256
		if next, _ := slices.BinarySearch(words, start+1); words[next]-start <= longestWord {
			end = longest(start, words)
		}
		if end == start {
			next, _ := slices.BinarySearch(characters, start+1)
			end = max(longest(start, characters), characters[next])
		}
		for end < len(runes) && runes[end] == ' ' {
			end++
		}
		lines, start = append(lines, text(start, end)), end
	}
	if lines == nil {
		return []string{""}
	}
	return lines
}
