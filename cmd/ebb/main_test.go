//go:build !release

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ebb": main}) }

// TestScripts runs the command lines in testdata/script as a user would type them.
func TestScripts(t *testing.T) {
	testenv.Heavy(t)
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", root)
			env.Values["t"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "needs": needs, "samekeys": sameKeys, "slice": slice, "only": only},
	})
}

// status N COMMAND… runs a command that must exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got, _ = strconv.Atoi(strings.TrimPrefix(err.Error(), "exit status "))
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// needs PROGRAM skips the script without it, or fails in CI.
func needs(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := exec.LookPath(args[0]); err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		ts.Fatalf("needs %s, which CI must install", args[0])
	}
	ts.Value("t").(testscript.T).Skip("needs " + args[0])
}

// samekeys A B KEY… compares keys of the last JSON object in each of two files.
func sameKeys(ts *testscript.TestScript, negated bool, args []string) {
	var objects [2]map[string]json.RawMessage
	for i := range objects {
		for dec := json.NewDecoder(strings.NewReader(ts.ReadFile(args[i]))); dec.More(); {
			ts.Check(dec.Decode(&objects[i]))
		}
	}
	for _, key := range args[2:] {
		if a, b := string(objects[0][key]), string(objects[1][key]); a == "" || (a == b) == negated {
			ts.Fatalf("%s: %s against %s", key, a, b)
		}
	}
}

// slice WHOLE PART HEADER FROM LENGTH checks that, past their headers, PART is those bytes of WHOLE.
func slice(ts *testscript.TestScript, _ bool, args []string) {
	var n [3]int
	for i := range n {
		n[i], _ = strconv.Atoi(args[2+i])
	}
	if whole, part := ts.ReadFile(args[0])[n[0]:], ts.ReadFile(args[1])[n[0]:]; part != whole[n[1]:n[1]+n[2]] {
		ts.Fatalf("%s is not that slice of %s", args[1], args[0])
	}
}

// only FOLDER NAME… checks that a folder holds exactly those names, hidden ones included.
func only(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if got, want := strings.Join(names, " "), strings.Join(args[1:], " "); got != want {
		ts.Fatalf("%s holds %q, want %q", args[0], got, want)
	}
}
