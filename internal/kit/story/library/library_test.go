package library

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/kit/story/vm"
)

func openWith(name, text string) (*Library, error) {
	files := fstest.MapFS{"game/a.asm": {Data: []byte("exit")}, "game/" + name: {Data: []byte(text)}}
	return Open(Config{Scene: File{files, "game/a.asm"}}, vm.NewProfile(vm.Rules))
}

func TestMapsAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		`{"0x2a": "bg/night.png"}`, "\ufeff{\r\n\t\"0X002A\" : \"bg\\\\night.png\"\r\n}\r\n", `{"2a": "bg\night.png "}`, `{"0x2a": "bg\/n\u0069ght.png"}`,
	} {
		l, err := openWith("resources.json", text)
		if err != nil {
			t.Fatal(err)
		}
		if f, err := l.Resolver(func(string) {}).Resolve(0x2a); f.Name != "game/bg/night.png" {
			t.Errorf("%s: %q, %v", text, f.Name, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{"resources.json", "{\n\"0x1\": \"a\",\n}", "game/resources.json:3: invalid character"},
		{"resources.json", "{\n\"0x1\": \"a\",\n\"01\": \"b\"}", ":3: 0x1 is given twice"},
		{"resources.json", `{"sky": "a"}`, `:1: the key "sky" is not a hex number`},
		{"resources.json", "```json\n{\"1\":\u00a0“a”}\n```", "U+201C '“' cannot stand here"},
		{"resources.json", `{"1": 2}`, "a file's name in quotes"},
		{"resources.json", `["a"]`, "one JSON object"},
		{"opcodes.json", `{"0x300": {"name": "fade"}}`, "must be a number of operands"},
		{"opcodes.json", `{"0x300": "two"}`, "must be a number of operands"},
		{"opcodes.json", `{"0x300": {"operands": 2.5}}`, "must be a number of operands"},
		{"opcodes.json", `{"０ｘ５５": "3"}`, "has 2 operands, not 3"},
		{"opcodes.json", `{"0x55": {"operands": 3.0}}`, "has 2 operands, not 3"},
		{"a.asm", "; nothing", "game/a.asm: the scene has no instructions"},
		{"opcodes.json", `{"0x55": 3}`, "game/opcodes.json:1: opcode 0x55 is mov, which has 2 operands, not 3"},
	} {
		if _, err := openWith(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAMissingMapIsEmptyUnlessItWasNamed(t *testing.T) {
	files := fstest.MapFS{"a.asm": {Data: []byte("exit")}}
	l, err := Open(Config{Scene: File{files, "a.asm"}}, vm.NewProfile(vm.Rules))
	if err != nil {
		t.Fatal(err)
	}
	notes := 0
	r := l.Resolver(func(string) { notes++ })
	for _, id := range []vm.ID{0x10, 2, 0x10} {
		if sprite, err := r.Texture(id, -1); sprite != nil || err != nil {
			t.Error(sprite, err)
		}
	}
	if got := fmt.Sprint(notes, r.Unresolved()); got != "2 [0x2 0x10]" {
		t.Error(got)
	}
	if _, err := Open(Config{Scene: File{files, "a.asm"}, Resources: File{files, "b.json"}}, vm.NewProfile(vm.Rules)); err == nil {
		t.Error("a map that was named but is missing was accepted")
	}
}

func FuzzMaps(f *testing.F) {
	f.Add(`{"0x21": "a\b.agf"}`)
	f.Add(`{"300": 2, "301": {"name": "fade", "operands": 1}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"resources.json", "opcodes.json"} {
			if _, err := openWith(name, text); err != nil && !strings.HasPrefix(err.Error(), "game/"+name) {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}
