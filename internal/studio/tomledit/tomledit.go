// Package tomledit changes keys and tables of a TOML file, and leaves every other byte as it is.
//
// It imports only the TOML parser.
package tomledit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Edit is one change. With a Key it sets that key, or removes it if Value is nil. With none it removes the
// table or, if Value is a map, adds a [[table]] with those keys.
type Edit struct {
	// Table is empty for the top of the file, or else the name of a [[table]].
	Table string `json:"table"`
	// Index counts the tables of that name from 0.
	Index int    `json:"index"`
	Key   string `json:"key"`
	// Value is as package json decodes it.
	Value any `json:"value"`
}

// A statement is a header, a key with its value, or a line that holds neither.
type statement struct {
	text  string
	table string
	index int
	// key is the first part of the key in lower case. All of a [table.key] has that key.
	key    string
	header bool
	// nested marks the statements of a [table.key].
	nested bool
}

var (
	headerPattern = regexp.MustCompile(`^\s*\[\[?\s*["']?([\w-]+)["']?\s*(?:\.\s*["']?([\w-]+))?`)
	keyPattern    = regexp.MustCompile(`^\s*["']?([^\s=."'#]+)`)
	bareKey       = regexp.MustCompile(`^[\w-]+$`)
	// windowsPath is a path whose backslashes the game does not read as escapes.
	windowsPath = regexp.MustCompile(`"[^"\n]*\\[^"\n]*\.[A-Za-z0-9]{3,4}"`)
)

const byteOrderMark = "\ufeff"

// Parse reads a file, with the keys of its top and of its [[tables]] in lower case.
func Parse(text string) (map[string]any, error) {
	values, err := decode(text)
	if err != nil {
		return nil, err
	}
	return lower(values), nil
}

func decode(text string) (map[string]any, error) {
	values, text := map[string]any{}, strings.TrimPrefix(text, byteOrderMark)
	err := toml.Unmarshal([]byte(text), &values)
	if err != nil && windowsPath.MatchString(text) {
		values = map[string]any{}
		err = toml.Unmarshal([]byte(windowsPath.ReplaceAllStringFunc(text, strings.NewReplacer(`\`, "/").Replace)), &values)
	}
	return values, err
}

func lower(table map[string]any) map[string]any {
	lowered := map[string]any{}
	for key, value := range table {
		list, _ := value.([]any)
		for i, item := range list {
			if inner, ok := item.(map[string]any); ok {
				list[i] = lower(inner)
			}
		}
		lowered[strings.ToLower(key)] = value
	}
	return lowered
}

func parses(text string) bool {
	_, err := decode(text)
	return err == nil
}

// split cuts a valid file into statements. A value goes on until the line with which it parses.
func split(text string) (all []statement) {
	var at statement
	counts, pending := map[string]int{}, ""
	for line := range strings.Lines(text) {
		if pending += line; !parses(pending) {
			continue
		}
		bare := strings.TrimPrefix(pending, byteOrderMark)
		header := headerPattern.FindStringSubmatch(strings.ToLower(bare))
		if header != nil {
			at = statement{table: header[1], key: header[2], nested: header[2] != ""}
			if !at.nested {
				counts[at.table]++
			}
			at.index = counts[at.table] - 1
		}
		s := at
		s.text, s.header, pending = pending, header != nil, ""
		if key := keyPattern.FindStringSubmatch(bare); key != nil && !s.header && !s.nested {
			s.key = strings.ToLower(key[1])
		}
		all = append(all, s)
	}
	return all
}

func (s statement) isRemark() bool {
	text := strings.TrimSpace(strings.TrimPrefix(s.text, byteOrderMark))
	return text == "" || text[0] == '#'
}

// ending returns what follows a statement's value: a comment, and the end of the line.
func (s statement) ending() string {
	for i, r := range s.text {
		if r == '#' && parses(s.text[:i]) {
			return s.text[len(strings.TrimRight(s.text[:i], " \t")):]
		}
	}
	return s.text[len(strings.TrimRight(s.text, "\r\n")):]
}

// KeyAt names what stands on a line, counted from 1, as "title", "fighter[0].hp" or "fighter[0]".
func KeyAt(text string, line int) string {
	if !parses(text) {
		return ""
	}
	for _, s := range split(text + "\n") {
		if line -= strings.Count(s.text, "\n"); line > 0 {
			continue
		}
		if s.table == "" {
			return s.key
		}
		return strings.TrimSuffix(fmt.Sprintf("%s[%d].%s", s.table, s.index, s.key), ".")
	}
	return ""
}

var errByHand = errors.New("this part of the file is written in a way that the form cannot change; change it under File")

// Apply returns the file after an edit. Comments stay, even those of a key or table that is removed.
func Apply(text string, e Edit) (string, error) {
	if !parses(text) {
		return "", errors.New("the file has a mistake in it; mend that under File first")
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	if keys, ok := e.Value.(map[string]any); ok && e.Key == "" {
		text += newline + "[[" + quoteKey(e.Table) + "]]" + newline
		for _, pair := range pairs(keys) {
			text += pair + newline
		}
		return checked(text)
	}
	all := split(text)
	inTable := func(s statement) bool { return s.table == e.Table && s.index == e.Index }
	if e.Table != "" && !slices.ContainsFunc(all, inTable) {
		return "", errByHand
	}
	var lines []string
	placed, end := e.Value == nil, 0
	for _, s := range all {
		if inTable(s) && !s.isRemark() && (e.Key == "" || s.key == e.Key) {
			if ending := s.ending(); !placed && !s.nested {
				s.text, placed = quoteKey(e.Key)+" = "+format(e.Value)+ending, true
			} else if s.text = ""; strings.Contains(ending, "#") {
				s.text = strings.TrimLeft(ending, " \t")
			}
		}
		if lines = append(lines, s.text); inTable(s) && !s.isRemark() && !s.nested {
			end = len(lines)
		}
	}
	if !placed {
		lines = slices.Insert(lines, end, quoteKey(e.Key)+" = "+format(e.Value)+newline)
	}
	return checked(strings.Join(lines, ""))
}

func checked(text string) (string, error) {
	if !parses(text) {
		return "", errByHand
	}
	return text, nil
}

func quoteKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return format(key)
}

func pairs(table map[string]any) (all []string) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		all = append(all, quoteKey(key)+" = "+format(table[key]))
	}
	return all
}

// format writes a value on one line. But for its tables, JSON is TOML.
func format(value any) string {
	if table, ok := value.(map[string]any); ok {
		return "{ " + strings.Join(pairs(table), ", ") + " }"
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(out.String())
}
