package command_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestBuildTagsLeaveThingsOut(t *testing.T) {
	testenv.Heavy(t)
	testenv.UsesSource(t)
	packages := func(system, arch, tags string) string {
		list := exec.Command("go", "list", "-deps", "-tags="+tags, "./examples/catch")
		list.Dir, list.Env = testenv.Root(t), append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
		out, err := list.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	everything := packages("linux", "amd64", "")
	// The overlay is part of package live.
	tools := []string{"internal/play/live", "internal/play/inspector", "internal/verb/render", "internal/video/h264", "internal/video/movie", "internal/video/aac", "websocket"}
	for _, c := range []struct {
		system, arch, tag string
		without           []string
	}{
		{"linux", "amd64", "release", tools},
		{"js", "wasm", "release", tools},
		{"linux", "amd64", "nowindow", []string{"hajimehoshi/ebiten", "ebitengine/oto", "ebitengine/purego"}},
	} {
		built := packages(c.system, c.arch, c.tag)
		for _, name := range c.without {
			if !strings.Contains(everything, name) || strings.Contains(built, name) {
				t.Errorf("%s should be in the full build, and not in one for %s with the tag %s", name, c.system, c.tag)
			}
		}
	}
}
