//go:build !release

package studio

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/batch"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// TestMain lets this program stand in for ebb.
func TestMain(m *testing.M) {
	if os.Getenv("RETAKE_AS_EBB") != "" {
		cli.Main(ebb.Spec(), batch.Verb())
	}
	os.Exit(m.Run())
}

// shortDuel is over in seconds, so that it is cheap to render.
const shortDuel = `# By hand.
rules = 2
sudden_death = 1

[[fighter]]
weapon = "saw"
hp = 2 # frail

[[fighter]]
weapon = "gun"
hp = 2
`

var duel = ref{Name: "duel.toml"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start serves a folder that has shortDuel.
func start(t testing.TB) *studio {
	t.Helper()
	s, err := serve(filepath.Join(t.TempDir(), "my 100% フォルダ"), 0, 0)
	must(t, err)
	t.Cleanup(s.close)
	must(t, s.folder.write(duel.Name, shortDuel))
	return s
}

// seen is the duel as a page that has just opened it knows it.
func seen(s *studio) ref { return ref{duel.Name, s.read(duel.Name).Revision} }

func top(f file, key string, value any) edit {
	return edit{File: f, Edit: tomledit.Edit{Key: key, Value: value}}
}

// at names a table by its id, as a page that has seen p would.
func at(p *matchFiles, f file, table string, index int, key string, value any) edit {
	return edit{File: f, ID: p.file(f).IDs[table][index], Edit: tomledit.Edit{Table: table, Key: key, Value: value}}
}

func textOf(t testing.TB, s *studio, name string) string {
	t.Helper()
	data, err := s.folder.root.ReadFile(name)
	must(t, err)
	return string(data)
}

// runIn has a shell run a command line, in which ebb may stand for this program.
func runIn(t testing.TB, dir, line string) {
	t.Helper()
	if rest, short := strings.CutPrefix(line, "ebb "); short {
		line = usualShell.join(program()) + " " + rest
	}
	cmd := inShell(line)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "RETAKE_AS_EBB=1")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, said)
	}
}

// compare runs a command in a copy of the folder that lacks what was made in out, and requires it to make the same files.
func compare(t *testing.T, s *studio, line, out string, files int) {
	t.Helper()
	other := t.TempDir()
	for _, pattern := range []string{"*.toml", "*/*.toml", "pictures/*", "songs/*"} {
		inputs, _ := filepath.Glob(s.folder.path(pattern))
		for _, input := range inputs {
			name := filepath.Join(other, filepath.FromSlash(s.folder.shorten(input)))
			must(t, os.MkdirAll(filepath.Dir(name), 0o777))
			must(t, os.Link(input, name))
		}
	}
	runIn(t, other, strings.Replace(line, usualShell.join(s.folder.dir), ".", 1))
	made, _ := filepath.Glob(filepath.Join(other, out, "[^.]*"))
	if len(made) != files {
		t.Errorf("%s made %v; want %d files", line, made, files)
	}
	for _, name := range made {
		want, _ := os.ReadFile(name)
		if got, err := s.folder.root.ReadFile(out + "/" + filepath.Base(name)); !bytes.Equal(got, want) {
			t.Errorf("%s differs from that of %s (%v)", filepath.Base(name), line, err)
		}
	}
}

func TestAStaleTabChangesNothing(t *testing.T) {
	s := start(t)
	old, text := seen(s), "title = 'first'\n"+shortDuel
	_, err := s.edit(t.Context(), change{ref: old, Texts: map[file]string{matchFile: text}})
	must(t, err)
	if _, err = s.edit(t.Context(), change{ref: old, Texts: map[file]string{matchFile: ""}}); !errors.Is(err, errChanged) || textOf(t, s, duel.Name) != text {
		t.Errorf("the second edit gives %v, and leaves %q", err, textOf(t, s, duel.Name))
	}
}

