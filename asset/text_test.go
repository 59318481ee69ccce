package asset

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func oneFile(text string) fstest.MapFS { return fstest.MapFS{"f": {Data: []byte(text)}} }

func TestTextInEveryEncoding(t *testing.T) {
	for _, saved := range []string{
		"aë\nb", "aë\r\nb", "aë\rb", "\ufeffaë\nb",
		"\xff\xfea\x00\xeb\x00\r\x00\n\x00b\x00", "\xfe\xff\x00a\x00\xeb\x00\n\x00b",
	} {
		if got, err := Text(oneFile(saved), "f"); got != "aë\nb" || err != nil {
			t.Errorf("%q gave %q, %v", saved, got, err)
		}
	}
	if _, err := Text(oneFile("ok\nZo\xeb"), "f"); err == nil || !strings.Contains(err.Error(), "f:2: this is not Unicode") {
		t.Errorf("Latin-1 gave %v", err)
	}
	if _, err := Text(oneFile("a\x00b\x00"), "f"); err == nil || !strings.Contains(err.Error(), "save the file as UTF-8") {
		t.Errorf("UTF-16 with no mark gave %v", err)
	}
}

func TestResolve(t *testing.T) {
	for name, want := range map[string]string{`art\a.png`: "maps/art/a.png", "../../a": "../a", "/a/./b": "/a/b", `C:\a.png`: "C:/a.png"} {
		if got := Resolve("maps/one.toml", name); got != want {
			t.Errorf("Resolve(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestUnknownSuggestsOnlyWhatIsNear(t *testing.T) {
	for name, want := range map[string]string{"swrod": "sword", "SAWW": "saw", "boom": "boomerang", "flamethrower": ""} {
		if got := nearest(name, []string{"sword", "saw", "boomerang"}); got != want {
			t.Errorf("nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

type shop struct {
	Title string `toml:"title"`
	Items []struct {
		Path string    `toml:"path"`
		Size *int      `toml:"size"`
		At   []float64 `toml:"at"`
	} `toml:"item"`
}

const shopText = "TITLE = \"a\\tb\"\n\n[[item]]\n[[Item]]\n\tpath = \"faces\\new\\cat.png\" \nat = [1, 2.5]"

func TestTOMLKnowsItsLines(t *testing.T) {
	var s shop
	lines, err := TOML(oneFile(shopText), "f", &s)
	if err != nil || s.Title != "a\tb" || len(s.Items) != 2 || s.Items[1].Path != "faces/new/cat.png" {
		t.Fatalf("read %+v, %v", s, err)
	}
	for key, want := range map[string]string{"title": "f:1: x", "item[1].path": "f:5: x", "item[1].size": "f:4: x", "other": "f: x"} {
		if got := lines.Wrap(key, errors.New("x")).Error(); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestTOMLAsPeopleTypeIt(t *testing.T) {
	for _, size := range []string{"100.0", `"100"`, "' 100.0 '", "1e2", "\u00a0100", "１００", `"１００"`} {
		var s shop
		lines, err := TOML(oneFile("```toml\ntitle = 'Ａ\u00a0b'\n[[Item]]\nSize = "+size+"\nat = ['0.5', 2]\n```\n"), "f", &s)
		if err != nil || s.Title != "Ａ\u00a0b" || *s.Items[0].Size != 100 || !slices.Equal(s.Items[0].At, []float64{0.5, 2}) {
			t.Fatalf("%s: read %+v, %v", size, s, err)
		}
		if got := lines.Wrap("item[0].at", errors.New("x")).Error(); got != "f:5: x" {
			t.Errorf("%s: got %q", size, got)
		}
	}
}

func TestFold(t *testing.T) {
	if got := Fold("\u3000Ｖａｍｐｉｒｅ\u00a0 Zoe\u0308\u200b"); got != "vampire zoë" {
		t.Errorf("got %q", got)
	}
}

func TestTOMLErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\ntitel = 'a'":                `f:2: unknown key "titel"; did you mean "title"?`,
		"[[item]]\nsize = 3.5":         "f:2: size must be a whole number, not 3.5",
		"[[item]]\nsize = 1.000":       "f:2: size must be 1 or 1000, not 1.000",
		"[[item]]\nsize = '1,000'":     "f:2: size must be a whole number, not '1,000'",
		"[[item]]\nat = ['nan']":       "f:2: at[0] must be a number",
		"[item]\n[item]":               "f:1: write [[item]]",
		"title = 'é' é":                "U+00E9 'é' cannot stand here",
		"[[item]]\nat = ['a']":         "f:2: at[0] must be a number",
		"[item]":                       "f:1: write [[item]]",
		"item = [{sise = 1}]":          `did you mean "size"?`,
		"\n\ntitle = frog":             "f:3: cannot read `title = frog`",
		"title = “frog”":               "U+201C '“' cannot stand here; text goes in straight double quotes",
		"title = 'a'\nTitle = 'b'":     "f:2: title is given twice",
		"[[item]]\nsize = 1\nsize = 2": "size",
	} {
		if _, err := TOML(oneFile(text), "f", new(shop)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzTOML(f *testing.F) {
	f.Add(shopText)
	f.Add("item = [{at = [1], size = 2}]\n[item.size]\na.b = 1")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := TOML(oneFile(text), "f", new(shop)); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestTOMLKeepsTheOrderOfATablesKeys(t *testing.T) {
	for _, text := range []string{"numbers = { z = 1, A = 2, m = 3 }", "[Numbers]\nz = 1\nA = 2\nm = 3", "numbers.z = 1\nnumbers.A = 2\nnumbers.m = 3"} {
		var file struct {
			Numbers map[string]int `toml:"numbers"`
		}
		lines, err := TOML(oneFile(text), "f", &file)
		if got := strings.Join(lines.Keys("numbers"), " "); err != nil || got != "z a m" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
