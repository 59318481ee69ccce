package tool

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/retake-engine/retake/asset"
)

func TestStoryVerbs(t *testing.T) {
	scene := os.DirFS("../../examples/story/scene")
	dir := t.TempDir()
	if err := os.CopyFS(dir, scene); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for name, text := range map[string]string{
		"other.json": `{"0x21": "night.png"}`,
		"fade.json":  `{"0x800": {"name": "fade", "operands": 1}}`,
		"fade.asm":   "fade 5\nfade 6\nplay-bgm 0x77",
		"bad.asm":    "sleep 1\njmp 99",
		"cafe.asm":   `show-text 0 "Café"`,
		"old.asm":    "show-text 0 1\nexit-script",
		"text.bin":   "hello, world",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"asm lamp.asm", 0, ""},
		{"asm lamp.bin", 2, "cannot write lamp.bin: asm reads it"},
		{"disasm lamp.bin", 0, "0x00048:  set-texture 0x21 0x0 0xffffffff\n"},
		{"disasm lamp.bin -o back.asm", 0, ""},
		{"asm back.asm -o back.bin", 0, ""},
		{"disasm text.bin", 2, "text.bin: this is not a SYS4 script"},
		{"disasm", 2, "disasm needs one file"},

		{"trace lamp.asm", 0, `{"step":2,"offset":"0x00048","call":"set-texture","id":"0x21","file":"dusk.png","slot":0}`},
		{"trace lamp.asm -o good.jsonl", 0, ""},
		{"trace lamp.bin --against good.jsonl", 0, "the same as good.jsonl"},
		{"trace lamp.bin --against good.jsonl --resources other.json", 1, `good.jsonl:1: the first difference is in play-bgm at 0x0003c (step 1): file was "lullaby.flac" and is now absent`},
		{"trace sail.asm --against good.jsonl", 1, "play-bgm at 0x0003c (step 1) is now set-texture"},
		{"trace lamp.bin --against good.jsonl -o good.jsonl", 2, "trace reads it"},
		{"trace lamp.bin --against lamp.asm", 2, "lamp.asm:1: this is not a line of a trace"},
		{"trace bad.asm", 2, "\"ms\":1}\nretake: bad.asm:2: at 0x00048: jmp: bad jump"},
		{"trace fade.asm --opcodes fade.json", 0, `{"steps":3,"stubs":{"fade":2},"unresolved":["0x77"]}`},
		{"asm fade.asm --opcodes fade.json", 0, ""},
		{"disasm fade.bin", 0, "note: fade.bin: at 0x0003c: opcode 0x800 has an unknown length"},
		{"trace lamp.asm --choose 2", 0, `"chosen":2`},
		{"trace lamp.asm --choose 3", 2, "gives 3 for choice 1, which has only 2 options"},
		{"trace cafe.asm", 0, `"text":"Café"`},
		{"asm cafe.asm", 2, "cafe.asm:1: a .bin file cannot hold 'é'"},
		{"trace old.asm --rules 1", 0, `{"steps":2,`},
		{"sim old.asm --to 5", 0, "to end a scene, use exit or quit"},

		{"sim lamp.bin --choose 2 --json", 0, `"choices":[2]`},
		{"sim lamp.bin --json", 0, `"pages":3`},
		{"sim lamp.asm --resources other.json", 0, "note: id 0x30 is not in other.json"},
		{"sim fade.bin", 2, "opcode 0x800 has an unknown length"},
		{"sim lamp.asm --autoplay=false --to 60 --json", 0, `"ended":false`},

		{"agf keeper.agf -o keeper.PNG", 0, ""},
		{"agf keeper.PNG -o back.agf", 0, ""},
		{"agf boat.agf -o boat.bmp", 0, ""},
		{"agf boat.bmp -o boat32.agf --bits 32 --raw", 0, ""},
		{"agf boat32.agf -o boat.png", 0, ""},
		{"agf dusk.png -o dusk.agf --bits 8", 2, "dusk.png: the picture has more than 256 colours"},
		{"agf dusk.png -o dusk.gif", 2, "ends in .agf, .png or .bmp"},
	} {
		var out bytes.Buffer
		if status := App().Run(t.Context(), strings.Fields(c.line), nil, &out, &out); status != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("retake %s: status %d, want %d and %q in\n%.2000s", c.line, status, c.status, c.want, &out)
		}
	}
	for _, pair := range [][2]string{{"lamp.bin", "back.bin"}, {"keeper.agf", "back.agf"}} {
		a, _ := os.ReadFile(pair[0])
		if b, err := os.ReadFile(pair[1]); err != nil || !bytes.Equal(a, b) {
			t.Errorf("%s and %s differ, or %v", pair[0], pair[1], err)
		}
	}
	bmp, errBMP := asset.Image(os.DirFS("."), "boat.bmp")
	png, errPNG := asset.Image(os.DirFS("."), "boat.png")
	if errBMP != nil || errPNG != nil || !bytes.Equal(bmp.Pix, png.Pix) {
		t.Errorf("the boat changed on its way, or %v, %v", errBMP, errPNG)
	}
}
