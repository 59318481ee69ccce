// Package testenv finds the outside programs and files that some tests need.
// It imports only the standard library.
package testenv

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Program returns the path of the first of the names that is installed. If none
// is, it skips the test, or fails it when CI=true.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}

// Missing skips the test for want of something, or fails it when CI=true.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s, which CI must install", what)
	}
	t.Skipf("needs %s", what)
}

// Samples returns a folder of other people's files, below the folder that
// RETAKE_SAMPLES names. They are not ours to ship, so without them the test is skipped.
func Samples(t testing.TB, kind string) string {
	t.Helper()
	root := os.Getenv("RETAKE_SAMPLES")
	dir := filepath.Join(root, kind)
	if _, err := os.Stat(dir); root == "" || err != nil {
		t.Skipf("needs third-party %s files below $RETAKE_SAMPLES", kind)
	}
	return dir
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Heavy skips a test under -short, which is how the race detector is run: it
// suits tests that build programs, drive other ones or only crunch numbers.
func Heavy(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short")
	}
}

// UsesSource is for a test that has the go command read or build this module. It
// looks at every file, so that go test does not report a cached pass after one has changed.
func UsesSource(t testing.TB) {
	t.Helper()
	err := filepath.WalkDir(Root(t), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "save_files", "node_modules"}, entry.Name()):
			return filepath.SkipDir
		}
		_, err = os.Stat(path) // go test logs this call, and compares the file's size and time on the next run
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // another package's test may be removing its scratch files
		t.Fatal(err)
	}
}

// Symlink makes a link, or skips the test. Wine says that it has made one, and has not.
func Symlink(t testing.TB, target, name string) {
	t.Helper()
	err := os.Symlink(target, name)
	if _, missing := os.Lstat(name); err != nil || missing != nil {
		t.Skip("this system makes no links")
	}
}
