package shots

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/session"
)

const fullTable = `[[shot]]
label = "plain"

[[shot]]
label = "zoom4-odd"
tick = 0
zoom = 4
camera = [1, 0.5]
mode = "Night"
crop = [8, 4, 64, 32]
not_blank = true
no_pinholes = true
same_as = "plain"
shift = [-1, 0]
region = [1, 2, 3, 4]
`

func parse(text string) ([]retake.Shot, error) {
	t, err := readTable(fstest.MapFS{"t.toml": {Data: []byte(text)}}, "t.toml")
	if err != nil {
		return nil, err
	}
	return t.shots, t.check(image.Pt(160, 100), 1, []string{"night"})
}

func TestTable(t *testing.T) {
	whole := image.Rect(0, 0, 160, 100)
	want := []retake.Shot{{Label: "plain", Crop: whole, Region: whole}, {
		Label: "zoom4-odd", Tick: beforeStart, Zoom: 4, Camera: fmath.V(1, 0.5), Mode: "night", Crop: image.Rect(8, 4, 72, 36),
		NotBlank: true, NoPinholes: true, SameAs: "plain", Shift: image.Pt(-1, 0), Region: image.Rect(1, 2, 4, 6),
	}}
	notepad := "\ufeff" + strings.NewReplacer("\n", " \r\n", " = ", "\t=\t", "label", "LABEL", "shot", "Shot").Replace(strings.TrimSpace(fullTable))
	for _, text := range []string{fullTable, notepad} {
		if got, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestLabelsInAnyScript(t *testing.T) {
	for _, label := range []string{"zoom 4 (odd)", "..", "Начало", "標題", "👨\u200d🔧"} {
		if err := checkLabel(label); err != nil {
			t.Error(err)
		}
	}
}

func TestTableMistakes(t *testing.T) {
	const start = "[[shot]]\nlabel = 'a'\n[[shot]]\n"
	const b = start + "label = 'b'\n"
	for text, want := range map[string]string{
		"":                                    "t.toml: there are no shots",
		start + "tick = 1":                    "t.toml:3: a shot needs a label",
		start + "label = 'a'":                 `t.toml:4: the label "a" is used twice`,
		start + "label = 'A'":                 `t.toml:4: the labels "a" and "A" differ only in case`,
		start + "label = '../x'":              `t.toml:4: the label "../x" cannot be part of a file's name`,
		start + `label = '..\x'`:              "t.toml:4: the label",
		start + "label = 'c:x'":               "t.toml:4: the label",
		start + `label = "a\nb"`:              "t.toml:4: the label",
		b + "mode = 'nihgt'":                  `t.toml:5: unknown mode "nihgt"; did you mean "night"?`,
		b + "zom = 2":                         `t.toml:5: unknown key "zom"; did you mean "zoom"?`,
		b + "tick = -1":                       "t.toml:5: tick must be from 0 to",
		b + "tick = 99999999999":              "t.toml:5: tick must be from 0 to",
		b + "zoom = 0":                        "t.toml:5: zoom must be",
		b + "zoom = nan":                      "t.toml:5: zoom must be",
		b + "camera = [1]":                    "t.toml:5: camera must be [x, y]",
		b + "camera = [inf, 0]":               "t.toml:5: camera must be within",
		b + "crop = [0, 0, 0, 5]":             "t.toml:5: crop must be [x, y, width, height]",
		b + "crop = [99,0,99,5]":              "t.toml:5: crop [99, 0, 99, 5] reaches outside the 160x100 picture",
		b + "shift = [1, 0]":                  "t.toml:5: shift needs same_as",
		b + "region = [0,0,5,5]":              "t.toml:5: region needs a check",
		b + "same_as = 'b'":                   "t.toml:5: same_as must name another shot",
		b + "same_as = 'aa'":                  `t.toml:5: unknown shot "aa"; did you mean "a"?`,
		b + "same_as = 'a'\nshift = [160, 0]": "does not overlap",
		start + "label = '" + strings.Repeat("x", 121) + "'": "t.toml:4: the label is longer than the limit",
		strings.Repeat("[[shot]]\n", maxShots+1):             "t.toml:1001: there are more shots than the limit",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

func TestTicks(t *testing.T) {
	clock := painter(func(c *gfx.Canvas, v retake.View) { c.Clear(gfx.RGB(uint8(v.Tick), 0, 0)) })
	shots := []retake.Shot{{Label: "late", Tick: 200}, {Label: "warm"}, {Label: "first", Tick: beforeStart}, {Label: "one", Tick: 1}}
	s := open(t, clock, shots...)
	table := gameTable(t.Context(), s)
	if err := table.check(s.Size(), 1, nil); err != nil {
		t.Fatal(err)
	}
	photos, err := shoot(t.Context(), s, table, Options{Warmup: 7})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []uint8{200, 14, 0, 1} {
		if got := photos[i].picture.Pix[0]; got != want {
			t.Errorf("%s shows tick %d, want %d", shots[i].Label, got, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add(fullTable)
	f.Add("shot = [{label = '..', tick = 3}]")
	f.Fuzz(func(t *testing.T, text string) {
		shots, err := parse(text)
		if err != nil {
			return
		}
		for _, s := range shots {
			if name := shotName(s.Label); !filepath.IsLocal(name) || filepath.Base(name) != name || !s.Crop.In(image.Rect(0, 0, 160, 100)) {
				t.Errorf("accepted %+v", s)
			}
		}
	})
}

// lap logs an event 30 ticks after a press, and ends 20 later. Its picture shows the tick.
type lap struct {
	painter
	start int
}

func (l *lap) Update(r *retake.Run) {
	switch {
	case r.Pressed("go"):
		l.start = r.Tick()
	case l.start > 0 && r.Tick() == l.start+30:
		r.Event("bell", nil)
	case l.start > 0 && r.Tick() == l.start+50:
		r.End()
	}
}

func TestShotsAtEventsAndInTakes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("plays", 0o777); err != nil {
		t.Fatal(err)
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join("plays", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("early.json", `{"format": 1, "inputs": [{"tick": 10, "action": "go", "down": true}]}`)
	write("late.json", `{"format": 1, "inputs": [{"tick": 100, "action": "go", "down": true}]}`)
	for _, c := range []struct{ keys, given, want string }{
		{`take = "early.json", event = "Bell"`, "", "[41 101]"},
		{`take = "late.json", event = "bell", tick = -5`, "", "[126 101]"},
		{`take = "early.json", at_end = true, tick = 9`, "", "[70 101]"},
		{`take = "early.json", at_end = true`, "plays/late.json", "[151 101]"},
		{`take = "early.json", tick = 70`, "", `"a" is at tick 70, after the run's end at 61`},
		{`take = "early.json", event = "bel"`, "", `t.toml:1:*unknown event "bel"; did you mean "bell"?`},
		{`take = "early.json", event = "bell", tick = -50`, "", "-50 ticks from tick 41 is outside the run"},
		{`take = "gone.json"`, "", "t.toml:1:*gone.json"},
		{`at_end = true`, "", "has not ended by tick 72000; if the game needs input, name a take"},
		{`at_end = true, event = "bell"`, "", "not at both"},
	} {
		write("t.toml", `shot = [{label = "a", `+c.keys+`}, {label = "b", tick = 101}]`)
		var got string
		s, err := session.Open(retake.Spec{Name: "lap", Width: 4, Height: 4, Actions: []retake.Action{{Name: "go"}}, New: func(*retake.Run) retake.Game {
			return &lap{painter: func(c *gfx.Canvas, v retake.View) { c.Clear(gfx.RGB(uint8(v.Tick), 0, 0)) }}
		}}, session.Config{Take: c.given, Note: func(note string) { got += note }})
		table, err2 := readTable(os.DirFS("."), "plays/t.toml")
		var photos []photo
		if err = cmp.Or(err, err2, table.check(s.Size(), 1, nil)); err == nil {
			photos, err = shoot(t.Context(), s, table, Options{})
		}
		if got += fmt.Sprint(err); err == nil {
			got += fmt.Sprint([]int{int(photos[0].picture.Pix[0]), int(photos[1].picture.Pix[0])})
		}
		for part := range strings.SplitSeq(c.want, "*") {
			if !strings.Contains(got, part) {
				t.Errorf("%s: got %s, want %s", c.keys, got, c.want)
			}
		}
	}
}
