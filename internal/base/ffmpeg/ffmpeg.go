// Package ffmpeg runs the optional ffmpeg program: it writes the formats that
// the engine does not encode itself, and reads compressed sound and rare pictures.
// What it makes is outside the engine's same-bytes promise. It imports package heif.
package ffmpeg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	keptBytes = 4096 // of ffmpeg's messages
	keptLines = 3    // of those, in an error

	// pipeGrace bounds the wait for a killed ffmpeg's pipes, which stay open if
	// it was a wrapper script whose child lives on.
	pipeGrace = 2 * time.Second

	writesWithout = ".mp4 with the built-in encoder, .wav, .rgba and PNG folders work without ffmpeg"
)

var errMissing = errors.New("ffmpeg is not installed, or not on the PATH")

// Find returns the path of the ffmpeg program. Its error says which outputs
// work without it.
func Find() (string, error) {
	path, err := find()
	if errors.Is(err, errMissing) {
		err = fmt.Errorf("%w; %s", err, writesWithout)
	}
	return path, err
}

// Missing returns why ffmpeg cannot be run, or nil if it can.
func Missing() error {
	_, err := find()
	return err
}

func find() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if errors.Is(err, exec.ErrDot) {
		return "", fmt.Errorf("%s is in the current folder, from which no program is run unasked; put that folder's full path on the PATH", path)
	}
	if err != nil {
		return "", errMissing
	}
	return path, nil
}

// newScratch makes a temporary folder. Its error is no PathError, which callers would blame on their own file.
func newScratch() (string, error) {
	dir, err := os.MkdirTemp("", "retake-")
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot use %s for temporary files: %w; set TMPDIR (on Windows, TMP) to a folder that you can write in", os.TempDir(), e.Err)
	}
	return dir, err
}

// A process is one run of ffmpeg, which ends with its context.
type process struct {
	*exec.Cmd
	messages tail
}

func newProcess(ctx context.Context, program string, args ...string) *process {
	quiet := []string{"-hide_banner", "-nostdin", "-nostats", "-loglevel", "error", "-y"}
	p := &process{Cmd: exec.CommandContext(ctx, program, append(quiet, args...)...)}
	p.Stderr = &p.messages
	p.WaitDelay = pipeGrace
	return p
}

// failure explains err, which ended the process, in ffmpeg's own words.
func (p *process) failure(err error, advice string) error {
	if words := p.messages.lastWords(); words != "" {
		return fmt.Errorf("ffmpeg failed (%w): %s\n%s", err, words, advice)
	}
	return fmt.Errorf("ffmpeg failed (%w) without a word\n%s", err, advice)
}

// fileURL stops ffmpeg from taking a name such as a:b.mp4 for a protocol, or
// -x.gif for a flag.
func fileURL(path string) string { return "file:" + path }

// A tail is a writer that keeps only the end of what it is given.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	if extra := len(*t) - keptBytes; extra > 0 {
		*t = slices.Delete(*t, 0, extra)
	}
	return len(p), nil
}

// lastWords joins the last few lines into one, after the first: that is often the cause.
func (t *tail) lastWords() string {
	source := regexp.MustCompile(`\[[^]]* @ (0x)?[0-9a-fA-F]+\] `) // such as "[mp3 @ 0x55d0] "
	var lines []string
	for line := range strings.Lines(string(*t)) {
		line = strings.TrimSpace(source.ReplaceAllString(line, ""))
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) > keptLines {
		lines = slices.Delete(lines, 1, len(lines)-keptLines+1)
	}
	return strings.Join(lines, "; ")
}
