package asm

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/format/sys4"
)

const sample = `0x0003c:  message-boundary 0x0
label_48:
0x00048:  show-text 0x0 "Aあ"
0x0005c:  copy-local-array (local-int 0x1) [0x7 0x8]
0x00070:  mov (global-float 0x62424) (float 1.5)
0x00084:  jcc (local-int 0x0) label_48 0xffffffff
0x000a0:  call label_ac
label_ac:
0x000ac:  exit
`

// sampleBytes is spelled out from the format's description.
func sampleBytes() []byte {
	data, _ := hex.DecodeString(strings.Join(strings.Fields(`
		53595334 34323220 03000000 00000000 00000000 00000000 00000000 00000000 1c000000
		01000000 21000000 00000000 22000000 01000000 22000000
		71000000 00000000 00000000
		6e000000 00000000 00000000 02000000 1d000000
		64000000 09000000 01000000 00000000 1e000000
		55000000 04000000 24240600 01000000 0000c03f
		a0000000 09000000 00000000 00000000 03000000 00000000 ffffffff
		8f000000 00000000 1c000000
		02000000
		be7d5fff
		02000000 07000000 08000000
		00000000 19000000`), ""))
	return data
}

func assemble(t testing.TB, text string) []byte {
	t.Helper()
	script, err := Assemble("a.asm", text, sys4.NewTable(2))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return script.Bytes()
}

// roundTrip returns a file's disassembly, having checked that it assembles to that file.
func roundTrip(t testing.TB, file []byte) (string, error) {
	t.Helper()
	script, err := sys4.Parse(file, sys4.NewTable(2))
	if err != nil {
		return "", err
	}
	text, _ := Disassemble(script, sys4.NewTable(2))
	if again := assemble(t, string(text)); !bytes.Equal(again, file) {
		t.Fatalf("% x\ncame back as\n% x\nfrom\n%s", file, again, text)
	}
	return string(text), nil
}

func TestBothWays(t *testing.T) {
	if got := assemble(t, sample); !bytes.Equal(got, sampleBytes()) {
		t.Errorf("got\n%swant\n%s", hex.Dump(got), hex.Dump(sampleBytes()))
	}
	if text, err := roundTrip(t, sampleBytes()); text != sample {
		t.Errorf("got %v\n%s", err, text)
	}
}

func TestTextAsPeopleWriteIt(t *testing.T) {
	text := `.define Seven 7
		.DEFINE flag (LOCAL-INT 0)
		Message-Boundary 0   # a comment
		Again: show-text	0, "A\x82\xa0"; another
		copy-local-array ( local-int 1 ) [seven, 08] // and another
		mov (global-float 0X62424) 1.5
		jcc FLAG again -1
		call 終わり
		終わり :
		exit`
	if got := assemble(t, text); !bytes.Equal(got, sampleBytes()) {
		t.Errorf("got\n%s", hex.Dump(got))
	}
}

func TestOtherLayoutsComeBack(t *testing.T) {
	patch := func(at int, b ...byte) []byte { return slices.Replace(sampleBytes(), at, at+len(b), b...) }
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"other counts of locals":   {patch(8, 9), ".locals 9 0 0 0 0 0\n"},
		"bytes after the tables":   {append(sampleBytes(), 1, 2, 3), "010203"},
		"a wrong table":            {patch(0xc0, 5), ".layout"},
		"odd padding":              {patch(0xb1, 0xff, 0x12), `"A"`},
		"a string inside the code": {patch(0x58, 3), ".place 0x00048"},
		"a string out of range":    {patch(0x59, 9), "(0x2 0x91d)"},
		"an array too long":        {patch(0xb4, 99), "(local-int 0x1) 0x1e"},
		"an unknown opcode":        {patch(0x70, 0x99, 9), "; 0x00070: opcode 0x999 has an unknown length"},
		"an unknown type":          {patch(0x74, 3, 0x80), "(0x8003 0x62424)"},
		"a NaN":                    {patch(0x80, 1, 0, 0xc0, 0x7f), "(0x1 0x7fc00001)"},
		"a jump between words":     {patch(0x94, 4), "(local-int 0x0) 0x4 "},
	} {
		if text, err := roundTrip(t, c.file); !strings.Contains(text, c.want) {
			t.Errorf("%s: no %q in\n%s%v", name, c.want, text, err)
		}
	}
}

func TestAnyChangedByteComesBack(t *testing.T) {
	parsed := 0
	for at := range sampleBytes() {
		for _, b := range []byte{0, 1, 2, 3, 0x1e, 0x22, 0x64, 0x8c, 0xff} {
			if _, err := roundTrip(t, slices.Replace(sampleBytes(), at, at+1, b)); err == nil {
				parsed++
			} else if at >= sys4.HeaderBytes {
				t.Errorf("%#x at %#x: %v", b, at, err)
			}
		}
	}
	t.Log(parsed, "files")
}

func TestAStringOutgrowsItsLayout(t *testing.T) {
	text, _ := roundTrip(t, append(sampleBytes(), 0))
	text = strings.Replace(text, "Aあ", "A longer one", 1)
	if _, err := Assemble("a.asm", text, sys4.NewTable(2)); err == nil || !strings.Contains(err.Error(), "delete the .layout") {
		t.Errorf("got %v", err)
	}
	afresh, _, _ := strings.Cut(text, ".layout")
	assemble(t, afresh)
}

