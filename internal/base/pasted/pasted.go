// Package pasted undoes what chats, web pages and input methods do to text
// that is meant for a program. It imports only the standard library.
package pasted

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Rune returns the ASCII character that r stands for, or -1 if r is invisible, or else r.
func Rune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Zs, r):
		return ' '
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−':
		return '-'
	case r == '\u200b' || r == '\u2060' || r == '\ufeff':
		return -1
	}
	return r
}

// Code tidies TOML or JSON: outside strings and comments it applies [Rune], and empties
// the lines of a Markdown fence. Lines keep their numbers, and valid text is unchanged.
func Code(text string) string {
	var out strings.Builder
	for blankSoFar := true; text != ""; {
		r, n := utf8.DecodeRuneInString(text)
		switch {
		case blankSoFar && FenceLength(text) > 0:
			n = lineLength(text)
		case r == '#':
			n = lineLength(text)
			out.WriteString(text[:n])
		case r == '"' || r == '\'':
			n = stringLength(text)
			out.WriteString(text[:n])
		default:
			if r = Rune(r); r >= 0 {
				out.WriteRune(r)
			}
		}
		blankSoFar = r == '\n' || blankSoFar && (r < 0 || unicode.IsSpace(r))
		text = text[n:]
	}
	return out.String()
}

// FenceLength measures the line at the start of text if it opens or closes a Markdown
// block of code, with at most a language's name. Otherwise it returns 0.
func FenceLength(text string) int {
	if !strings.HasPrefix(text, "```") {
		return 0
	}
	n := lineLength(text)
	language := strings.TrimSpace(strings.TrimLeft(text[:n], "`"))
	if strings.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return 0
	}
	return n
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// stringLength measures the string at the start of text, with its quotes.
func stringLength(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote[0] == '"':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return i
		case text[i] == quote[0] && len(quote) == 1:
			return i + 1
		case strings.HasPrefix(text[i:], quote): // a long string may itself end in quotes
			return len(text) - len(strings.TrimLeft(text[i:], quote))
		}
	}
	return len(text)
}

// Stray words the error for the character at the start of text, if it is not ASCII.
// Parsers that read bytes would name only its first.
func Stray(text string) (message string, ok bool) {
	r, size := utf8.DecodeRuneInString(text)
	return fmt.Sprintf("%#U cannot stand here", r), size > 1
}
