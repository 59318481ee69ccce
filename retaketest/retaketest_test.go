package retaketest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/retaketest"
)

// spy notes a failure, and lets the real test go on.
type spy struct {
	testing.TB
	failure string
}

func (s *spy) Errorf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }

func TestFailAcceptPass(t *testing.T) {
	t.Chdir(t.TempDir())
	page := filepath.Join("save_files", "TestFailAcceptPass-testdata", "report.html")
	for _, step := range []struct {
		update  string
		seed    uint64
		failure string
	}{
		{"", 0, "it has no baseline"},
		{"1", 0, ""},
		{"", 1, ""},
		{"0", 2, "hint: moved by"},
		{"", 0, ""},
	} {
		t.Setenv("RETAKE_UPDATE", step.update)
		s := &spy{TB: t}
		retaketest.Shots(s, game, retaketest.Options{Seed: step.seed})
		failed := s.failure != ""
		if failed != (step.failure != "") || !strings.Contains(s.failure, step.failure) || failed != strings.Contains(s.failure, page) {
			t.Errorf("%+v: got %q", step, s.failure)
		}
		if _, err := os.Stat(page); (err == nil) != failed {
			t.Errorf("%+v: the report: %v", step, err)
		}
	}
}
