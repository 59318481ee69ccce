package tomledit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// A place is the top of a file, a table, or one of the [[table.part]] tables inside that.
type place struct {
	table string
	index int
	part  string
	item  int
}

// holds reports whether a statement is in the place, or in a part of it.
func (p place) holds(s statement) bool {
	return s.place == p || p.part == "" && s.table == p.table && s.index == p.index
}

// numbered returns another of the same list.
func (p place) numbered(n int) place {
	if p.part == "" {
		return place{table: p.table, index: n}
	}
	return place{p.table, p.index, p.part, n}
}

// A statement is a header, a key with its value, or a line that holds neither.
type statement struct {
	place
	text string
	// key is the first part of the key, in lower case.
	key    string
	header bool
}

var (
	headerPattern = regexp.MustCompile(`^\s*\[\[?\s*["']?([\w-]+)["']?\s*(?:\.\s*["']?([\w-]+))?`)
	keyPattern    = regexp.MustCompile(`^\s*["']?([^\s=."'#]+)`)
	// assignment is all that comes before the value of a key with no dots.
	assignment = regexp.MustCompile(`^[^=＝.]*[=＝][\t\pZ]*`)
	// textOrComment finds strings too, so that a # in one is not taken for a comment.
	textOrComment = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\t\pZ]*[#＃][^\n]*`)
)

// withoutFences makes comments of the Markdown fences and the prose that a chat puts round a
// file. Each line can then be read alone, and a table can be added at the end.
func withoutFences(text string) string {
	lines, code := strings.Split(text, "\n"), strings.Split(pasted.TOML(text), "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && strings.TrimSpace(code[i]) == "" {
			lines[i] = "# " + line
		}
	}
	return strings.Join(lines, "\n")
}

// split cuts a valid file into statements. A value goes on until the line with which it parses.
func split(text string) (all []statement) {
	var at place
	counts, pending := map[place]int{}, ""
	for line := range strings.Lines(text) {
		if pending += line; !parses(pending) {
			continue
		}
		plain := strings.ToLower(pasted.Code(pending))
		header := headerPattern.FindStringSubmatch(plain)
		if header != nil {
			list := place{table: header[1]}
			if header[2] != "" {
				list = place{table: header[1], index: counts[list] - 1, part: header[2]}
			}
			at = list.numbered(counts[list])
			counts[list]++
		}
		s := statement{place: at, text: pending, header: header != nil}
		if key := keyPattern.FindStringSubmatch(plain); key != nil && !s.header {
			s.key = key[1]
		}
		pending = ""
		all = append(all, s)
	}
	return all
}

func (s statement) isBlank() bool { return strings.TrimSpace(pasted.Code(s.text)) == "" }

func (s statement) isRemark() bool {
	return s.isBlank() || strings.HasPrefix(strings.TrimSpace(pasted.Code(s.text)), "#")
}

// comments returns those in a statement, each with the space before it.
func (s statement) comments() (all []string) {
	for _, found := range textOrComment.FindAllString(s.text, -1) {
		if found[0] != '"' && found[0] != '\'' {
			all = append(all, found)
		}
	}
	return all
}

func asLines(comments []string) (text string) {
	for _, comment := range comments {
		text += strings.TrimSpace(comment) + "\n"
	}
	return text
}

// removed returns what is left of a statement without its key and value.
func (s statement) removed() string { return asLines(s.comments()) }

// with returns the statement with another value. Comments from inside the old value go above it.
func (s statement) with(key string, value any) string {
	start, comments, last := assignment.FindString(s.text), s.comments(), ""
	if start == "" {
		start = quoteKey(key) + " = "
	}
	if n := len(comments); n > 0 && strings.HasSuffix(s.text, comments[n-1]+"\n") {
		comments, last = comments[:n-1], comments[n-1]
	}
	return asLines(comments) + start + Format(value) + last + "\n"
}

// KeyAt names what stands on a line, counted from 1, as "title", "fighter[0].hp", "weapon[0].move[1].do" or "fighter[0]".
func KeyAt(text string, line int) string {
	if !parses(text) {
		return ""
	}
	for _, s := range split(withoutFences(text) + "\n") {
		if line -= strings.Count(s.text, "\n"); line > 0 {
			continue
		}
		if s.table == "" {
			return s.key
		}
		if s.part == "move" {
			s.key = strings.TrimSuffix(fmt.Sprintf("%s[%d].%s", s.part, s.item, s.key), ".")
		} else if s.part != "" {
			s.key = s.part
		}
		return strings.TrimSuffix(fmt.Sprintf("%s[%d].%s", s.table, s.index, s.key), ".")
	}
	return ""
}

// Names returns the keys and the tables at the top of a file, even of one that has a mistake in it.
func Names(text string) (names []string) {
	inTable := false
	for line := range strings.Lines(strings.ToLower(pasted.Code(text))) {
		if header := headerPattern.FindStringSubmatch(line); header != nil {
			names, inTable = append(names, header[1]), true
		} else if key := keyPattern.FindStringSubmatch(line); key != nil && !inTable {
			names = append(names, key[1])
		}
	}
	return names
}
