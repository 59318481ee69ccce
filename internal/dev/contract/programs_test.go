package contract

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// bin is where both programs are installed, once, as the README says to.
var (
	bin       string
	installed sync.Once
)

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "retake-bin"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(bin)
}

// run runs an installed program in a folder of its own.
func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	return runIn(t, t.TempDir(), name, args...)
}

func runIn(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	installed.Do(func() {
		t.Setenv("GOBIN", bin)
		goCommand(t, "install", "./cmd/...")
	})
	cmd := exec.Command(filepath.Join(bin, name), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// The takes in testdata stand for those that users have stored. Never edit or
// replace one: add another for each new format, engine or rules version.
func TestReleasedTakesStillRepeat(t *testing.T) {
	testenv.Heavy(t)
	takes, err := filepath.Glob(filepath.Join(testenv.Root(t), "internal", "dev", "contract", "testdata", "*.take.json"))
	if err != nil || len(takes) == 0 {
		t.Fatal("no takes: ", err)
	}
	for _, path := range takes {
		var stored, now map[string]json.RawMessage
		text, err := os.ReadFile(path)
		if err != nil || json.Unmarshal(text, &stored) != nil {
			t.Fatal(path, err)
		}
		program := "retake"
		if string(stored["game"]) == `"ebb"` {
			program = "ebb"
		}
		if err := json.Unmarshal([]byte(run(t, program, "sim", "--json", "--quiet", "--take", path)), &now); err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"seed", "ended", "ticks", "state_hash", "score", "result"} {
			if string(now[key]) != string(stored[key]) {
				t.Errorf("%s: %s was %s, and is %s", filepath.Base(path), key, stored[key], now[key])
			}
		}
		if out := run(t, program, "render", "--take", path, "--to", "0.1", "-o", "a.mp4"); !strings.Contains(out, "a.mp4: 0.1 s") {
			t.Errorf("%s: %s", filepath.Base(path), out)
		}
	}
}

func TestAReleaseBuildHasNoTools(t *testing.T) {
	deps := goCommand(t, "list", "-tags", "release", "-deps", "./cmd/ebb")
	for _, banned := range []string{"internal/video/aac", "internal/video/h264", "internal/video/movie", "internal/play/live", "internal/play/inspector", "net/http"} {
		if strings.Contains(deps, banned) {
			t.Errorf("a release build of ebb links %s", banned)
		}
	}
}

func TestNoticesCoverEveryLinkedModule(t *testing.T) {
	notices, err := os.ReadFile(filepath.Join(testenv.Root(t), "THIRD_PARTY_NOTICES.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		t.Setenv("GOOS", system)
		for _, path := range strings.Fields(goCommand(t, "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./cmd/...")) {
			if path != module && !strings.Contains(string(notices), "`"+path+"`") {
				t.Fatalf("THIRD_PARTY_NOTICES.md lacks %s, which is linked on %s", path, system)
			}
		}
	}
}
