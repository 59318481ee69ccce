package tomledit

import "testing"

func TestAnEditChangesNothingElse(t *testing.T) {
	const two = "# top\n[[fighter]]\nHP = 5 # weak\nname = \"a # b\"\n\n# second\n[[Fighter]]\ntraits = [\n 'crit',\n]\n"
	for _, c := range []struct {
		text string
		edit Edit
		want string
	}{
		{two, Edit{"fighter", 0, "hp", 7.0}, "# top\n[[fighter]]\nhp = 7 # weak\nname = \"a # b\"\n\n# second\n[[Fighter]]\ntraits = [\n 'crit',\n]\n"},
		{two, Edit{"fighter", 0, "", nil}, "# top\n# weak\n\n# second\n[[Fighter]]\ntraits = [\n 'crit',\n]\n"},
		{two, Edit{"fighter", 1, "traits", map[string]any{"burn": 2.5}}, "# top\n[[fighter]]\nHP = 5 # weak\nname = \"a # b\"\n\n# second\n[[Fighter]]\ntraits = { burn = 2.5 }\n"},
		{two, Edit{"", 0, "title", "<\"\n"}, "title = \"<\\\"\\n\"\n" + two},
		{"a = 1\r\n\r\n[words]\r\nb = 2", Edit{"", 0, "c", 3.0}, "a = 1\r\nc = 3\r\n\r\n[words]\r\nb = 2\r\n"},
		{"[[f]]\n[f.traits]\ncrit = 1\n", Edit{"f", 0, "traits", []any{"burn"}}, "[[f]]\ntraits = [\"burn\"]\n"},
		{"a = 1", Edit{"f", 0, "", map[string]any{"b": "c"}}, "a = 1\n\n[[f]]\nb = \"c\"\n"},
		{"f = [{ a = 1 }]\n", Edit{"f", 0, "a", 2.0}, ""},
		{"a = \n", Edit{"", 0, "a", 2.0}, ""},
	} {
		if got, err := Apply(c.text, c.edit); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%v on %q gives %q, %v; want %q", c.edit, c.text, got, err, c.want)
		}
	}
	for line, want := range map[int]string{1: "", 2: "fighter[0]", 3: "fighter[0].hp", 9: "fighter[1].traits"} {
		if got := KeyAt(two, line); got != want {
			t.Errorf("line %d has %q; want %q", line, got, want)
		}
	}
}
