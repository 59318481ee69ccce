package ebb

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/words"
)

const manual = "../../docs/moves.md"

func listKeys(uses []move.Use) string {
	var lines []string
	for _, u := range uses {
		name, facts := "`"+u.Name+"`", []string(nil)
		switch usual := u.Usual.(type) {
		case move.Needed:
			name = "**" + name + "**"
		case string:
			facts = append(facts, "`"+usual+"`")
		case float64:
			facts = append(facts, fmt.Sprint(usual))
		}
		if k := u.Key(); k.Kind == move.NumberKind && k.Most < move.Largest && !strings.Contains(u.About, "up to") {
			facts = append(facts, strconv.FormatFloat(k.Least, 'f', -1, 64)+" to "+strconv.FormatFloat(k.Most, 'f', -1, 64))
		} else if k.Kind == move.SwitchKind {
			facts = append(facts, "`true` or `false`")
		}
		if facts != nil {
			name += " (" + strings.Join(facts, "; ") + ")"
		}
		lines = append(lines, name+": "+u.About)
	}
	return strings.Join(lines, "<br>")
}

func table(heading string, rows ...string) string {
	return "| " + heading + " |\n" + strings.Repeat("|---", strings.Count(heading, "|")+1) + "|\n| " + strings.Join(rows, " |\n| ") + " |\n"
}

func choiceTable(heading string, all []move.Choice) string {
	var rows []string
	for _, c := range all {
		rows = append(rows, "`"+c.Name+"` | "+c.About)
	}
	return table(heading, rows...)
}

// tables returns the parts of the manual that follow from the game's own tables, by their marks.
func tables() map[string]string {
	var whens, dos, weapons []string
	for _, t := range move.Triggers() {
		whens = append(whens, fmt.Sprintf("`%s` | %s | %s | %s", t.Name, t.About, t.Other, listKeys(t.Keys)))
	}
	for _, a := range move.Actions() {
		dos = append(dos, fmt.Sprintf("`%s` | %s | %s", a.Name, a.About, listKeys(a.Keys)))
	}
	for _, g := range rules.Newest().Weapons() {
		weapons = append(weapons, fmt.Sprintf("[%s](../internal/ebb/weapons/%[1]s.toml) | %s | %s", g.Name, words.Words{}.Capital(g.About), g.Label))
	}
	var choices []string
	for _, key := range []string{"target", "status", "path", "look", "sound"} {
		all := move.Use{Name: key}.Key().Choices()
		if all[0].About != "" {
			choices = append(choices, choiceTable("`"+key+"` | Is", all))
			continue
		}
		var names []string
		for _, c := range all {
			names = append(names, c.Name)
		}
		choices = append(choices, fmt.Sprintf("`%s` is one of: %s.\n", key, strings.Join(slices.Sorted(slices.Values(names)), ", ")))
	}
	return map[string]string{
		"numbers": choiceTable("Name | Is", move.Readable()), "when": table("`when` | The moment | `other` is | Keys", whens...),
		"common": "- " + strings.ReplaceAll(listKeys(move.Common()), "<br>", "\n- ") + "\n", "do": table("`do` | Does | Keys", dos...),
		"choices": strings.Join(choices, "\n"), "weapons": table("Weapon | Does | The panel shows", weapons...),
	}
}

func TestTheManualAndTheSchemaFollowTheReader(t *testing.T) {
	marked := regexp.MustCompile(`(?s)<!-- (\w+) -->\n.*?<!-- end -->`)
	for _, path := range []string{manual, "../../docs/weapons.md", "../../docs/match.schema.json"} {
		old, err := os.ReadFile(path)
		testgame.Must(t, err)
		want := marked.ReplaceAllStringFunc(string(old), func(part string) string {
			mark := marked.FindStringSubmatch(part)[1]
			return "<!-- " + mark + " -->\n" + tables()[mark] + "<!-- end -->"
		})
		if strings.HasSuffix(path, ".json") {
			want = string(project.Schema())
		}
		if os.Getenv("RETAKE_UPDATE") == "1" {
			testgame.Must(t, os.WriteFile(path, []byte(want), 0o666))
		} else if want != string(old) {
			t.Errorf("%s is out of date; RETAKE_UPDATE=1 writes its tables again", path)
		}
	}
}

func TestTheManualsExamplesFight(t *testing.T) {
	page, err := os.ReadFile(manual)
	testgame.Must(t, err)
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) < 4 {
		t.Errorf("it has only %d", len(examples))
	}
	for _, example := range examples {
		text := example[1]
		if !strings.Contains(text, "[[fighter]]") {
			text += "[[fighter]]\nweapon = " + regexp.MustCompile(`".*"`).FindString(text) + "\n[[fighter]]\nweapon = 'saw'"
		}
		m := matchOf(t, text)
		m.Note = func(note string) { t.Errorf("%s: %s", m.Label(), note) }
		if f := play(t, m, 1, keepsOrder); f.Balls[0].Hits < 3 || f.SuddenDeath() {
			t.Errorf("%s: %+v", m.Label(), f.Result())
		}
	}
}
