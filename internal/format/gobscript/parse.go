package gobscript

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
)

// form is one kind of statement, known by how it starts.
type form struct {
	start string
	parse func(s *scanner, at Pos) Statement
}

func forms() []form {
	return []form{
		{"input", func(s *scanner, at Pos) Statement { return &Input{at, s.path()} }},
		{"import", (*scanner).importStates},
		{"focus", func(s *scanner, _ Pos) Statement { s.accept("="); return &Focus{s.ref("gob", MaxGobs-1)} }},
		{"spr.load", (*scanner).sprites},
		{"spr.color", func(s *scanner, at Pos) Statement { return s.setColor(at, true) }},
		{"spr.cycle", func(s *scanner, at Pos) Statement { return s.cycle(at, true) }},
		{"spr.palette", (*scanner).recolor},
		{"bg0.load", func(s *scanner, at Pos) Statement { return &Tiles{at, 0, s.path()} }},
		{"bg1.load", func(s *scanner, at Pos) Statement { return &Tiles{at, 1, s.path()} }},
		{"bg0.map", func(s *scanner, at Pos) Statement { return s.showMap(at, 0) }},
		{"bg1.map", func(s *scanner, at Pos) Statement { return s.showMap(at, 1) }},
		{"color", func(s *scanner, at Pos) Statement { return s.setColor(at, false) }},
		{"cycle", func(s *scanner, at Pos) Statement { return s.cycle(at, false) }},
		{"print", func(s *scanner, at Pos) Statement { return &Print{at, s.quoted("text")} }},
		{"next", func(s *scanner, at Pos) Statement { return &Next{at, s.path()} }},
		{"screen", func(s *scanner, at Pos) Statement { return &Screen{at, s.pair("a screen's side", 1, maxScreenSide)} }},
		{"timeout", func(s *scanner, at Pos) Statement {
			return &Timeout{at, s.number("a number of seconds", 1, maxSeconds)}
		}},
	}
}

// Parse reads a level or a behaviour file, up to its "end". The error of a
// mistake starts with the file, line and column.
func Parse(file, text string) ([]Statement, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("%s: the script is larger than the limit of %d MB", file, maxBytes>>20)
	}
	return parse(file, tidy(text))
}

// tidy undoes what pasting and input methods have done to a script. One that is valid stays as it is.
func tidy(text string) string {
	tidied := pasted.Script(text, startsStatement)
	if tidied != text {
		if _, err := parse("", text); err == nil {
			return text
		}
	}
	return tidied
}

func startsStatement(line string) bool {
	s := &scanner{rest: line}
	word := s.peekWord()
	return s.seesState() || s.seesRef("anim") || s.seesRef("gob") ||
		slices.ContainsFunc(forms(), func(f form) bool { return strings.HasPrefix(f.start+".", word+".") })
}

func parse(file, text string) ([]Statement, error) {
	s := &scanner{rest: text, pos: Pos{file, 1, 1}}
	forms := forms()
	var statements []Statement
	for !s.atEnd() && !s.acceptWord("end") {
		statements = append(statements, s.statement(forms))
	}
	if s.err != nil {
		return nil, s.err
	}
	return statements, nil
}

func (s *scanner) statement(forms []form) Statement {
	at := s.here()
	switch {
	case s.seesState():
		return s.stateOrTransition()
	case s.seesRef("anim"):
		return s.anim()
	case s.seesRef("gob"):
		return s.gob()
	}
	word := s.rest[:span(s.rest, func(r rune) bool { return isWord(r) || r == '.' })]
	if i := slices.IndexFunc(forms, func(f form) bool { return strings.EqualFold(f.start, word) }); i >= 0 {
		s.take(len(word))
		return forms[i].parse(s, at)
	}
	starts := []string{"state0", "anim0", "gob0", "end"}
	for _, f := range forms {
		starts = append(starts, f.start)
	}
	s.unknown("statement", word, starts)
	return nil
}

// unknown fails at a word, or at whatever stands where one should.
func (s *scanner) unknown(kind, word string, choices []string) {
	if word == "" {
		s.expected(fmt.Sprintf("the next %s, such as %s", kind, choices[0]))
	}
	s.fail(s.here(), "%w", asset.Unknown(kind, word, choices))
}

func (s *scanner) seesRef(prefix string) bool {
	return s.sees(prefix) && span(s.rest[len(prefix):], isDigit) > 0
}

// ref reads a name such as "anim3".
func (s *scanner) ref(prefix string, hi int) Ref {
	if !s.seesRef(prefix) {
		s.expected("a name such as " + prefix + "0")
		return Ref{}
	}
	return s.numbered(len(prefix), "the number of "+prefix+"N", hi)
}

func (s *scanner) numbered(prefixBytes int, what string, hi int) Ref {
	at, before := s.here(), s.rest
	s.take(prefixBytes)
	number := s.number(what, 0, hi)
	return Ref{at, number, before[:len(before)-len(s.rest)]}
}

// statePrefix returns the length of "stat" and the character after it, if a number follows, or else 0.
func statePrefix(text string) int {
	const stem = "stat"
	if len(text) < len(stem) || !strings.EqualFold(text[:len(stem)], stem) {
		return 0
	}
	r, size := utf8.DecodeRuneInString(text[len(stem):])
	if unicode.IsSpace(r) || span(text[len(stem)+size:], isDigit) == 0 {
		return 0
	}
	return len(stem) + size
}

func (s *scanner) seesState() bool {
	s.here()
	return statePrefix(s.rest) > 0
}

func (s *scanner) stateRef() Ref {
	if !s.seesState() {
		s.expected("a state such as state0")
		return Ref{}
	}
	return s.numbered(statePrefix(s.rest), "a state's number", maxNumber)
}

// StateNumber reads a state's name, such as "statL3", or its bare number.
func StateNumber(text string) (number int, ok bool) {
	s := &scanner{rest: asset.Fold(text)}
	s.take(statePrefix(s.rest))
	number = s.number("", 0, maxNumber)
	return number, s.err == nil && s.rest == ""
}

// rangeEnd reads the "..B" that may follow A.
func (s *scanner) rangeEnd(first, hi int) int {
	if !s.accept("..") {
		return first
	}
	s.here()
	s.take(statePrefix(s.rest))
	return s.number("the end of the range", first, hi)
}
