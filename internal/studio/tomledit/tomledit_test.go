package tomledit

import "testing"

func TestAnEditChangesNothingElse(t *testing.T) {
	const first, second = "# top\n[[fighter]]\n  HP  = 5 # weak\nname = \"a # b\"\n\n", "# second\n[[Fighter]]\ntraits = [\n 'crit', # rare\n]\n"
	const two, chat = first + second, "Here's yours:\n```\n[[f]]\na = 1\n```\nEnjoy!\n"
	for _, c := range []struct {
		text string
		edit Edit
		want string
	}{
		{two, Edit{"fighter", 0, "hp", 7.0}, "# top\n[[fighter]]\n  HP  = 7 # weak\nname = \"a # b\"\n\n" + second},
		{two, Edit{"fighter", 0, "", nil}, "# top\n# weak\n" + second},
		{two, Edit{"fighter", 1, "traits", map[string]any{"burn": 2.5}}, first + "# second\n[[Fighter]]\n# rare\ntraits = { burn = 2.5 }\n"},
		{two, Edit{"", 0, "title", "<\"\n\x7f"}, "title = \"<\\\"\\n\\u007f\"\n\n" + two},
		{"# Mine\n\n" + two, Edit{"", 0, "a", 1.0}, "# Mine\n\na = 1\n\n" + two},
		{"a = 1\n\n[words]\nb = 2", Edit{"", 0, "c", 3.0}, "a = 1\nc = 3\n\n[words]\nb = 2\n"},
		{"[[f]]\n[f.traits]\ncrit = 1\n", Edit{"f", 0, "traits", []any{"burn"}}, "[[f]]\ntraits = [\"burn\"]\n"},
		{"t.a = 1\nt.b = 2 # two\n", Edit{"", 0, "t", "c"}, "t = \"c\"\n# two\n"},
		{"a = 1", Edit{"f", 0, "", map[string]any{"b": "c", "name": "d"}}, "a = 1\n\n[[f]]\nname = \"d\"\nb = \"c\"\n"},
		{"f = [\n{ a = 1 }, # one\n{ a = 3 }]\nb = 4\n", Edit{"f", 1, "a", 2.0}, "# one\nb = 4\n\n[[f]]\na = 1\n\n[[f]]\na = 2\n"},
		{"```toml\n［［f］］\nｈｐ\u00a0＝\u00a0５\n```\n", Edit{"f", 0, "hp", 6.0}, "# ```toml\n［［f］］\nｈｐ\u00a0＝\u00a06\n# ```\n"},
		{chat, Edit{"f", 0, "a", 2.0}, "# Here's yours:\n# ```\n[[f]]\na = 2\n# ```\n# Enjoy!\n"},
		{chat, Edit{"f", 0, "", map[string]any{"a": 3.0}}, "# Here's yours:\n# ```\n[[f]]\na = 1\n# ```\n# Enjoy!\n\n[[f]]\na = 3\n"},
		{`face = "me\cat.png" # mine`, Edit{"", 0, "face", "x"}, "face = \"x\" # mine\n"},
		{"# all\n[[f]]\na = 1\n\n# two\n[[f]]\na = 2\n", Edit{"f", 1, "", 0.0}, "# all\n# two\n[[f]]\na = 2\n\n[[f]]\na = 1\n"},
		{"[[f]]\n", Edit{"f", 0, "", 1.0}, ""},
		{"a = 1\n", Edit{"f", 0, "a", 2.0}, ""},
		{"a = \n", Edit{"", 0, "a", 2.0}, ""},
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
