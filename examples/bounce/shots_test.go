package main

import (
	"errors"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/play/window"
	"github.com/retake-engine/retake/internal/tool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bounce": main, "retake": func() { tool.App().Main() }})
}

// TestShotsAndDiff types the commands as a user would.
func TestShotsAndDiff(t *testing.T) {
	testenv.Heavy(t)
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits}})
}

// exits is the script command `exits STATUS PROGRAM ARGS...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d", status)
	}
}

// TestShotsThroughAWindow holds the window to the same baselines, on a display of its own.
func TestShotsThroughAWindow(t *testing.T) {
	testenv.Heavy(t)
	if runtime.GOOS != "linux" || len(window.Controls()) == 0 {
		t.Skip("needs a build with a window, on Linux")
	}
	shots := exec.CommandContext(t.Context(), testenv.Program(t, "xvfb-run"), "--auto-servernum",
		"bounce", "shots", "--backend", "window", "--baseline", "testdata", "-o", t.TempDir())
	if out, err := shots.CombinedOutput(); err != nil || !strings.Contains(string(out), "same      zoom2") {
		t.Errorf("%v\n%s", err, out)
	}
}
