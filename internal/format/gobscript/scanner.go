package gobscript

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner reads a file piece by piece. What a piece is depends on where it
// stands ("a" is a number in an animation, and "stat-0" is a name), so there is
// no separate list of tokens. After its first error it acts as if at the end,
// which lets the parser check for errors in one place.
type scanner struct {
	rest string
	left int // how many bytes follow the last piece taken, spaces and comments aside
	pos  Pos
	err  error
}

func (s *scanner) fail(at Pos, format string, args ...any) {
	if s.err == nil {
		s.err, s.rest = at.Errorf(format, args...), ""
	}
}

// expected fails at the next piece of text, and quotes it.
func (s *scanner) expected(what string) {
	at, found := s.here(), "the end of the file"
	if s.rest != "" {
		piece, _, _ := strings.Cut(s.rest, "\n")
		found = fmt.Sprintf("%.30q", strings.Fields(piece)[0])
	}
	s.fail(at, "expected %s, found %s", what, found)
}

// take consumes n bytes.
func (s *scanner) take(n int) string {
	text := s.rest[:n]
	for _, r := range text {
		if s.pos.Column++; r == '\n' {
			s.pos.Line, s.pos.Column = s.pos.Line+1, 1
		}
	}
	s.rest, s.left = s.rest[n:], len(s.rest)-n
	return text
}

// span counts the bytes at the start of text whose runes all pass a test.
func span(text string, ok func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, ok))
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isHex(r rune) bool    { return isDigit(r) || 'a' <= r|0x20 && r|0x20 <= 'f' }
func isWord(r rune) bool   { return unicode.IsLetter(r) || isDigit(r) || r == '_' }
func inLine(r rune) bool   { return r != '\n' }

// here skips spaces and comments, and returns the place reached.
func (s *scanner) here() Pos {
	const endOfDOSFile = 0x1a
	for left := s.left; ; {
		s.take(span(s.rest, func(r rune) bool { return unicode.IsSpace(r) || r == endOfDOSFile }))
		if !strings.HasPrefix(s.rest, "#") {
			s.left = left
			return s.pos
		}
		s.take(span(s.rest, inLine))
	}
}

func (s *scanner) atEnd() bool {
	s.here()
	return s.rest == ""
}

// sees reports whether text comes next, in any letter case.
func (s *scanner) sees(text string) bool {
	s.here()
	return len(s.rest) >= len(text) && strings.EqualFold(s.rest[:len(text)], text)
}

func (s *scanner) accept(text string) bool {
	seen := s.sees(text)
	if seen {
		s.take(len(text))
	}
	return seen
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.expected(strconv.Quote(text))
	}
}

// peekWord returns the next run of letters and digits, in lower case.
func (s *scanner) peekWord() string {
	s.here()
	return strings.ToLower(s.rest[:span(s.rest, isWord)])
}

func (s *scanner) word() string {
	s.here()
	return s.take(span(s.rest, isWord))
}

func (s *scanner) acceptWord(word string) bool { return s.peekWord() == word && s.accept(word) }

func (s *scanner) seesNumber() bool {
	s.here()
	digits := strings.TrimLeft(s.rest, "+-")
	return strings.HasPrefix(digits, "$") || span(digits, isDigit) > 0
}

// number reads a decimal number, or a hexadecimal one after "$".
func (s *scanner) number(what string, lo, hi int) int { return s.numberIn(10, what, lo, hi) }

func (s *scanner) numberIn(base int, what string, lo, hi int) int {
	at := s.here()
	digits := s.rest
	negative := strings.HasPrefix(digits, "-")
	if negative || strings.HasPrefix(digits, "+") {
		digits = digits[1:]
	}
	for _, prefix := range [...]string{"$", "0x", "0X"} {
		if after, ok := strings.CutPrefix(digits, prefix); ok {
			digits, base = after, 16
			break
		}
	}
	count := span(digits, isDigit)
	if base == 16 {
		count = span(digits, isHex)
	}
	if count == 0 {
		s.expected(what)
		return lo
	}
	text := s.take(len(s.rest) - len(digits) + count)
	n, err := strconv.ParseInt(digits[:count], base, 32)
	if negative {
		n = -n
	}
	if err == nil && int(n) >= lo && int(n) <= hi {
		return int(n)
	}
	if base == 16 && lo >= 0 {
		s.fail(at, "%s must be from %X to %X in hex, not %.20s", what, lo, hi, text)
	} else {
		s.fail(at, "%s must be from %d to %d, not %.20s", what, lo, hi, text)
	}
	return lo
}

// hex reads a hexadecimal number that stands alone, so that "delay" is not taken for $de.
func (s *scanner) hex(what string, hi int) int {
	if word := strings.TrimPrefix(s.peekWord(), "0x"); span(word, isHex) < len(word) {
		s.expected(what + " in hex")
	}
	return s.numberIn(16, what, 0, hi)
}

// pair reads two numbers, with or without a comma.
func (s *scanner) pair(what string, lo, hi int) image.Point {
	x := s.number(what, lo, hi)
	s.accept(",")
	return image.Pt(x, s.number(what, lo, hi))
}

// point reads "(x, y)".
func (s *scanner) point(limit int) image.Point {
	s.expect("(")
	p := s.pair("a coordinate", -limit, limit)
	s.expect(")")
	return p
}

// enclosed reads the rest of a line up to a closing mark.
func (s *scanner) enclosed(start Pos, closers string) string {
	text := s.take(span(s.rest, func(r rune) bool { return inLine(r) && !strings.ContainsRune(closers, r) }))
	r, size := utf8.DecodeRuneInString(s.rest)
	if size == 0 || !inLine(r) {
		s.fail(start, "this line lacks a closing %c", closers[0])
		return ""
	}
	s.take(size)
	return text
}

func (s *scanner) seesQuote() bool { return s.sees(`"`) || s.sees("“") }

// quoted reads text in straight quotes, or in the curly ones that word processors put in.
func (s *scanner) quoted(what string) string {
	at := s.here()
	if s.accept("“") {
		return s.enclosed(at, `"”`)
	}
	if !s.accept(`"`) {
		s.expected(what + " in double quotes")
	}
	return s.enclosed(at, `"`)
}

func (s *scanner) path() string {
	at := s.here()
	name := strings.TrimSpace(s.quoted("a file's name"))
	if name == "" {
		s.fail(at, "the file's name is empty")
	}
	return name
}

// color reads RRGGBB. A "#" that is followed by exactly that starts no comment here.
func (s *scanner) color() color.NRGBA {
	const digits = 6
	s.take(span(s.rest, unicode.IsSpace))
	if after, ok := strings.CutPrefix(s.rest, "#"); ok && span(after, isHex) == digits && span(after, isWord) == digits {
		s.take(1)
	}
	if s.accept("$"); len(s.peekWord()) != digits || span(s.rest, isHex) != digits {
		s.expected("a colour as RRGGBB")
	}
	rgb := s.hex("a colour", 0xffffff)
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}
