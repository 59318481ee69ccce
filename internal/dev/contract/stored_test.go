package contract

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/session"
)

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	testgame.Must(t, err)
	return string(text)
}

// The archive has the first two videos of four batches: "first" is from the first release, and the rest from the second.
func TestReleasedBatchesGoOn(t *testing.T) {
	testenv.Heavy(t)
	for folder, c := range map[string]struct{ flags, rules string }{
		"first": {"", "1"}, "rules-1": {"", "1"}, "cast": {"--cast foods", "2"}, "match": {"--match ../noted.toml", "1"},
	} {
		dir := filepath.Join(testenv.Unzip(t, "testdata/batches.zip"), folder)
		manifest := read(t, dir, "manifest.jsonl")
		videos, _ := filepath.Glob(filepath.Join(dir, "*.mp4"))
		kept, gone := read(t, videos[0]), strings.TrimSuffix(videos[1], ".mp4")
		take := read(t, gone+".json")
		testgame.Must(t, os.Remove(gone+".mp4"))
		testgame.Must(t, os.Remove(strings.TrimSuffix(videos[0], ".mp4")+".json"))

		flags := strings.Fields("batch --count 3 --best-of 3 --fps 1 --to 1 --scale 1 --loudness off -o . " + c.flags)
		if said := runIn(t, dir, "ebb", flags...); !strings.Contains(said, "1 of the videos were already") {
			t.Errorf("%s: %s", folder, said)
		}
		now := read(t, dir, "manifest.jsonl")
		if !strings.HasPrefix(now, manifest) || strings.Count(now, "\n") != 3 || read(t, videos[0]) != kept || read(t, gone+".json") != take || read(t, gone+".mp4") == "" {
			t.Errorf("%s: something was lost; the manifest is\n%s", folder, now)
		}
		third, _ := filepath.Glob(filepath.Join(dir, "003-*.json"))
		if text := read(t, third[0]); !strings.Contains(text, `"rules": `+c.rules) || strings.Contains(text, `"portrait":"true"`) {
			t.Errorf("%s goes on in another way:\n%s", folder, text)
		}
		if said := runIn(t, dir, "ebb", flags...); !strings.Contains(said, "3 of the videos were already") {
			t.Errorf("%s, again: %s", folder, said)
		}
	}
}

func TestReleasedSavedDataOpens(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	dir, err := os.UserConfigDir()
	testgame.Must(t, err)
	testgame.Must(t, os.MkdirAll(filepath.Join(dir, "retake"), 0o777))
	testgame.Must(t, os.WriteFile(filepath.Join(dir, "retake", "keeper.saved.json"), []byte(read(t, "testdata", "keeper.saved.json")), 0o666))
	spec := testgame.Spec(nil, nil)
	spec.Name = "keeper"
	got, err := json.Marshal(testgame.Open(t, spec, session.Config{Playing: true}).Script().Saved)
	if want := `{"best":[900,450],"name":"Zoë \"Z\""}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
