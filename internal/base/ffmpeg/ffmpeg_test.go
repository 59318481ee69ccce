package ffmpeg

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnFFmpegInTheCurrentFolderIsNamedAndNotRun(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", ".") // as Windows always has it
	if err := errors.Join(os.WriteFile("ffmpeg", nil, 0o755), os.WriteFile("ffmpeg.exe", nil, 0o755)); err != nil {
		t.Fatal(err)
	}
	if path, err := Find(); path != "" || err == nil || !strings.Contains(err.Error(), "is in the current folder") {
		t.Errorf("got %q, %v", path, err)
	}
}

func TestAMissingTemporaryFolderIsNamed(t *testing.T) {
	gone := filepath.Join(t.TempDir(), "gone")
	t.Setenv("TMPDIR", gone)
	t.Setenv("TMP", gone)
	_, err := newScratch()
	if _, blamed := errors.AsType[*fs.PathError](err); err == nil || blamed || !strings.Contains(err.Error(), gone+" for temporary files") {
		t.Errorf("got %v", err)
	}
}
