package vet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

const module = "testdata/game"

func check(t *testing.T, patterns ...string) []Finding {
	t.Helper()
	testenv.Heavy(t)
	findings, err := Check(t.Context(), module, patterns)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// marked returns "file:line kind" for each kind in a "want" comment of the module.
func marked(t *testing.T) (marks []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(module), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(module, name))
		for i, line := range strings.Split(string(text), "\n") {
			_, kinds, _ := strings.Cut(line, "// want ")
			for kind := range strings.FieldsSeq(kinds) {
				marks = append(marks, fmt.Sprintf("%s:%d %s", name, i+1, kind))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return marks
}

func TestFindsEveryMarkedLine(t *testing.T) {
	testenv.UsesSource(t)
	want := marked(t)
	for range 2 { // the second time from a warm cache, whatever the first was
		var got []string
		for _, f := range check(t, "./...") {
			got = append(got, fmt.Sprintf("%s:%d %s", filepath.ToSlash(f.File), f.Line, f.Kind))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestInlinedFusionIsReportedInTheNamedPackage(t *testing.T) {
	testenv.UsesSource(t)
	want := filepath.FromSlash("cmd/main.go") + ":7: a product is fused with the sum at lib/lib.go:10, inlined here, " +
		"on some CPUs; write the product as fmath.Mul(a, b)"
	for _, pattern := range []string{"./cmd", "example.com/game/cmd", "cmd/main.go"} {
		if got := check(t, pattern); len(got) != 1 || got[0].String() != want {
			t.Errorf("%s: found %v, want %s", pattern, got, want)
		}
	}
}

func TestMessagesSayWhatToWrite(t *testing.T) {
	testenv.UsesSource(t)
	got := fmt.Sprint(check(t))
	for _, want := range []string{"write fmath.Mul(a, b)+c", "math.Cos gives different bits on different CPUs; write fmath.Cos", "rand.IntN is outside"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

// TestAgreesWithTheAssembly holds the compiler's log to the instructions that it emits.
func TestAgreesWithTheAssembly(t *testing.T) {
	testenv.UsesSource(t)
	testenv.Heavy(t)
	cmd := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-gcflags=-S=2", ".")
	cmd.Dir = module
	cmd.Env = append(cmd.Environ(), "GOARCH=arm64")
	assembly, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, assembly)
	}
	var want []string
	for _, m := range regexp.MustCompile(`fused\.go:(\d+)\S*\tFN?M(?:ADD|SUB)`).FindAllSubmatch(assembly, -1) {
		want = append(want, string(m[1]))
	}
	got := []string{"21", "25"} // a caller of a faulty function, and math.FMA
	for _, f := range check(t) {
		if f.Kind == Fused {
			got = append(got, fmt.Sprint(f.Line))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if want = slices.Compact(want); !slices.Equal(got, want) {
		t.Errorf("accounted for lines %v, but the assembly fuses on %v", got, want)
	}
}

func TestCleanPackages(t *testing.T) {
	testenv.UsesSource(t)
	if got := check(t, "./clean"); len(got) != 0 {
		t.Errorf("found %v", got)
	}
}

func TestErrors(t *testing.T) {
	testenv.UsesSource(t)
	testenv.Heavy(t)
	empty := t.TempDir()
	for _, c := range []struct{ dir, pattern, want string }{
		{module, "./_broken", "broken.go:3:9: undefined: missing"},
		{module, "./absent", "absent"},
		{module, "example.com/game/absent...", "no Go packages match"},
		{module, "-x", "-x"},
		{empty, ".", "go.mod"},
		{filepath.Join(empty, "absent"), ".", "is not a folder"},
	} {
		_, err := Check(t.Context(), c.dir, []string{c.pattern})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Count(err.Error(), "\n") > 1 {
			t.Errorf("%s: error is %v, want two lines at most with %q", c.pattern, err, c.want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, module, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
}

func TestWithoutGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Check(t.Context(), module, nil); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("error is %v", err)
	}
}

func TestLocateInAVersionedModule(t *testing.T) {
	b := build{packages: []goPackage{{ImportPath: "example.com/m/p", Dir: "cache"}}}
	if file, line := b.locate("example.com/m@v1.2.0/p/f.go:3:45"); file != filepath.Join("cache", "f.go") || line != 3 {
		t.Errorf("located at %s:%d", file, line)
	}
}
