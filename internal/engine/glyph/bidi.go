package glyph

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	class "golang.org/x/text/unicode/bidi"
)

func classOf(r rune) class.Class {
	properties, _ := class.LookupRune(r)
	return properties.Class()
}

// startsRightToLeft reports the direction of a text's first letter, outside any part that is isolated.
func startsRightToLeft(runes []rune) bool {
	depth := 0
	for _, r := range runes {
		switch c := classOf(r); {
		case c == class.FSI || c == class.LRI || c == class.RLI:
			depth++
		case c == class.PDI:
			depth = max(depth-1, 0)
		case depth == 0 && (c == class.L || c == class.R || c == class.AL):
			return c != class.L
		}
	}
	return false
}

// levels returns how deeply each character is nested in changes of direction. Odd is right to left.
func levels(runes []rune) []int {
	direction := bidi.LeftToRight
	if startsRightToLeft(runes) {
		direction = bidi.RightToLeft
	}
	all := make([]int, len(runes))
	runs := new(bidi.Paragraph).Segment(runes, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for j := run.Start; j < run.End; j++ {
			all[j] = int(run.Level)
		}
		if direction == bidi.LeftToRight && (run.Level == 0 || run.Level == 2) {
			separateNumbers(runes[run.Start:run.End], all[run.Start:run.End])
		}
	}
	return all
}

// separateNumbers restores what go-text loses by merging the runs of one direction:
// a number that belongs to right-to-left words is at level 2, and the text beside it at 0.
func separateNumbers(runes []rune, levels []int) {
	isDigit := func(i int) bool {
		return i < len(runes) && (classOf(runes[i]) == class.EN || classOf(runes[i]) == class.AN)
	}
	inNumber := levels[0] == 2
	for i, r := range runes {
		switch classOf(r) {
		case class.AN:
			inNumber = true
		case class.EN, class.ET, class.NSM, class.BN:
		case class.ES, class.CS:
			inNumber = inNumber && isDigit(i+1)
		default:
			inNumber = false
		}
		if levels[i] = 0; inNumber {
			levels[i] = 2
		}
	}
}

// reorder puts runs in the order in which they are seen, from the left.
func reorder(runs []run) {
	deepest := 0
	for _, r := range runs {
		deepest = max(deepest, r.level)
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
