package vm

import (
	"fmt"
	"go/build"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/format/sys4/asm"
)

const names = `.define a (local-int 0)
.define g (global-int 0x62424)
.define f (local-float 0)
.define s (global-string 1)
.define p (local-ptr 0)
`

// teller is a host that keeps the text, and has scripts by their index.
type teller struct {
	Host
	scripts []*sys4.Script
	said    []string
}

func (h *teller) ShowText(_ int, text string) error      { h.said = append(h.said, text); return nil }
func (h *teller) WaitForInput(int) error                 { return nil }
func (h *teller) ReleaseTexture(int) error               { return nil }
func (h *teller) Did(*sys4.Opcode, func() []Value) error { return nil }
func (h *teller) Stub(sys4.Instruction) error            { return nil }

func (h *teller) LoadScript(id ID) (*sys4.Script, error) {
	if int(id) >= len(h.scripts) {
		return nil, nil
	}
	return h.scripts[id], nil
}

// start assembles scripts in which "|" ends a line and "say" shows a value.
func start(t testing.TB, profile *Profile, texts ...string) (*Machine, *teller) {
	t.Helper()
	host := &teller{}
	for i, text := range texts {
		script, err := asm.Assemble(fmt.Sprintf("%d.asm", i), names+strings.NewReplacer("|", "\n", "say", "show-text 0").Replace(text), profile.Table)
		if err != nil {
			t.Fatal(err)
		}
		host.scripts = append(host.scripts, script)
	}
	return New(host.scripts[0], profile, host, 1), host
}

func TestTheOpcodesOfRules1(t *testing.T) {
	cases := map[string]string{
		"say a | say s | say f":                                            "0  0",
		"mov g 5 | mov s g | mov f g | say s | say f":                      "5 5",
		`mov s "あ" | eq a s "あ" | say s | say a`:                           "あ 1",
		"div f 1 4.0 | say f | div f f 0 | say f":                          "0.25 0",
		"add f 1.5 1 | sub f f 0.25 | mul f f 2 | say f | mov a f | say a": "4.5 4",
		"mov a 1.0e30 | say a | lt a 1 1.5 | say a":                        "2147483647 1",
		"bit-set g 3 | bit-set g 0 | say g | bit-reset g 3 | say g":        "9 1",

		"copy-local-array (local-int 4) [10 11 12] | lookup-array p (local-int 4) 2 | say p | mov p 7 | say (local-int 6)":      "12 7",
		"lookup-array-2d p (global-int 100) 2 10 3 | mov p 9 | say (global-int 123)":                                            "9",
		"lookup-array p g 1 | lookup-array (global-ptr 0) p 1 | copy-local-array (global-ptr 0) [4] | say (global-int 0x62426)": "4",
		`lookup-array (local-string-ptr 0) s 1 | mov (local-string-ptr 0) "x" | say (global-string 2)`:                          "x",

		"jcc 1 yes no | no: say 0 | yes: say 1":                      "1",
		"jcc 0 yes no | no: say 0 | yes: say 1":                      "0 1",
		"loop: add a a 1 | say a | lt g a 3 | jcc g loop -1 | say 9": "1 2 3 9",
		"call sub | say 2 | exit | sub: say 1 | ret":                 "1 2",
		"jmp over | .word 0x999 | over: say 1":                       "1",
		"jmp end | say 1 | end:":                                     "",
		"call-script 7 | say 1":                                      "1",
	}
	for operation, want := range map[string]string{
		"add 2 3": "5", "add 0x7fffffff 1": "-2147483648", "sub 2 3": "-1", "mul -4 3": "-12",
		"div -7 2": "-3", "div 7 0": "0", "div 0x80000000 -1": "-2147483648", "mod -7 2": "-1", "mod 7 0": "0",
		"and 6 3": "2", "or 6 3": "7", "sar -8 1": "-4", "shl 3 2": "12", "shl 1 33": "2", "shl 1 -31": "2",
	} {
		cases[strings.Replace(operation, " ", " a ", 1)+" | say a"] = want
	}
	for name, want := range map[string]string{"eq": "0 1 0", "ne": "1 0 1", "lt": "1 0 0", "lte": "1 1 0", "gr": "0 0 1", "gre": "0 1 1"} {
		cases[strings.ReplaceAll("? a -1 1 | say a | ? a 1 1 | say a | ? a 2 1 | say a", "?", name)] = want
	}
	for text, want := range cases {
		m, host := start(t, NewProfile(1), text)
		if err := m.Resume(); err != nil || !m.Done() || strings.Join(host.said, " ") != want {
			t.Errorf("%s: said %q, %v; want %q", text, host.said, err, want)
		}
	}
}

