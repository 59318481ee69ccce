package vet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// goPackage is what `go list` says of a package.
type goPackage struct {
	ImportPath, Name, Dir   string
	GoFiles, IgnoredGoFiles []string
	DepOnly                 bool // no pattern names it
}

// build is the result of compiling for arm64.
type build struct {
	dir      string
	packages []goPackage // with all that they import
	log      string      // what the compiler printed
}

// compile builds the packages for arm64, where Go fuses the most, without
// linking. The go command replays a compiler's output from its cache, so the
// log is complete even when nothing needs compiling.
func compile(ctx context.Context, dir string, patterns []string) (*build, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; run vet in the game's module", dir)
	}
	args := []string{
		"list", "-deps", "-export", "-trimpath", "-buildvcs=false", "-gcflags=" + logFusions,
		"-json=ImportPath,Name,Dir,GoFiles,IgnoredGoFiles,DepOnly", "--",
	}
	cmd := exec.CommandContext(ctx, "go", append(args, patterns...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS="+runtime.GOOS, "GOARCH=arm64", "CGO_ENABLED=0")
	var log strings.Builder
	cmd.Stderr = &log
	listing, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("vet needs the go command; install Go from https://go.dev/dl and put it on PATH")
	case err != nil:
		return nil, fmt.Errorf("cannot compile the packages for arm64; fix this first:\n%s", firstComplaint(log.String(), err))
	}

	b := &build{dir: dir, log: log.String()}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		b.packages = append(b.packages, p)
	}
	if !slices.ContainsFunc(b.packages, func(p goPackage) bool { return !p.DepOnly }) {
		return nil, fmt.Errorf("no Go packages match %s in %s", strings.Join(patterns, " "), dir)
	}
	return b, nil
}

// firstComplaint picks the line of a failed build's log that says what is wrong.
func firstComplaint(log string, exit error) string {
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		chatter := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "go: downloading") ||
			strings.HasPrefix(line, fusionEcho) || strings.Contains(line, fusionMark)
		if line != "" && !chatter {
			return line
		}
	}
	return exit.Error()
}

// shorten makes a path relative to the build's folder, if it lies inside.
func (b *build) shorten(file string) string {
	if rel, err := filepath.Rel(b.dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return file
}
