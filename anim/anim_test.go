package anim_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/anim"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

const tick = 1.0 / 120

func TestFramesLastTheirTimeExactly(t *testing.T) {
	p := hero().Play("run")
	for i := range 120 * 600 {
		// Frames 1 to 3 last 100, 50 and 100 ms.
		if want := [...]int{1, 1, 2, 3, 3}[i/6%5]; p.Frame() != want || p.Done() {
			t.Fatalf("after %d ticks it shows frame %d, want %d", i, p.Frame(), want)
		}
		p.Play("RUN")
		p.Step(tick)
	}
}

func TestEnding(t *testing.T) {
	sheet := hero()
	once := sheet.Play("idle")
	once.PlayOnce("run")
	for p, ticks := range map[*anim.Player]int{once: 30, sheet.Play("swing"): 18} {
		for i := range ticks + 50 {
			if p.Done() != (i >= ticks) {
				t.Fatalf("%s after %d ticks: done is %v", p.Tag(), i, p.Done())
			}
			p.Step(tick)
		}
		last := p.Frame()
		if p.Restart(); last != 3 || p.Done() || p.Frame() == 3 {
			t.Errorf("%s ended on frame %d, and restarts on %d", p.Tag(), last, p.Frame())
		}
	}
}

func TestEachEventComesOnce(t *testing.T) {
	for dt, want := range map[float64]string{0: "left", -1: "left", math.NaN(): "left", 0.15: "left right", 0.25: "left right left", 1e6: "left right left"} {
		p := hero().Play("run")
		if got := strings.Join(append(p.Step(dt), p.Step(0)...), " "); got != want {
			t.Errorf("a step of %v: got %q, want %q", dt, got, want)
		}
	}
}

func TestTrimmedLayersAreMerged(t *testing.T) {
	sheet := hero()
	p := sheet.Play("swing")
	if s := p.Sprite(); s.Size().X != 12 || s.At(2, 1) != gfx.RGB(200, 40, 40) || s.At(3, 1) != gfx.RGB(40, 40, 200) || s.At(1, 1).A != 0 {
		t.Errorf("got %v", s.Image())
	}
	if _, ok := p.Slice("blade"); ok {
		t.Error("the blade is out too soon")
	}
	p.Step(0.05)
	if r, _ := p.Slice("Blade"); r != fmath.R(8, 2, 4, 2) {
		t.Errorf("the blade is at %v", r)
	}
}

func TestRefusals(t *testing.T) {
	_, err := anim.Load(os.DirFS("testdata"), "hero.png", "idle", "rnu")
	if want := `hero.png: unknown tag "rnu"; did you mean "run"?`; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	bare := fstest.MapFS{"s.json": {Data: []byte(`{"frames": [{"frame": {"w": 8, "h": 8}}]}`)}}
	for tag, want := range map[string]string{"run": "tick Tags", "": "Output File ticked"} {
		if _, err := anim.Load(bare, "s.json", tag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, `unknown tag "fly"`) {
			t.Errorf("got the panic %q", got)
		}
	}()
	hero().Play("fly")
}

func TestAFileIsLikeItsExport(t *testing.T) {
	for folder, names := range map[string][2]string{"aseprite": {"boonga.ase", "boonga.json"}, "aseprite-files": {"beetle.aseprite", "beetle.json"}} {
		var seen [2]string
		for i, name := range names {
			sheet, err := anim.Load(os.DirFS(testenv.Samples(t, folder)), name)
			if err != nil {
				t.Fatal(err)
			}
			for _, tag := range append(sheet.Tags, "") {
				for p, n := sheet.Play(tag), 0; n < 40; n++ {
					seen[i] += tag + string(p.Sprite().Image().Pix)
					p.Step(0.07)
				}
			}
		}
		if seen[0] != seen[1] {
			t.Errorf("%s does not play as %s does", names[0], names[1])
		}
	}
}

func TestASecondTagOfOneNameCanBePlayed(t *testing.T) {
	picture, err := os.ReadFile("testdata/hero.png")
	if err != nil {
		t.Fatal(err)
	}
	const frame = `{"frame": {"w": 2, "h": 2}}`
	sheet, err := anim.Load(fstest.MapFS{"s.png": {Data: picture}, "s.json": {Data: []byte(`{"frames": [` + frame + "," + frame + "," + frame + `], "meta": {"frameTags": [
		{"name": "run", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 1}, {"name": "Run 2", "from": 2, "to": 2}]}}`)}}, "s.json")
	if err != nil {
		t.Fatal(err)
	}
	for i, tag := range sheet.Tags {
		if got := sheet.Play(tag).Frame(); got != i {
			t.Errorf("%q starts at frame %d", tag, got)
		}
	}
	if got := fmt.Sprint(sheet.Warnings); !strings.Contains(got, `more than one tag is named "run", so a later one is called "run 3"`) {
		t.Errorf("the warnings are %s", got)
	}
}
