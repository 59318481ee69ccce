package tomledit

import (
	"strings"
	"testing"
)

func edit(table string, index int, key string, value any) Edit {
	return Edit{Table: table, Index: index, Key: key, Value: value}
}

func move(item int, key string, value any) Edit {
	return Edit{Table: "w", Part: "move", Item: item, Key: key, Value: value}
}

func TestAnEditChangesNothingElse(t *testing.T) {
	const first, second = "# top\n[[fighter]]\n  HP  = 5 # weak\nname = \"a # b\"\n\n", "# second\n[[Fighter]]\ntraits = [\n 'crit', # rare\n]\n"
	const moves = "[[w]]\n\n[[w.move]]\ndo = 'pull'\n\n# cure\n[[w.move]]\ndo = 'heal'\n\n[[w]]\n"
	const two, chat = first + second, "Here's yours:\n```\n[[f]]\na = 1\n```\nEnjoy!\n"
	for _, c := range []struct {
		text string
		edit Edit
		want string
	}{
		{two, edit("fighter", 0, "hp", 7.0), "# top\n[[fighter]]\n  HP  = 7 # weak\nname = \"a # b\"\n\n" + second},
		{two, edit("fighter", 0, "", nil), "# top\n# weak\n" + second},
		{two, edit("fighter", 1, "traits", map[string]any{"burn": 2.5}), first + "# second\n[[Fighter]]\n# rare\ntraits = { burn = 2.5 }\n"},
		{two, edit("", 0, "title", "<\"\n\x7f"), "title = \"<\\\"\\n\\u007f\"\n\n" + two},
		{"# Mine\n\n" + two, edit("", 0, "a", 1.0), "# Mine\n\na = 1\n\n" + two},
		{"a = 1\n\n[words]\nb = 2", edit("", 0, "c", 3.0), "a = 1\nc = 3\n\n[words]\nb = 2\n"},
		{"[[f]]\n[f.traits]\ncrit = 1\n", edit("f", 0, "traits", []any{"burn"}), "[[f]]\ntraits = [\"burn\"]\n"},
		{"t.a = 1\nt.b = 2 # two\n", edit("", 0, "t", "c"), "t = \"c\"\n# two\n"},
		{"a = 1", edit("f", 0, "", map[string]any{"b": "c", "name": "d"}), "a = 1\n\n[[f]]\nname = \"d\"\nb = \"c\"\n"},
		{"f = [\n{ a = 1 }, # one\n{ a = 3 }]\nb = 4\n", edit("f", 1, "a", 2.0), "b = 4\n\n[[f]] # one\na = 1\n\n[[f]]\na = 2\n"},
		{"```toml\n［［f］］\nｈｐ\u00a0＝\u00a0５\n```\n", edit("f", 0, "hp", 6.0), "# ```toml\n［［f］］\nｈｐ\u00a0＝\u00a06\n# ```\n"},
		{chat, edit("f", 0, "a", 2.0), "# Here's yours:\n# ```\n[[f]]\na = 2\n# ```\n# Enjoy!\n"},
		{chat, edit("f", 0, "", map[string]any{"a": 3.0}), "# Here's yours:\n# ```\n[[f]]\na = 1\n# ```\n# Enjoy!\n\n[[f]]\na = 3\n"},
		{`face = "me\cat.png" # mine`, edit("", 0, "face", "x"), "face = \"x\" # mine\n"},
		{"# all\n[[f]]\na = 1\n\n# two\n[[f]]\na = 2\n", edit("f", 1, "", 0.0), "# all\n# two\n[[f]]\na = 2\n\n[[f]]\na = 1\n"},
		{"f = [\n# first\n{ a = '#}' },\n# second\n{ a = { b = 2 } }, # too\n# end\n]\n", edit("f", 0, "", 1.0), "# end\n\n# second\n[[f]] # too\na = { b = 2 }\n\n# first\n[[f]]\na = \"#}\"\n"},
		{"[colors]\nsky = 'red' # mine\nsun = 'red'\n", edit("", 0, "colors", map[string]any{"sky": "blue", "wall": "red"}), "[colors]\nsky = \"blue\" # mine\nwall = \"red\"\n"},
		{"a = 1\n[words]\nb = 2\n", edit("", 0, "words", nil), "a = 1\n"},
		{moves, move(1, "do", "say"), strings.Replace(moves, "'heal'", `"say"`, 1)},
		{moves, move(0, "", nil), "[[w]]\n\n# cure\n[[w.move]]\ndo = 'heal'\n\n[[w]]\n"},
		{moves, move(0, "", 1.0), "[[w]]\n\n# cure\n[[w.move]]\ndo = 'heal'\n\n[[w.move]]\ndo = 'pull'\n\n[[w]]\n"},
		{moves, edit("w", 0, "", nil), "\n\n# cure\n[[w]]\n"},
		{"[[w]]\nmove = [{ do = 'pull' }] # in\n\n[[w]]\n", move(0, "", map[string]any{"do": "a", "when": "b"}), "[[w]]\n\n[[w.move]] # in\ndo = \"pull\"\n\n[[w.move]]\nwhen = \"b\"\ndo = \"a\"\n\n[[w]]\n"},
		{"[[f]]\n", edit("f", 0, "", 1.0), ""},
		{"a = 1\n", edit("f", 0, "a", 2.0), ""},
		{"a = \n", edit("", 0, "a", 2.0), ""},
	} {
		if got, err := Apply(c.text, c.edit); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%v on %q gives %q, %v; want %q", c.edit, c.text, got, err, c.want)
		}
	}
	if got := KeyAt(chat, 4); got != "f[0].a" {
		t.Errorf("line 4 of a chat has %q", got)
	}
	for line, want := range map[int]string{1: "", 2: "fighter[0]", 3: "fighter[0].hp", 9: "fighter[1].traits"} {
		if got := KeyAt(two, line); got != want {
			t.Errorf("line %d has %q; want %q", line, got, want)
		}
	}
}
