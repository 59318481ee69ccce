package slashpath

import "testing"

func TestAShareKeepsItsSlashesOnlyOnWindows(t *testing.T) {
	for _, c := range []struct{ dir, name, windows, others string }{
		{"", "//nas/share/a.toml", "//nas/share/a.toml", "/nas/share/a.toml"},
		{"//nas/share/matches/", "../faces//a.png", "//nas/share/faces/a.png", "/nas/share/faces/a.png"},
		{"/", "a", "/a", "/a"},
		{"", "///a", "/a", "/a"},
		{"a", "", "a", "a"},
		{"", "", ".", "."},
	} {
		if windows, others := join(c.dir, c.name, true), join(c.dir, c.name, false); windows != c.windows || others != c.others {
			t.Errorf("%+v: got %q and %q", c, windows, others)
		}
	}
}
