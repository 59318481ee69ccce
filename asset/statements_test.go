package asset

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"
)

// Whatever the library reads, the cutter must find the same keys in, or errors would name wrong lines.
func FuzzTheCutterAgreesWithTheLibrary(f *testing.F) {
	f.Add("a = \"\"\"x\\\"\n[b]\"\"\"\" # c = 1\n'd.e' . f = [ [1, 2], # ]\n{ g = '}' }, ]\nt = 1979-05-27 07:32:00\n[[w]]\n[[w.m]]\nx = 1\n[[w.m]]\nx = 2\n")
	f.Add("s = '''a''''\n\"\" = -inf\n[ q . \"r\" ]\nh = 0x1f")
	f.Fuzz(func(t *testing.T, text string) {
		var want map[string]any
		found, inTable, valid := map[string]bool{}, false, toml.Unmarshal([]byte(text), &want) == nil
		for c := (cutter{text: text}); c.more(); {
			p := c.statement()
			if inTable = inTable || p.kind != assignment; valid && (p.kind != assignment || !inTable) {
				found[p.keys[0].text()] = true
			}
		}
		for key := range want {
			if valid && (!found[key] || len(found) != len(want)) {
				t.Fatalf("it finds %v, and the library %v", found, want)
			}
		}
	})
}

func TestListsOfTablesFitAnyType(t *testing.T) {
	var into map[string]any
	lines, err := TOML(fstest.MapFS{"a": {Data: []byte(strings.Repeat("[[w]]\n[[w.m]]\nx = 1\n[[w.m]]\nx = 2\n", 2))}}, "a", &into)
	if err != nil || lines.lines["w[1].m[1].x"] != 10 {
		t.Errorf("it gives %v, %v", lines.lines, err)
	}
}