func TestEveryPairOfBytesIsQuoted(t *testing.T) {
	for pair := 0x101; pair <= 0xFFFF; pair++ {
		if text := []byte{byte(pair >> 8), byte(pair)}; text[1] != 0 {
			if back, _, err := unquote(quote(text)); err != nil || !bytes.Equal(back, text) {
				t.Fatalf("% x, quoted as %s, came back as % x, %v", text, quote(text), back, err)
			}
		}
	}
}

func TestOtherSystemsSpellings(t *testing.T) {
	if got, _, err := unquote("\"か\u3099〜\u00a0\ufa10\""); err != nil || sys4.DecodeText(got) != "が～ \ufa10" {
		t.Errorf("% x, %v", got, err)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"exit\nset-textur 1 2 3":      `a.asm:2: unknown instruction "set-textur"; did you mean "set-texture"?`,
		"jmp stort\nstart:\nexit":     `a.asm:1: unknown name "stort"; did you mean "start"?`,
		"mov (globl-int 1) 2":         `did you mean "global-int"?`,
		"mov (global-int) 2":          "its kind and index",
		"sleep 1 2":                   "sleep takes 1 operand, not 2",
		"sleep 0x100000000":           "not a 32-bit number",
		"sleep [1]":                   "cannot be an array",
		"a:\nA:":                      `a.asm:2: the name "A" is already taken`,
		`show-text 0 "open`:           "no closing quote",
		`show-text 0 “curly”`:         "straight double quotes",
		".version 5000":               "from 4000 to 4999",
		`show-text 0 "a\x00"`:         "cannot hold",
		`show-text 0 "C:\games"`:      `the escape \g`,
		".locals 1":                   "six counts",
		".bytes 0x3c 00":              "follows a .layout",
		".layout 9 9 0 0 0 0":         "cut short",
		".defin a 1":                  `did you mean ".define"?`,
		"copy-local-array (0x9 0) [1": "no closing ]",
	} {
		if _, err := Assemble("a.asm", text, sys4.NewTable(2)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestFilesCutShort(t *testing.T) {
	for n := range len(sampleBytes()) {
		if _, err := sys4.Parse(sampleBytes()[:n], sys4.NewTable(2)); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("the first %d bytes: %v", n, err)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(sampleBytes())
	f.Fuzz(func(t *testing.T, file []byte) { _, _ = roundTrip(t, file) })
}

func FuzzAssemble(f *testing.F) {
	laidOut, _ := roundTrip(f, append(sampleBytes(), 0))
	f.Add(laidOut)
	f.Add(".define a [1 2]\n.word 9\nb: copy-local-array (local-ptr 0) a\njmp b ; c")
	f.Fuzz(func(t *testing.T, text string) {
		if script, err := Assemble("a.asm", text, sys4.NewTable(2)); err == nil {
			if _, err := roundTrip(t, script.Bytes()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAScriptAsPeoplePasteAndTypeIt(t *testing.T) {
	if got := assemble(t, "Here's a scene:\n```asm\n"+sample+"```\nIt says \"hello.\n"); !bytes.Equal(got, sampleBytes()) {
		t.Errorf("got\n%s", hex.Dump(got))
	}
	want := assemble(t, "top: mov (global-int 1) 2\njmp top")
	for _, text := range []string{"ｔｏｐ： ｍｏｖ　（global-int １）　２\njmp top", "択（１）: mov (global-int 1) 2\njmp 択（１）"} {
		if got := assemble(t, text); !bytes.Equal(got, want) {
			t.Errorf("%s gave\n%s", text, hex.Dump(got))
		}
	}
}

func TestEveryVersionAndEveryCataloguedOpcodeComesBack(t *testing.T) {
	table, text, count := sys4.NewTable(2), "", 0
	for code := range uint32(0x400) {
		if op := table.Coded(code); op != nil {
			text += fmt.Sprintf("op-%x%s\n", code, strings.Repeat(" (local-int 1)", op.Operands))
			count++
		}
	}
	if count != 548 || table.Coded(0x24d).Operands != 12 || table.Coded(0x1f4).Operands != 0 {
		t.Errorf("the table has %d opcodes, or a wrong length", count)
	}
	for _, version := range []int{4415, 4422, 4424, 4433, 4438, 4443, 4445} {
		script, err := Assemble("a.asm", fmt.Sprintf(".version %d\nhere: op-90 0 0 9 9 -1 -1 here\n%s", version, text), table)
		if err != nil {
			t.Fatal(err)
		}
		back, err := roundTrip(t, script.Bytes())
		if !bytes.HasPrefix(script.Bytes(), fmt.Appendf(nil, "SYS%d ", version)) || err != nil || strings.Contains(back, ".bytes") || !strings.Contains(back, "0xffffffff label_3c") {
			t.Errorf("version %d: %v, in\n%.300s", version, err, back)
		}
	}
}

func TestTextMaySayWhatABinCannot(t *testing.T) {
	script, err := Assemble("a.asm", "show-text 0 \"plain\"\nshow-text 0 \"Cafe\u0301\u00a0\\x82\\xa0 🦊 —\"", sys4.NewTable(2))
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(maps.Values(script.Wide)); !slices.Equal(got, []string{"Café あ 🦊 —"}) {
		t.Errorf("the wide strings are %q", got)
	}
	if err := CheckStorable(script); err == nil || !strings.Contains(err.Error(), "a.asm:2: a .bin file cannot hold 'é'") {
		t.Errorf("got %v", err)
	}
}
