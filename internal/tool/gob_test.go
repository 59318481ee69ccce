package tool

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestGobVerbs(t *testing.T) {
	school := os.DirFS(filepath.Join(testenv.Root(t), "examples", "school"))
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", school); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("BAT.CMD", []byte("\ufeffanim0 = spr:0\r\nstate0 :anim0 { using flap }\r\nstate1 :anim0"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line   string
		status int
		want   string
	}{
		{"check --strict level/school.cmd level/apple.cmd level/eraser.cmd", 0, "level/school.cmd: ok (gobs 11,"},
		{"check BAT.CMD", 2, `BAT.CMD:2:23: unknown controller "flap"`},
		{"check BAT.CMD --controllers flap", 0, "warning: BAT.CMD:3:1: state1 cannot be reached"},
		{"check BAT.CMD --controllers flap --strict", 1, "found 1"},
		{"check level/desk.tmx", 2, "check reads GobScript"},
		{"check", 2, "needs a FILE"},
		{"sim level/school.cmd --take win.json", 0, `"outcome":"won"`},
		{"sim level/apple.cmd", 2, "places no gob"},
	} {
		var out bytes.Buffer
		if got := App().Run(t.Context(), strings.Fields(c.line), nil, &out, &out); got != c.status || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: status %d, want %d and %q in\n%s", c.line, got, c.status, c.want, &out)
		}
	}
}
