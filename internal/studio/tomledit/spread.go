package tomledit

import (
	"regexp"
	"slices"
	"strings"
)

// spread rewrites `name = [{…}, {…}]` as [[name]] tables, whose keys each have a line that can be changed. Each keeps its comments.
func spread(text string, in place, name string) string {
	all := split(text)
	i := slices.IndexFunc(all, func(s statement) bool { return name != "" && s.place == in && s.key == name })
	if i < 0 {
		return text
	}
	values, _ := Parse(all[i].text) // it is a statement because it parses
	tables := values.List(name)
	if _, isList := values[name].([]any); !isList || slices.ContainsFunc(tables, func(t Table) bool { return t == nil }) {
		return text
	}
	at := place{table: name}
	if in.table != "" {
		at = place{table: in.table, index: in.index, part: name}
	}
	above, beside := itemComments(all[i].text, len(tables))
	all[i].text = above[len(tables)]
	text = join(all)
	for n, table := range tables {
		text, _ = addTable(text, at, above[n]+tableText(at, beside[n], table)) // the list stood in that table
	}
	return text
}

var listPiece = regexp.MustCompile(textOrComment.String() + `|[{}｛｝\n]`)

// itemComments returns the lines of comment that stand before or inside each table of a list, and last those
// after them all. Beside has the one at the end of each table's line.
func itemComments(list string, count int) (above, beside []string) {
	above, beside = make([]string, count+1), make([]string, count)
	done, depth, justEnded := 0, 0, false
	for _, piece := range listPiece.FindAllString(list, -1) {
		switch {
		case piece == "{" || piece == "｛":
			depth, justEnded = depth+1, false
		case piece == "}" || piece == "｝":
			if depth--; depth == 0 && done < count {
				done, justEnded = done+1, true
			}
		case piece == "\n":
			justEnded = false
		case piece[0] == '"' || piece[0] == '\'':
		case justEnded:
			beside[done-1] = " " + strings.TrimSpace(piece)
		default:
			above[done] += asLines([]string{piece})
		}
	}
	return above, beside
}
