package testenv

import (
	"archive/zip"
	"errors"
	"os"
	"testing"
)

// Unzip returns a new folder with an archive's files.
func Unzip(t testing.TB, name string) string {
	t.Helper()
	dir := t.TempDir()
	archive, err := zip.OpenReader(name)
	if err == nil {
		err = errors.Join(os.CopyFS(dir, archive), archive.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
