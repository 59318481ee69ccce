package tomledit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/retake-engine/retake/internal/base/pasted"
)

// Table is a file or one of its tables, as TOML or JSON decodes it.
type Table map[string]any

// Text returns the value of a key if that is text, and else "".
func (t Table) Text(key string) string {
	text, _ := t[key].(string)
	return text
}

// List returns the [[tables]] of a name.
func (t Table) List(name string) (tables []Table) {
	list, _ := t[name].([]any)
	for _, item := range list {
		table, _ := item.(map[string]any)
		tables = append(tables, table)
	}
	return tables
}

// Parse reads a file as leniently as asset.TOML does, with the keys of its top and of its [[tables]] in lower case.
func Parse(text string) (Table, error) {
	values, err := decode(text)
	if err != nil {
		return nil, err
	}
	return lower(values), nil
}

func decode(text string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(pasted.TOML(text)), &values)
	return values, err
}

func parses(text string) bool {
	_, err := decode(text)
	return err == nil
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

var bareKey = regexp.MustCompile(`^[\w-]+$`)

func quoteKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return Format(key)
}

// pairs writes each key of a table with its value, first those that say what it is.
func pairs(table map[string]any) (all []string) {
	rank := func(key string) int { return -slices.Index([]string{"name", "do", "when"}, key) }
	for _, key := range slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) }) {
		all = append(all, quoteKey(key)+" = "+Format(table[key]))
	}
	return all
}

// Format writes a value on one line. But for one control character, JSON's texts and numbers are TOML's.
func Format(value any) string {
	if table, ok := value.(map[string]any); ok {
		return "{ " + strings.Join(pairs(table), ", ") + " }"
	}
	if list, ok := value.([]any); ok {
		items := make([]string, len(list))
		for i, item := range list {
			items[i] = Format(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what it cannot write leaves a line that does not parse, and Apply refuses that
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\x7f", `\u007f`)
}
