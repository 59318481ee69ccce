package tool

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// tutorialTake stands in for a second of play.
const tutorialTake = `{"format": 1, "seed": 1, "ticks": 120, "inputs": [{"tick": 10, "action": "right", "down": true}]}`

// newcomer follows the tutorial's code blocks.
type newcomer struct {
	*testing.T
	dir  string // the working directory
	game string // where the tutorial's ../mygame really is
}

func TestTutorial(t *testing.T) {
	testenv.UsesSource(t)
	testenv.Heavy(t)
	r := &newcomer{T: t, dir: testenv.Root(t), game: filepath.Join(t.TempDir(), "my games", "mygame")}
	page := strings.ReplaceAll(r.read("docs/tutorial.md"), "\r\n", "\n")
	for _, block := range regexp.MustCompile("(?s)```(\\w*)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		switch language, text := block[1], block[2]; language {
		case "sh":
			for line := range strings.Lines(text) {
				r.enter(line)
			}
		case "diff":
			r.patch("main.go", text)
		default:
			t.Fatalf("this test cannot follow a %q block", language)
		}
	}
	if video := r.read("round.mp4"); !strings.Contains(video, "avc1") || !strings.Contains(video, "mp4a") {
		t.Error("round.mp4 lacks a picture or sound")
	}
	if take := r.read("me.json"); !strings.Contains(take, `"right"`) {
		t.Errorf("the take was lost: %s", take)
	}
}

func (r *newcomer) enter(line string) {
	line, comment, _ := strings.Cut(strings.TrimSpace(line), "#")
	words := strings.Fields(line)
	for i, word := range words {
		if word == "../mygame" {
			words[i] = r.game
		}
	}
	switch {
	case words[0] == "cd":
		r.dir = words[1]
		r.enter("go test") // before any change, a new game passes
		return
	case strings.Contains(line, "--record me.json"):
		r.write("me.json", tutorialTake)
		fallthrough
	case line == "go run .":
		words = append(words, "--help") // nobody is at the keys, so only build it and check the flags
	}
	cmd := exec.CommandContext(r.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "RETAKE_UPDATE=", "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if fails := comment == " fails"; (err != nil) != fails || fails && !strings.Contains(string(out), "report.html") {
		r.Fatalf("%s: %v\n%s", line, err, out)
	}
}

func (r *newcomer) patch(name, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text := r.read(name)
	if strings.Count(text, before) != 1 {
		r.Fatalf("%s does not hold, exactly once:\n%s", name, before)
	}
	r.write(name, strings.Replace(text, before, after, 1))
}

func (r *newcomer) read(name string) string {
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil {
		r.Fatal(err)
	}
	return string(data)
}

func (r *newcomer) write(name, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}
