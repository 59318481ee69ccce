// Package tomledit changes keys and tables of a TOML file, and leaves every other byte as it is.
// Its text is as asset.Text gives it, with lines that end in "\n".
//
// It imports the TOML parser, and package pasted.
package tomledit

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Edit is one change. With a Key it sets that key, or removes it if Value is nil. With none it removes the
// table; or if Value is a map, adds a [[table]] with those keys; or if it is a number, swaps the table with that one.
type Edit struct {
	// Table is empty for the top of the file, or else the name of a table.
	Table string `json:"table"`
	// Index counts the tables of that name from 0.
	Index int    `json:"index"`
	Key   string `json:"key"`
	// Value is as package json decodes it.
	Value any `json:"value"`
}

var errByHand = errors.New("this part of the file is written in a way that the form cannot change; change it under File")

// Apply returns the file after some edits. Comments stay, even those of a key or table that
// is removed, and what a chat put round the file becomes comments.
func Apply(text string, edits ...Edit) (_ string, err error) {
	if len(edits) == 0 {
		return text, nil
	}
	if !parses(text) {
		return "", errors.New("the file has a mistake in it; mend that under File first")
	}
	if text = withoutFences(text); text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, e := range edits {
		text = spreadList(text, e.Table)
		keys, isTable := e.Value.(map[string]any)
		other, isNumber := e.Value.(float64)
		switch {
		case e.Key == "" && isTable:
			text = addTable(text, e.Table, keys)
		case e.Key == "" && isNumber:
			text, err = swap(text, e.Table, min(e.Index, int(other)), max(e.Index, int(other)))
		default:
			text, err = change(text, e)
		}
		if err != nil {
			return "", err
		}
		if !parses(text) {
			return "", errByHand
		}
	}
	return text, nil
}

var lastBlankLines = regexp.MustCompile(`\n+$`)

func addTable(text, name string, keys map[string]any) string {
	lines := append([]string{"[[" + quoteKey(name) + "]]"}, pairs(keys)...)
	return lastBlankLines.ReplaceAllString(text, "\n\n") + strings.Join(lines, "\n") + "\n"
}

// spreadList rewrites `name = [{…}, {…}]` as [[name]] tables, whose keys each have a line that can be changed.
func spreadList(text, name string) string {
	all := split(text)
	i := slices.IndexFunc(all, func(s statement) bool { return name != "" && s.table == "" && s.key == name })
	if i < 0 {
		return text
	}
	values, _ := Parse(all[i].text) // it is a statement because it parses
	tables := values.List(name)
	if _, isList := values[name].([]any); !isList || slices.ContainsFunc(tables, func(t Table) bool { return t == nil }) {
		return text
	}
	all[i].text = all[i].removed()
	text = join(all)
	for _, table := range tables {
		text = addTable(text, name, table)
	}
	return text
}

func swap(text, table string, first, second int) (string, error) {
	all := split(text)
	a, b := extent(all, table, first)
	c, d := extent(all, table, second)
	if b == 0 || d == 0 || b > c {
		return "", errByHand
	}
	return join(slices.Concat(all[:a], all[c:d], all[b:c], all[a:b], all[d:])), nil
}

// extent returns the statements of a table, with the comments just above it unless those open the file. It is empty if there is none.
func extent(all []statement, table string, index int) (from, to int) {
	for i, s := range all {
		if s.table == table && s.index == index && !s.isRemark() {
			if to == 0 {
				from = i
			}
			to = i + 1
		}
	}
	for top := from; top > 0; top-- {
		if above := all[top-1]; above.isBlank() || !above.isRemark() {
			return top, to
		}
	}
	return from, to
}

func join(all []statement) string {
	var text strings.Builder
	for _, s := range all {
		text.WriteString(s.text)
	}
	return text.String()
}

func change(text string, e Edit) (string, error) {
	all := split(text)
	// end is where a new key goes: after the last of its table.
	placed, end := e.Value == nil, -1
	for i, s := range all {
		if s.table != e.Table || s.index != e.Index || s.isRemark() {
			continue
		}
		if !s.nested {
			end = i + 1
		}
		switch {
		case e.Key != "" && s.key != e.Key:
		case placed || s.nested:
			all[i].text = s.removed()
		default:
			all[i].text, placed = s.with(e.Key, e.Value), true
		}
	}
	if end < 0 && e.Table != "" {
		return "", errByHand
	}
	if e.Key == "" && end > 0 && end < len(all) && all[end].text == "\n" && all[end-1].text == "" {
		all[end].text = "" // the gap after a table goes with it
	}
	if !placed {
		added := statement{text: quoteKey(e.Key) + " = " + Format(e.Value) + "\n"}
		if end < 0 {
			if end = afterHeading(all); end < len(all) {
				added.text += "\n"
			}
		}
		all = slices.Insert(all, end, added)
	}
	return join(all), nil
}

// afterHeading returns the place for a file's first key: below its opening remarks, but above those of its first table.
func afterHeading(all []statement) (place int) {
	for i, s := range all {
		if s.header {
			return place
		}
		if s.isBlank() {
			place = i + 1
		}
	}
	return len(all)
}