func TestACalledScriptSharesOnlyGlobals(t *testing.T) {
	for _, end := range []string{"exit | say 9", "exit-script | say 9", "ret | say 9", ""} {
		m, host := start(t, NewProfile(1), "mov a 1 | mov g 2 | call-script 1 | say a | say g", "say a | say g | mov a 3 | mov g 4 | "+end)
		if err := m.Resume(); err != nil || strings.Join(host.said, " ") != "0 2 1 4" {
			t.Errorf("ending with %q: said %q, %v", end, host.said, err)
		}
	}
}

func TestItYieldsAtAWait(t *testing.T) {
	m, host := start(t, NewProfile(1), "say 1 | wait-for-input 0 | say 2")
	for i, steps := range []int{2, 3} {
		if err := m.Resume(); err != nil || len(host.said) != i+1 || m.Steps != steps || m.Done() != (i == 1) {
			t.Errorf("resume %d: said %q in %d steps, %v", i, host.said, m.Steps, err)
		}
	}
}

func wantStop(t *testing.T, text, want string) {
	t.Helper()
	m, _ := start(t, NewProfile(1), text)
	if err := m.Resume(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: %v, want %s", text, err, want)
	}
}

func TestItStopsWithTheOffsetAndReason(t *testing.T) {
	for text, want := range map[string]string{
		"mov a 1 | self: call self": "0.asm:7: at 0x00050: call: the call stack is too deep",
		"call-script 0":             "at 0x0003c: call-script: the call stack is too deep",
		"jmp 1 | exit":              "at 0x0003c: jmp: bad jump: 0x00040 is in the middle of an instruction",
		"jmp 100":                   "bad jump: 0x001cc is outside the code",
		"jmp -1":                    "outside the code",
		"mov a 1 | .word 0x999 0 0": "at 0x00050: opcode 0x999 has an unknown length",
		".word 0x55 9":              "the code ends in the middle of mov",
		"mov 1 2":                   "operand 1 is a constant",
		"mov a (0x7 0)":             "operand 2 is of the unknown type 0x7",
		`add a "x" 1`:               `"x" is text, where a number is needed`,
		"say p":                     "the pointer (local-ptr 0x0) is used before",
		"say (0x2 0x999)":           "runs past the end of the file",
		"lookup-array a g 0":        "must be a pointer",
		"copy-local-array a g":      "must be an array",
		"release-texture 1000":      "there is no slot 1000",
	} {
		wantStop(t, text, want)
	}
}

func TestRunaways(t *testing.T) {
	testenv.Heavy(t)
	wantStop(t, "spin: jmp spin", "0.asm:6: at 0x0003c: runaway loop")
	wantStop(t, "fill: lookup-array p g a | mov p 1 | add a a 1 | jmp fill", "more than 1048576 variables")
}

func TestAProfileExtendsTheTable(t *testing.T) {
	p := NewProfile(1)
	double := func(s *Step) error { s.Set(0, Int(2*s.Int(0))); return nil }
	for _, err := range []error{p.Add(0x300, "Double", 1, double), p.Add(0x301, "", 2, nil), p.Add(0x55, "other", 2, nil)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	m, host := start(t, p, "mov a 4 | double a | op-301 1 2 | op-301 3 4 | say a")
	if err := m.Resume(); err != nil || fmt.Sprint(host.said, m.Stubs) != "[8] map[op-301:2]" {
		t.Error(host.said, m.Stubs, err)
	}
	for i, err := range []error{p.Add(0x55, "", 3, nil), p.Add(0x302, "mov", 1, nil), p.Add(0x302, "a b", 1, nil), p.Add(0x302, "", -1, nil)} {
		if err == nil {
			t.Errorf("mistake %d was accepted", i)
		}
	}
}

func TestEveryNamedOpcodeHasAHandler(t *testing.T) {
	for _, name := range sys4.NewTable(Rules).Names() {
		if p := NewProfile(Rules); p.handlers[p.Table.Named(name).Code] == nil {
			t.Errorf("%s has none", name)
		}
	}
}

func TestItKnowsNoPixelsOrFiles(t *testing.T) {
	for _, dir := range []string{".", "../compose", "../../../format/sys4"} {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if path == "os" || path == "io/fs" || strings.Contains(path, "/retake") && !slices.Contains([]string{"sys4", "compose", "fmath"}, filepath.Base(path)) {
				t.Errorf("%s imports %s", pkg.Name, path)
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	m, _ := start(b, NewProfile(1), "top: mov a 0 | loop: add a a 1 | lt g a 1000 | jcc g loop -1 | wait-for-input 0 | jmp top")
	for b.Loop() {
		if err := m.Resume(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(m.Steps), "ns/step")
}
