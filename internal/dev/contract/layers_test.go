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

// A group is a row of the table in docs/architecture.md. A folder covers the
// packages below it too, unless they are named themselves.
type group struct {
	name    string
	folders []string
	// uses names the groups that it may import directly, besides its own.
	uses string
}

var groups = []group{
	{"base", []string{"fmath", "internal/base"}, ""},
	{"asset", []string{"asset", "internal/format/box", "internal/format/heif", "internal/format/rewrite"}, "base"},
	{"format", []string{"internal/format"}, "base asset"},
	{"media", []string{"gfx", "emoji", "audio", "physics", "internal/engine/raster", "internal/engine/glyph", "internal/engine/mix", "internal/engine/version", "internal/engine/pause", "internal/engine/glide", "internal/engine/mapdraw", "anim", "tilemap"}, "base asset format"},
	{"scene", []string{"scene", "internal/engine/property"}, "base asset media"},
	{"run", []string{".", "internal/engine/loop", "internal/engine/take"}, "base asset format media scene"},
	{"video", []string{"internal/video"}, "base"},
	{"kit-api", []string{"internal/kit"}, "run"},
	{"gob", []string{"kit/gob", "internal/kit/gob"}, "base asset format media scene run kit-api"},
	{"iso", []string{"kit/iso", "internal/kit/iso"}, "base asset format media scene run kit-api"},
	{"story", []string{"kit/story", "internal/kit/story"}, "base asset format media scene run kit-api"},
	{"session", []string{"internal/session"}, "base asset media run kit-api"},
	{"play", []string{"internal/play"}, "base asset media scene run session"},
	{"verb", []string{"internal/verb"}, "base asset format media run video session"},
	{"command", []string{"internal/verb/command"}, "base asset run session play verb"},
	{"front", []string{"capture", "cli", "retaketest"}, "base asset run session verb command"},
	{"ebb", []string{"internal/ebb"}, "base asset media scene run front"},
	{"studio", []string{"internal/studio"}, "base asset media run command front ebb"},
	{"tool", []string{"internal/tool"}, "base asset format media scene run gob iso story session play verb command front"},
	{"program", []string{"cmd", "examples"}, "base asset format media scene run gob iso story front ebb studio tool"},
	{"dev", []string{"internal/dev"}, "base asset media run video session front ebb"},
}

func groupOf(pkg string) (group, bool) {
	for name := pkg; name != ""; name = name[:max(strings.LastIndex(name, "/"), 0)] {
		if i := slices.IndexFunc(groups, func(g group) bool { return slices.Contains(g.folders, name) }); i >= 0 {
			return groups[i], true
		}
	}
	return group{}, false
}

func mayImport(pkg, other string) bool {
	from, _ := groupOf(pkg)
	to, known := groupOf(other)
	return known && (to.name == from.name || slices.Contains(strings.Fields(from.uses), to.name))
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	testenv.UsesSource(t)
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

func TestTheGroupsAreHeldApart(t *testing.T) {
	for _, c := range [][2]string{
		{"internal/session", "internal/video/h264"}, {"internal/play/live", "internal/verb/render"}, {"internal/verb/shots", "internal/play/window"},
		{"kit/story", "internal/session"}, {"kit/gob", "internal/kit/iso/fog"}, {"internal/video/movie", "gfx"}, {"cli", "internal/elsewhere"},
	} {
		if mayImport(c[0], c[1]) {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
	for i, g := range groups {
		for _, used := range strings.Fields(g.uses) {
			if !slices.ContainsFunc(groups[:i], func(below group) bool { return below.name == used }) {
				t.Errorf("%s uses %s, which is not a group below it", g.name, used)
			}
		}
	}
}

func TestImportsFollowTheGroups(t *testing.T) {
	for pkg, imported := range imports(t) {
		if _, known := groupOf(pkg); !known {
			t.Errorf("%s is in no group", pkg)
		}
		// The generators of the examples' art are tools, not games.
		isGame := under(pkg, "internal/ebb", "internal/tool/starter") || under(pkg, "examples") && strings.Count(pkg, "/") == 1
		for _, other := range imported {
			if !mayImport(pkg, other) {
				t.Errorf("%s imports %s, which its group may not", pkg, other)
			}
			if under(pkg, "internal/ebb/show", "internal/ebb/batch", "internal/ebb/stage", "internal/studio") && under(other, "internal/ebb/goal", "internal/ebb/part", "internal/ebb/classic") {
				t.Errorf("%s imports %s, and should know only package contest", pkg, other)
			}
			if under(other, "internal/ebb/classic") && pkg != "internal/ebb/rules" {
				t.Errorf("%s imports %s, which is only for rules 1", pkg, other)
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
		"cmd", "cli", "retaketest", "internal/verb/command", "internal/tool", "internal/dev/bench", "internal/dev/contract", "internal/dev/testenv", "internal/dev/browser",
		"internal/play/window", "internal/play/player", "internal/play/live", "internal/play/inspector", "internal/base/ffmpeg", "internal/verb/shots", "internal/ebb/balance",
		"internal/verb/render/workerlimit", "internal/base/localweb", "internal/studio",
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