func TestAnEditKeepsTheRestOfAFileAndItsLineEndings(t *testing.T) {
	s := start(t)
	crlf := strings.NewReplacer("\n", "\r\n")
	must(t, s.folder.root.WriteFile(duel.Name, []byte(crlf.Replace(shortDuel)), 0o666))
	_, err := s.edit(t.Context(), change{ref: seen(s), Edits: []edit{
		at(s.read(duel.Name), matchFile, "fighter", 0, "hp", 7), top(matchFile, "seed", 9), top(channelFile, "handle", "@me"),
	}})
	must(t, err)
	want := strings.NewReplacer("2 #", "7 #", "death = 1\n", "death = 1\nseed = 9\nchannel = \"channel.toml\"\n").Replace(shortDuel)
	if got := textOf(t, s, duel.Name); got != crlf.Replace(want) || textOf(t, s, "channel.toml") != "handle = \"@me\"\n" {
		t.Errorf("the match is %q, and the channel %q", got, textOf(t, s, "channel.toml"))
	}
}

func TestAMistakeIsPlacedAtItsField(t *testing.T) {
	s := start(t)
	must(t, s.folder.write("mine.toml", "hook = 'Hi'\nmusic = 'gone.mp3'\n"))
	for text, want := range map[string]string{
		shortDuel + "size = 9\n":                                   "fighter[1].size",
		shortDuel + "[[weapon]]\nname = 'saw'\ngrows = 'up'\n":     "weapon[0].grows",
		shortDuel + "traits = { crit = 7 }\n":                      "fighter[1].traits.crit",
		"tries = 3\n" + shortDuel:                                  "tries",
		"channel = 'mine.toml'\n" + shortDuel:                      "channel.music",
		"channel = 'gone.toml'\n" + shortDuel:                      "channel",
		"font = 'gone.ttf'\n" + shortDuel:                          "font",
		"# Render with: --output /tmp/elsewhere.mp4\n" + shortDuel: "",
		strings.Replace(shortDuel, "[[fighter]]", "[[fighter", 1):  "",
	} {
		must(t, s.folder.write(duel.Name, text))
		if p, err := s.open(t.Context(), duel); err != nil || p.Problem == nil || p.Problem.Field != want {
			t.Errorf("%q gives %+v, %v; want a problem at %q", text, p.Problem, err, want)
		}
	}
}

func TestALanguageReplacesOnlyTheWords(t *testing.T) {
	const own = "# Mine\nhandle = \"@me\"\n"
	d := newDocument("", own+"[words]\nvs = 'v'\n")
	for _, language := range append(words.Languages()[1:], words.English) {
		if must(t, d.setLanguage(language)); !strings.HasPrefix(d.Text, own) || languageOf(d) != language {
			t.Errorf("%s gives %.60q", language, d.Text)
		}
	}
	text := d.Text
	if len(words.Languages()) < 4 || text != own {
		t.Errorf("after %v the file is %q", words.Languages(), text)
	}
}

func TestASeedIsStoredWithItsRules(t *testing.T) {
	s := start(t)
	must(t, s.folder.write(duel.Name, strings.Replace(shortDuel, "rules = 2\n", "", 1)))
	p, err := s.edit(t.Context(), change{ref: seen(s), Edits: []edit{top(matchFile, "seed", "18446744073709551615")}})
	if must(t, err); p.Problem != nil || p.Match.Values["rules"] != int64(rules.Latest()) {
		t.Errorf("the file is %q, with %+v", p.Match.Text, p.Problem)
	}
}

func TestASecondStudioGetsTheFirstOnesAddress(t *testing.T) {
	dir := t.TempDir()
	first, err := serve(dir, 0, 0)
	must(t, err)
	_, err = serve(dir, 0, 0)
	if address, _ := errors.AsType[runningError](err); string(address) != first.server.URL {
		t.Errorf("the second gives %v", err)
	}
	first.close()
	later, err := serve(dir, 0, 0)
	must(t, err)
	later.close()
}

func TestASavedVideoTakesAFreeName(t *testing.T) {
	s := start(t)
	must(t, s.folder.write("videos/saw-vs-gun.png", "mine"))
	started, err := s.save(t.Context(), seen(s))
	must(t, err)
	if name, _ := s.folder.claim("videos/saw-vs-gun", ".mp4", ".png"); started.Target != "videos/saw-vs-gun-2.mp4" || name == started.Target {
		t.Errorf("it saves %s, and another program gets %s", started.Target, name)
	}
}
