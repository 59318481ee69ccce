//go:build !release

package studio

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/batch"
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

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) *studio {
	t.Helper()
	s, err := serve(filepath.Join(t.TempDir(), "my folder"), 0, 0)
	must(t, err)
	t.Cleanup(s.close)
	must(t, s.folder.write("duel.toml", []byte(shortDuel)))
	return s
}

// compare runs a command in a copy of the folder that lacks out, and requires it to make the same files there.
func compare(t *testing.T, s *studio, line, out string, files int) {
	t.Helper()
	other := t.TempDir()
	must(t, os.CopyFS(other, os.DirFS(s.folder.dir)))
	must(t, os.RemoveAll(filepath.Join(other, out)))
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self, strings.Fields(line)[1:]...)
	cmd.Dir, cmd.Env = other, append(os.Environ(), "RETAKE_AS_EBB=1")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, said)
	}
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

func TestNothingOutsideTheFolderIsReached(t *testing.T) {
	s := start(t)
	for _, name := range []string{"outside.toml", "outside.png"} {
		must(t, os.WriteFile(s.folder.path("../"+name), []byte(shortDuel), 0o666))
	}
	_ = os.Symlink("../outside.png", s.folder.path("link.png")) // where there are no links, it is only missing
	for _, name := range []string{"..%2Foutside.png", "link.png", "duel.toml"} {
		reply, err := http.Get(s.server.URL + "file/" + name)
		must(t, err)
		if must(t, reply.Body.Close()); reply.StatusCode != http.StatusNotFound {
			t.Errorf("%s gives %s", name, reply.Status)
		}
	}
	if _, err := s.open(t.Context(), ref{Name: "../outside.toml"}); err == nil {
		t.Error("a match outside was opened")
	}
	must(t, s.folder.write("duel.toml", []byte(shortDuel+`face = "../outside.png"`)))
	p, err := s.open(t.Context(), ref{Name: "duel.toml"})
	must(t, err)
	if p.Problem == nil || p.Problem.Field != "fighter[1].face" || !strings.Contains(p.Problem.Message, "copy it in") {
		t.Errorf("a face outside gives %+v", p.Problem)
	}
}

func TestUploadsAreToldByContentAndReplaceNothing(t *testing.T) {
	s := start(t)
	const png = "\x89PNG\r\n\x1a\n"
	for _, c := range []struct {
		body        io.Reader
		name, error string
	}{
		{strings.NewReader(png), "pictures/a.png", ""},
		{strings.NewReader(png), "pictures/a-2.png", ""},
		{strings.NewReader("<svg>"), "", "this is not a PNG or JPEG picture"},
		{bytes.NewReader(make([]byte, maxUploadMB<<20+1)), "", "this file is larger than the limit of 40 MB"},
	} {
		reply, err := http.Post(s.server.URL+"api/upload?name=../A.jpg", "", c.body)
		must(t, err)
		var got struct{ Value, Error string }
		must(t, json.NewDecoder(reply.Body).Decode(&got))
		if must(t, reply.Body.Close()); got.Value != c.name || got.Error != c.error {
			t.Errorf("got %+v; want %q, %q", got, c.name, c.error)
		}
	}
}

func TestAStaleTabChangesNothing(t *testing.T) {
	s, text := start(t), "title = 'first'\n"+shortDuel
	p, err := s.open(t.Context(), ref{Name: "duel.toml"})
	must(t, err)
	_, err = s.edit(t.Context(), change{ref: ref{p.Name, p.Revision}, Text: &text})
	must(t, err)
	_, err = s.edit(t.Context(), change{ref: ref{p.Name, p.Revision}, Text: new("")})
	if now, _ := s.folder.text(p.Name); err == nil || now != text {
		t.Errorf("the second edit gives %v, and leaves %q", err, now)
	}
}

func TestABatchsTakeKeepsItsNames(t *testing.T) {
	take := savedTake{Rules: 2, Options: map[string]string{"cast": "countries", "tie": "1:saw,brazil:bow", "channel": "c.toml"}}
	take.Files = append(take.Files, struct{ Path, Text string }{"c.toml", "[words]\nbrazil = 'Brasil'"})
	if text, err := take.match(); !strings.Contains(text, `"Algeria"`) || !strings.Contains(text, `"Brasil"`) {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestEveryTemplateLoads(t *testing.T) {
	s := start(t)
	for _, template := range templates {
		_, text, err := template.fill()
		must(t, err)
		must(t, s.folder.write("new.toml", []byte(text)))
		_, err = s.load(map[string]string{"match": "new.toml"}, 1, false)
		must(t, err)
	}
}

func TestTheLanguagesAreThoseOfTheExamples(t *testing.T) {
	for _, language := range languages {
		example, err := os.ReadFile(filepath.Join(testenv.Root(t), "examples", "channels", language+".toml"))
		must(t, err)
		if words := wordsOf(language); words == "" || !strings.HasSuffix(string(example), words) {
			t.Errorf("copy the [words] of examples/channels/%s.toml to internal/studio/languages", language)
		}
	}
}
