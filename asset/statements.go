package asset

import (
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A piece is a key, a value or a header of a TOML file. The library tells where those stand only in a package that it may change at will.
type piece struct {
	kind pieceKind
	at   int
	raw  string
	// keys are the parts of a header or of an assignment's key.
	keys []piece
	// items are a list's values, a table's assignments, or an assignment's one value.
	items []piece
}

type pieceKind int

const (
	otherPiece pieceKind = iota // a date, or what is not TOML
	textPiece
	boolPiece
	wholePiece
	decimalPiece
	listPiece
	tablePiece
	assignment
	tableHeader
	listHeader
)

// text returns it without its quotes.
func (p piece) text() string {
	var quoted struct{ V string }
	if p.kind != textPiece || toml.Unmarshal([]byte("V="+p.raw), &quoted) != nil {
		return p.raw
	}
	return quoted.V
}

var (
	wholeNumber   = regexp.MustCompile(`^([-+]?[\d_]+|0[xob]\w+)$`)
	decimalNumber = regexp.MustCompile(`^[-+]?([\d_.]+([eE][-+]?[\d_]+)?|inf|nan)$`)
)

// deepestValue keeps a file of nothing but brackets from using up the stack.
const deepestValue = 1000

// cutter cuts a file into pieces. It checks nothing: of a file that is not TOML, it gives what it can.
type cutter struct {
	text      string
	at, depth int
}

func (c *cutter) take(prefix string) bool {
	found := strings.HasPrefix(c.text[c.at:], prefix)
	if found {
		c.at += len(prefix)
	}
	return found
}

// until goes on to the first of some characters.
func (c *cutter) until(stops string) {
	for c.at < len(c.text) && strings.IndexByte(stops, c.text[c.at]) < 0 {
		c.at++
	}
}

// more passes over space, commas and comments, and reports whether anything follows.
func (c *cutter) more() bool {
	for ; c.at < len(c.text); c.at++ {
		if c.text[c.at] == '#' {
			c.until("\n")
			c.at--
		} else if strings.IndexByte(" \t\r\n,", c.text[c.at]) < 0 {
			return true
		}
	}
	return false
}

// word reads a text in quotes, or else up to one of some characters. It always goes on.
func (c *cutter) word(stops string) piece {
	p := piece{kind: textPiece, at: c.at}
	for _, quote := range [...]string{`"""`, "'''", `"`, "'"} {
		if !c.take(quote) {
			continue
		}
		for c.at < len(c.text) && !c.take(quote) {
			if c.at++; quote[0] == '"' && c.text[c.at-1] == '\\' {
				c.at = min(c.at+1, len(c.text))
			}
		}
		for len(quote) > 1 && c.at < len(c.text) && c.text[c.at] == quote[0] { // its own last quotes
			c.at++
		}
		p.raw = c.text[p.at:c.at]
		return p
	}
	c.at = min(c.at+1, len(c.text))
	c.until(stops)
	p.kind, p.raw = otherPiece, strings.TrimSpace(c.text[p.at:c.at])
	return p
}

func (c *cutter) key() (parts []piece) {
	for c.more() {
		parts = append(parts, c.word(" \t\n.=]"))
		if !c.more() || !c.take(".") {
			break
		}
	}
	return parts
}

// statement reads a header, or a key with its value.
func (c *cutter) statement() (p piece) {
	switch {
	case c.take("[["):
		p = piece{kind: listHeader, keys: c.key()}
		c.take("]]")
	case c.take("["):
		p = piece{kind: tableHeader, keys: c.key()}
		c.take("]")
	default:
		p = piece{kind: assignment, keys: c.key()}
		c.take("=")
		c.more()
		p.items = []piece{c.value()}
	}
	return p
}

func (c *cutter) value() (p piece) {
	c.depth++
	defer func() { c.depth-- }()
	switch {
	case c.depth > deepestValue:
		c.at = len(c.text)
	case c.take("["):
		for p.kind = listPiece; c.more() && !c.take("]"); {
			p.items = append(p.items, c.value())
		}
	case c.take("{"):
		for p.kind = tablePiece; c.more() && !c.take("}"); {
			p.items = append(p.items, c.statement())
		}
	default:
		switch p = c.word(",]}#\n"); {
		case p.raw == "true" || p.raw == "false":
			p.kind = boolPiece
		case wholeNumber.MatchString(p.raw):
			p.kind = wholePiece
		case decimalNumber.MatchString(p.raw):
			p.kind = decimalPiece
		}
	}
	return p
}
