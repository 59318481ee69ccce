package asm

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/retake-engine/retake/internal/format/sys4"
)

const punctuation = "()[]:"

// split cuts a line into words, punctuation and quoted strings, and drops its comment.
func split(line string) (tokens []string, err error) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	for {
		line = strings.TrimLeftFunc(line, separates)
		n := 1
		switch {
		case line == "" || line[0] == ';' || line[0] == '#' || strings.HasPrefix(line, "//"):
			return tokens, nil
		case line[0] == '"':
			for ; n < len(line) && line[n] != '"'; n++ {
				if line[n] == '\\' {
					n++
				}
			}
			if n++; n > len(line) {
				return nil, errors.New("the string has no closing quote")
			}
		case strings.HasPrefix(line, "“") || line[0] == '\'':
			return nil, errors.New("text goes in straight double quotes")
		case !strings.Contains(punctuation, line[:1]):
			ends := func(r rune) bool { return separates(r) || strings.ContainsRune(punctuation+`";#/`, r) }
			n += strings.IndexFunc(line[1:]+" ", ends)
		}
		tokens, line = append(tokens, line[:n]), line[n:]
	}
}

func isName(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return unicode.IsLetter(r) || r == '_'
}

// number reads a word: decimal, or hexadecimal after 0x, with or without a sign.
func number(token string) (uint32, error) {
	digits, base := strings.ToLower(token), 10
	if unsigned := strings.TrimLeft(digits, "+-"); strings.HasPrefix(unsigned, "0x") {
		base = 0
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil || n < math.MinInt32 || n > math.MaxUint32 {
		return 0, fmt.Errorf("%.60q is not a 32-bit number such as 33, -1 or 0x21", token)
	}
	return uint32(n), nil
}

func numbers(tokens []string) (words []uint32, err error) {
	words = make([]uint32, len(tokens))
	for i := 0; i < len(tokens) && err == nil; i++ {
		words[i], err = number(tokens[i])
	}
	return words, err
}

// unquote returns a string token's text in CP932. If that lacks a character, it has a question mark for it, and wide is the true text.
func unquote(token string) (text []byte, wide string, err error) {
	var whole []byte
	lacks, decoded := false, 0 // how much of text is in whole
	for rest := token[1 : len(token)-1]; rest != ""; {
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case err != nil:
			return nil, "", fmt.Errorf(`cannot read the escape %.2s; write \\ for a backslash, \" for a quote or \n for a new line`, rest)
		case r == 0:
			return nil, "", errors.New("a script cannot hold the character U+0000, because that ends a string")
		}
		if rest = tail; !isRune {
			text = append(text, byte(r))
			continue
		}
		r, rest = joinVoicingMark(r, rest)
		whole = utf8.AppendRune(append(whole, sys4.DecodeText(text[decoded:])...), r)
		encoded := sys4.EncodeRune(r)
		if encoded == nil {
			encoded, lacks = []byte{'?'}, true
		}
		text = append(text, encoded...)
		decoded = len(text)
	}
	if len(text) > sys4.MaxStringBytes {
		return nil, "", fmt.Errorf("the string is longer than the limit of %d bytes", sys4.MaxStringBytes)
	}
	if lacks {
		wide = norm.NFC.String(string(whole) + sys4.DecodeText(text[decoded:]))
		wide = strings.ReplaceAll(wide, "\u00a0", " ") // as in CP932 text
	}
	return text, wide, nil
}

// joinVoicingMark mends a kana that macOS has split from its mark. Normalising
// the whole string would also replace kanji that CP932 keeps apart.
func joinVoicingMark(kana rune, rest string) (rune, string) {
	if mark, size := utf8.DecodeRuneInString(rest); mark == '\u3099' || mark == '\u309a' {
		if joined := []rune(norm.NFC.String(string([]rune{kana, mark}))); len(joined) == 1 {
			return joined[0], rest[size:]
		}
	}
	return kana, rest
}

// quote is the inverse of unquote. CP932 spells some characters in two ways, so
// whatever would not come back as the same bytes is written as \xNN.
func quote(text []byte) string {
	b := []byte{'"'}
	for len(text) > 0 {
		n := 1
		if c := text[0]; len(text) > 1 && (c >= 0x81 && c <= 0x9F || c >= 0xE0) {
			n = 2
		}
		switch r, _ := utf8.DecodeRuneInString(sys4.DecodeText(text[:n])); {
		case r == '\n':
			b = append(b, `\n`...)
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case !unicode.IsControl(r) && string(sys4.EncodeRune(r)) == string(text[:n]):
			b = utf8.AppendRune(b, r)
		default:
			for _, c := range text[:n] {
				b = fmt.Appendf(b, `\x%02x`, c)
			}
		}
		text = text[n:]
	}
	return string(append(b, '"'))
}
