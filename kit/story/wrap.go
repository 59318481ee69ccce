package story

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Japanese lines may break between any two characters, except before the first
// of these sets or after the second.
const (
	neverFirst = "、。，．・：；？！゛゜ヽヾゝゞ々ー～〜…‥）］｝」』】〕〉》’”" +
		"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ｡､｣ｰﾞﾟ,.:;?!)]}%　"
	neverLast = "（［｛「『【〔〈《‘“｢([{"
)

// isWide reports whether a character is from the Japanese scripts or their punctuation.
func isWide(r rune) bool { return r >= 0x2E80 }

func canBreak(before, after rune) bool {
	switch {
	case after == ' ':
		return false
	case before == ' ':
		return true
	case joins(before, after), unicode.Is(unicode.Hangul, before) && unicode.Is(unicode.Hangul, after):
		return false
	case strings.ContainsRune(neverFirst, after) || strings.ContainsRune(neverLast, before):
		return false
	}
	return isWide(before) || isWide(after) || before == '-' || before == '―' && after != '―'
}

// joins reports whether two characters may be parts of one letter or emoji.
func joins(before, after rune) bool {
	const joiner = '\u200d'
	isSkinTone, isFlag := after >= 0x1F3FB && after <= 0x1F3FF, unicode.Is(unicode.Regional_Indicator, before) && unicode.Is(unicode.Regional_Indicator, after)
	return before == joiner || after == joiner || unicode.IsMark(after) || isSkinTone || isFlag
}

// wrap breaks text into lines that fit. A word that is too long for a line is cut.
func wrap(text string, fits func(line string) bool) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		for more := true; more; more = paragraph != "" {
			n := firstLine(paragraph, fits)
			lines, paragraph = append(lines, strings.TrimRight(paragraph[:n], " ")), strings.TrimLeft(paragraph[n:], " ")
		}
	}
	return lines
}

// firstLine returns how many bytes of a paragraph go on its first line.
func firstLine(text string, fits func(string) bool) int {
	end, before := 0, rune(0)
	for i, r := range text + "\n" {
		if i == len(text) || i > 0 && canBreak(before, r) {
			if !fits(strings.TrimRight(text[:i], " ")) {
				break
			}
			end = i
		}
		before = r
	}
	if end > 0 {
		return end
	}
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if before, _ := utf8.DecodeLastRuneInString(text[:end]); end > 0 && !joins(before, r) && !fits(text[:end+size]) {
			break
		}
		end += size
	}
	return end
}
