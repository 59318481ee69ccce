// Package tomledit changes keys and tables of a TOML file, and leaves every other byte as it is.
// Its text is as asset.Text gives it, with lines that end in "\n".
//
// It imports the TOML parser, and package pasted.
package tomledit

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// Edit is one change. With a Key it sets that key, or removes it if Value is nil. With none it removes the
// table; or if Value is a map, adds a [[table]] with those keys; or if it is a number, swaps the table with that one.
type Edit struct {
	// Table is empty for the top of the file, or else the name of a table.
	Table string `json:"table"`
	// Index counts the tables of that name from 0.
	Index int    `json:"-"`
	Key   string `json:"key"`
	// Value is as package json decodes it.
	Value any `json:"value"`
	// Part, if set, names a list of tables inside that table, such as its moves. The edit is then of number Item in that.
	Part string `json:"part"`
	Item int    `json:"item"`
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
		text = spread(text, place{}, e.Table)
		text = spread(text, place{table: e.Table, index: e.Index}, e.Part)
		keys, isTable := e.Value.(map[string]any)
		other, isNumber := e.Value.(float64)
		switch {
		case e.Key == "" && isTable:
			text, err = addTable(text, e.place(), tableText(e.place(), "", keys))
		case e.Key == "" && isNumber:
			text, err = swap(text, e.place(), e.place().numbered(int(other)))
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

func (e Edit) place() place {
	if e.Part == "" {
		e.Item = 0
	}
	return place{e.Table, e.Index, e.Part, e.Item}
}

func tableText(at place, remark string, keys map[string]any) string {
	header := "[[" + strings.TrimSuffix(quoteKey(at.table)+"."+at.part, ".") + "]]" + remark
	return strings.Join(append([]string{header}, pairs(keys)...), "\n") + "\n"
}

var lastBlankLines = regexp.MustCompile(`\n+$`)

// addTable puts one at the end of the file, or a part at the end of its table.
func addTable(text string, at place, added string) (string, error) {
	if at.part == "" {
		return lastBlankLines.ReplaceAllString(text, "\n\n") + added, nil
	}
	all := split(text)
	_, end := extent(all, place{table: at.table, index: at.index})
	if end == 0 {
		return "", errByHand
	}
	return join(all[:end]) + "\n" + added + join(all[end:]), nil
}

func swap(text string, first, second place) (string, error) {
	all := split(text)
	a, b := extent(all, first)
	c, d := extent(all, second)
	if c < a {
		a, b, c, d = c, d, a, b
	}
	if b == 0 || d == 0 || b > c {
		return "", errByHand
	}
	return join(slices.Concat(all[:a], all[c:d], all[b:c], all[a:b], all[d:])), nil
}

// Tables returns the text of a file's [[tables]] of some names, with their comments.
func Tables(text string, names ...string) (kept string) {
	text = "\n" + pasted.TOML(text) + "\n" // so that comments which open it count as its first table's
	for _, name := range names {
		all := split(spread(text, place{}, name))
		for i := 0; ; i++ {
			from, to := extent(all, place{table: name, index: i})
			if to == 0 {
				break
			}
			kept += "\n" + join(all[from:to])
		}
	}
	return strings.TrimPrefix(kept, "\n")
}

// extent returns the statements of a table, with the comments just above it unless those open the file. It is empty if there is none.
func extent(all []statement, at place) (from, to int) {
	for i, s := range all {
		if at.holds(s) && !s.isRemark() {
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
	all, at := split(text), e.place()
	if e.Table == "" && slices.ContainsFunc(all, func(s statement) bool { return s.header && s.table == e.Key }) {
		return changeTable(text, e)
	}
	// end is where a new key goes: after the last of its table.
	placed, end := e.Value == nil, -1
	for i, s := range all {
		if !at.holds(s) || s.isRemark() {
			continue
		}
		key, inPart := s.key, s.part != at.part
		if inPart {
			key = s.part
		} else {
			end = i + 1
		}
		switch {
		case e.Key != "" && key != e.Key:
		case placed || inPart:
			all[i].text = s.removed()
		default:
			all[i].text, placed = s.with(e.Key, e.Value), true
		}
		if e.Key == "" {
			end = i + 1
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

// changeTable is change for a key of the file that is written as a [table].
func changeTable(text string, e Edit) (_ string, err error) {
	wanted, isTable := e.Value.(map[string]any)
	if !isTable {
		if text, err = change(text, Edit{Table: e.Key}); err != nil {
			return "", err
		}
		return change(text, e)
	}
	values, _ := Parse(text) // Apply has seen that it parses
	old, _ := values[e.Key].(map[string]any)
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(old)), slices.Sorted(maps.Keys(wanted))) {
		if err == nil && Format(old[key]) != Format(wanted[key]) {
			text, err = change(text, Edit{Table: e.Key, Key: strings.ToLower(key), Value: wanted[key]})
		}
	}
	return text, err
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
