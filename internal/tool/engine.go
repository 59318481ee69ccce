package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
)

const enginePath = "github.com/retake-engine/retake"

// engine is the copy of Retake that a new game builds on. The game takes over
// its requirements and checksums, and so builds with no further step.
type engine struct {
	clone, version string // only one is set
	goVersion      string
	requires       []string // each is "path version"
	sums           string
}

func (e engine) String() string {
	if e.clone != "" {
		return "the clone of Retake in " + e.clone
	}
	return "Retake " + e.version
}

// findEngine picks the clone that was asked for, or else the version that this
// program was installed from, or else the clone that we are in.
func findEngine(ctx context.Context, clone string) (engine, error) {
	dir, err := filepath.Abs(clone) // the working directory, if none was given
	if err != nil {
		return engine{}, err
	}
	if clone != "" {
		e, ok := readEngine(dir)
		if !ok {
			return e, fmt.Errorf("--engine %s: this is not a clone of Retake; name the folder that holds its go.mod and go.sum", clone)
		}
		return e, nil
	}
	// A program built in a clone may have a version too, but one that nobody else can fetch, and no checksum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == enginePath && info.Main.Sum != "" {
		return fetchEngine(ctx, info.Main.Version)
	}
	for {
		if e, ok := readEngine(dir); ok {
			return e, nil
		}
		if dir == filepath.Dir(dir) {
			return engine{}, errors.New("this program was built from a clone of Retake, so a new game must be told where that is: add --engine FOLDER")
		}
		dir = filepath.Dir(dir)
	}
}

// fetchEngine asks the go command for a version, which go install has usually left in its cache.
func fetchEngine(ctx context.Context, version string) (engine, error) {
	download := exec.CommandContext(ctx, "go", "mod", "download", "-json", enginePath+"@"+version)
	download.Dir = os.TempDir() // outside any module, whose go.sum it might change
	out, err := download.Output()
	var module struct{ Dir, Sum, GoModSum, Error string }
	err = cmp.Or(err, json.Unmarshal(out, &module))
	e, ok := readEngine(module.Dir)
	if err != nil || !ok {
		reason, _, _ := strings.Cut(cmp.Or(module.Error, fmt.Sprint(cmp.Or(err, os.ErrNotExist))), "\n")
		return e, fmt.Errorf("cannot get Retake %s (%s); a game needs Go, and either that version or a clone given with --engine FOLDER", version, reason)
	}
	e.clone, e.version = "", version
	e.sums += fmt.Sprintf("%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", enginePath, version, module.Sum, module.GoModSum)
	return e, nil
}

// readEngine reads the go.mod and go.sum in dir, and reports whether they are Retake's.
func readEngine(dir string) (e engine, ok bool) {
	mod, errMod := os.ReadFile(filepath.Join(dir, "go.mod"))
	sums, errSums := os.ReadFile(filepath.Join(dir, "go.sum"))
	if errMod != nil || errSums != nil {
		return e, false
	}
	e.clone, e.sums = dir, string(sums)
	block := ""
	for line := range strings.Lines(string(mod)) {
		line, _, _ = strings.Cut(line, "//")
		switch words := strings.Fields(block + " " + line); {
		case len(words) < 2:
		case words[1] == "(":
			block = words[0]
		case words[1] == ")":
			block = ""
		case words[0] == "module":
			ok = words[1] == enginePath
		case words[0] == "go":
			e.goVersion = words[1]
		case words[0] == "require":
			e.requires = append(e.requires, strings.Join(words[1:], " "))
		}
	}
	return e, ok
}

func (e engine) goMod(module string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "module %s\n\ngo %s\n\nrequire %s %s\n", module, e.goVersion, enginePath, cmp.Or(e.version, "v0.0.0"))
	if e.clone != "" {
		fmt.Fprintf(&b, "\nreplace %s => %s\n", enginePath, strconv.Quote(filepath.ToSlash(e.clone)))
	}
	b.WriteString("\nrequire (\n")
	for _, r := range e.requires {
		fmt.Fprintf(&b, "\t%s // indirect\n", r)
	}
	return b.String() + ")\n"
}
