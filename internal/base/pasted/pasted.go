// Package pasted undoes what chats, web pages and input methods do to text
// that is meant for a program. It imports only the standard library.
package pasted

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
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

// dataLine matches the start of a line of TOML or JSON, or of an attempt at one.
var dataLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\[\]{}]|[\w.-]+\s*=|[a-z_]+\s*:|("[^"]*"|'[^']*')\s*[=:])`)
})

// Code tidies TOML or JSON: outside strings and comments it applies [Rune] and
// [Unfence]. Lines keep their numbers, and valid text is unchanged.
func Code(text string) string {
	var out strings.Builder
	var fences []int
	for line, atStart := 0, true; text != ""; {
		r, n := utf8.DecodeRuneInString(text)
		if atStart {
			if _, ok := fenceLanguage(text[:lineLength(text)]); ok {
				fences = append(fences, line)
			}
		}
		switch {
		case r == '#':
			n = lineLength(text)
			out.WriteString(text[:n])
		case r == '"' || r == '\'':
			n = stringLength(text)
			out.WriteString(text[:n])
		case Rune(r) >= 0:
			out.WriteRune(Rune(r))
		}
		line, atStart, text = line+strings.Count(text[:n], "\n"), r == '\n', text[n:]
	}
	if fences == nil {
		return out.String()
	}
	return unfence(strings.Split(out.String(), "\n"), fences, dataLine().MatchString)
}

// TOML is [Code], and also mends a Windows path such as "faces\cat.png", whose backslashes are not meant as escapes.
func TOML(text string) string {
	if !strings.Contains(text, `\`) {
		return Code(text)
	}
	windowsPath := regexp.MustCompile(`"[^"\n]*\\[^"\n]*\.[A-Za-z0-9]{3,4}"`)
	codePoint := regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}`)
	return Code(windowsPath.ReplaceAllStringFunc(text, func(path string) string {
		if codePoint.MatchString(path) {
			return path
		}
		return strings.NewReplacer(`\\`, "/", `\`, "/").Replace(path)
	}))
}

// Script tidies a language whose strings are in double quotes, straight or curly, and end with their line:
// outside them it applies [Rune], and then [Unfence]. Every character keeps its line and column.
func Script(text string, isCode func(line string) bool) string {
	closers, escaped := "", false
	return Unfence(strings.Map(func(r rune) rune {
		switch {
		case closers != "":
			if r == '\n' || !escaped && strings.ContainsRune(closers, r) {
				closers = ""
			}
			escaped = r == '\\' && !escaped
			return r
		case r == '"':
			closers = `"`
		case r == '＂': // as a quote, it would make a string of text that has been changed
			return r
		case r == '“':
			closers = `"”`
		case Rune(r) < 0:
			return ' '
		}
		return Rune(r)
	}, text), isCode)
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
