package vm

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// said runs scripts to their end under the newest rules.
func said(t *testing.T, p *Profile, texts ...string) string {
	t.Helper()
	m, host := start(t, p, texts...)
	for i := 0; !m.Done() && i < 100; i++ {
		if err := m.Resume(); err != nil {
			return err.Error()
		}
	}
	return strings.Join(host.said, " ")
}

func TestTheDataOpcodesOfRules2(t *testing.T) {
	cases := map[string]string{
		// The opcode decides between whole numbers and floats.
		"add f 1.5 1.75 | say f | div f 7.0 2 | say f | mul f 2.9 2 | say f | sub f 3 0.5 | say f | mov f 2.5 | say f": "2 3 4 3 2",
		"lt a 1.25 1.75 | say a | lt-float a 1.25 1.75 | say a | jcc 0.5 yes -1 | say 9 | yes:":                        "0 1 9",
		"add-float f 1.5 1 | sub-float f f 0.25 | mul-float f f 2 | div-float f f 4 | say f":                           "1.125",
		"div-float f 1 0 | say f | mov-float f -2.75 | say f | to-int a f | say a | abs f f | say f | abs a a | say a": "+Inf -2.75 -2 2.75 2",
		`mov a 1.0e30 | say a | add a " 12 pears" 1 | say a | parse-int a "x" | say a | mov-float f "-1.5x" | say f`:   "-2147483648 13 0 -1.5",
		`parse-int a "99999999999" | say a | mov s "あ" | eq a s "あ" | say a`:                                           "2147483647 1",

		"bit-set g 3 | bit-set g 33 | bit-reset g -29 | say g | check-bit a g 3 | say a | check-bit a g 32 | say a | check-bit a g 2 | say a": "8 1 1 0",
		"random a 32768 | say a | random a 32768 | say a | random a 100 | say a":                                                              "41 18467 34",
		"random a 0": "0.asm:6: at 0x0003c: random: there is no number below 0 to pick; give 1 or more",

		`set-string s "Caf" | concat s s "é" | say s | text-length a s | say a | byte-length a "aあｱ" | say a`: "Café 4 4",
		`to-string s -12 | eq-string a s "-12" | say a | ne-string a s "-12" | say a | show-ruby 0 "灯" "あかり"`: "1 0 灯",
		`set-string s "x" | more: concat s s s | jmp more`:                                                    "0.asm:7: at 0x00050: concat: the string is longer than the limit of 65536 bytes",

		"take-address p g | mov p 7 | say g": "7",
		"fill-array (local-int 1) 5 3 | zero-array (local-int 2) 1 | say (local-int 2) | say (local-int 3) | say (local-int 4)": "0 5 0",
		"copy-local-array (local-int 1) [7 8] | copy-array (local-int 1) g 2 | say g | say (global-int 0x62425)":                "7 8",

		"begin-switch | case 1 one | case 2 two | switch 2 other | one: say 1 | two: say 2 | other: say 3": "2 3",
		"case 1 one | begin-switch | switch 1 other | one: say 1 | other: say 3":                           "3",

		"mov a 5 | is-skipping a | say a | mov a 5 | is-skipping-read a | say a | mov a 5 | is-skip-on a | say a | mov a 5 | is-auto-on a | say a": "0 0 0 0",
	}
	for name, want := range map[string]string{"eq": "0 1 0", "ne": "1 0 1", "lt": "1 0 0", "lte": "1 1 0", "gr": "0 0 1", "gre": "0 1 1"} {
		cases[strings.ReplaceAll("? a -1 1 | say a | ? a 1 1 | say a | ? a 2 1 | say a", "?", name)] = want
		cases[strings.ReplaceAll("? a 1.25 1.5 | say a | ? a 1.5 1.5 | say a | ? a 1.75 1.5 | say a", "?", name+"-float")] = want
	}
	for text, want := range cases {
		if got := said(t, NewProfile(Rules), text); got != want {
			t.Errorf("%s: said %q, want %q", text, got, want)
		}
	}
}

func TestExitScriptDropsTheWholeStack(t *testing.T) {
	const root = "is-first-run a | get-slot (local-int 1) 4 | say a | say g | say (local-int 1) | jcc a -1 end | set-anchor 4 0 0 0 | call sub | say 8 | sub: call-script 1 | say 9 | end:"
	for end, want := range map[string]string{"exit-script": "1 0 -1 0 7 -1", "quit": "1 0 -1"} {
		if got := said(t, NewProfile(Rules), root, "mov g 7 | "+end); got != want {
			t.Errorf("%s: said %q, want %q", end, got, want)
		}
	}
}

func TestMarkersAreNoStubs(t *testing.T) {
	m, _ := start(t, NewProfile(Rules), `begin-scene | begin-block | end-block | nop | marker | comment "x" | allow-drawing 1 | sample-time
		keep-texture 1 1 | save-mark | restore-mark | clear-mark | op-1f4 | op-236 1 2 3 4`)
	if err := m.Resume(); err != nil || m.Steps != 14 || fmt.Sprint(m.Stubs) != "map[op-236:1]" {
		t.Errorf("%d steps, with the stubs %v: %v", m.Steps, m.Stubs, err)
	}
}

// Released games gave their own opcodes codes and names that the table has since gained.
func TestAGamesOwnOpcodesWinOverLaterOnes(t *testing.T) {
	p := NewProfile(Rules)
	double := func(s *Step) error { s.Set(0, Int(2*s.Int(0))); return nil }
	if err := errors.Join(p.Add(0x300, "erase", 1, double), p.Add(0x191, "", 1, nil), p.Add(0x193, "join", 3, nil), p.Add(0x192, "", 2, nil)); err != nil {
		t.Fatal(err)
	}
	if got := said(t, p, `mov a -4 | erase a | op-191 a | op-1f7 0 1 | set-string s "a" | join s s "b" | say a | say s`); got != "-8 ab" {
		t.Errorf("said %q", got)
	}
}
