package contract

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/tool/vet"
)

const module = "github.com/retake-engine/retake"

// layers is the table in docs/architecture.md, from the bottom up. A name covers
// the packages below it too, unless they are named themselves.
var layers = [][]string{
	{"fmath", "asset", "internal/base/atomicfile", "internal/base/fault", "internal/base/statehash", "internal/base/ffmpeg", "internal/dev/testenv"},
	{"internal/format"},
	{"gfx", "emoji", "audio", "physics", "internal/engine/raster", "internal/engine/glyph", "internal/engine/mix"},
	{"scene", "internal/engine/property"},
	{".", "internal/engine/loop", "internal/engine/take"},
	{"kit", "internal/kit/gob/platformer", "internal/kit/story"},
	{"internal"},
	{"capture"},
	{"cli", "retaketest", "internal/verb/command"},
	{"internal/ebb", "internal/tool"},
	{"cmd", "examples", "internal/dev/bench"},
}

func layerOf(pkg string) int {
	for name := pkg; name != ""; name = name[:max(strings.LastIndex(name, "/"), 0)] {
		if i := slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = testenv.Root(t)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, &complaints)
	}
	return string(out)
}

// imports returns each of the module's packages with those of them that it imports.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(goCommand(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		var ours []string
		for _, path := range strings.Fields(line) {
			if path == module {
				ours = append(ours, ".")
			} else if rest, ok := strings.CutPrefix(path, module+"/"); ok {
				ours = append(ours, rest)
			}
		}
		all[ours[0]] = ours[1:]
	}
	return all
}

func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") })
}

func isInternal(pkg string) bool { return strings.Contains("/"+pkg+"/", "/internal/") }

func TestImportsPointDown(t *testing.T) {
	for pkg, imported := range imports(t) {
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer", pkg)
		}
		// The generators of the examples' art are tools, not games.
		isGame := under(pkg, "internal/ebb", "internal/tool/starter") || under(pkg, "examples") && strings.Count(pkg, "/") == 1
		for _, other := range imported {
			if layerOf(other) > layerOf(pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, other)
			}
			if isGame && isInternal(other) && !under(other, "internal/ebb") {
				t.Errorf("%s imports %s, which an outside author could not", pkg, other)
			}
		}
	}
}

func TestOurOwnCodePassesVet(t *testing.T) {
	testenv.Heavy(t)
	// These read the clock or only talk to people; nothing of theirs reaches a run, a frame or a sample.
	outside := []string{
		"cmd", "cli", "retaketest", "internal/verb/command", "internal/tool", "internal/dev/bench", "internal/dev/contract", "internal/dev/testenv",
		"internal/play/window", "internal/play/player", "internal/play/live", "internal/play/inspector", "internal/base/ffmpeg", "internal/verb/shots", "internal/ebb/balance",
	}
	var packages []string
	for pkg := range imports(t) {
		if !under(pkg, outside...) || under(pkg, "internal/tool/starter") {
			packages = append(packages, "./"+pkg)
		}
	}
	findings, err := vet.Check(context.Background(), testenv.Root(t), packages)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		t.Error(f)
	}
}
