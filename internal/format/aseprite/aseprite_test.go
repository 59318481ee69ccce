package aseprite

import (
	"fmt"
	"image"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// export writes a sheet in the hash form, with one 8x8 cel for each name, left to right.
func export(meta string, names ...string) string {
	var frames []string
	for i, name := range names {
		frames = append(frames, fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 8, "h": 8}, "duration": 50,
			"spriteSourceSize": {"x": 1, "y": 2, "w": 8, "h": 8}, "sourceSize": {"w": 12, "h": 10}}`, name, 8*i))
	}
	return fmt.Sprintf(`{"frames": {%s}, "meta": {"image": "C:\\art\\s.png" %s}}`, strings.Join(frames, ","), meta)
}

func parse(text string) (*Sheet, error) {
	return Read(fstest.MapFS{"a/s.json": {Data: []byte(text)}}, "a/s.json")
}

func TestHashFormKeepsItsOrder(t *testing.T) {
	s, err := parse(export("", "s 9.ase", "s 10.ase", "s 11.ase"))
	if err != nil {
		t.Fatal(err)
	}
	want := Cel{Source: image.Rect(8, 0, 16, 8), Offset: image.Pt(1, 2)}
	if s.Image != "a/s.png" || s.Size != image.Pt(12, 10) || len(s.Frames) != 3 || s.Frames[1].Cels[0] != want || s.Frames[1].Milliseconds != 50 {
		t.Errorf("got %+v", s)
	}
}

func TestNumbersAsOtherProgramsWriteThem(t *testing.T) {
	plain := export(`, "frameTags": [{"from": 0, "to": 1}]`, "0", "1")
	want, _ := parse(plain)
	got, err := parse(strings.NewReplacer(`: 50`, `: 50.0`, `"w": 8`, `"w": "8"`, `"to": 1`, `"to": 1.0`).Replace(plain))
	if err != nil || len(got.Frames) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := parse(strings.Replace(plain, ": 50", ": 50.5", 1)); !strings.Contains(fmt.Sprint(err), `in entry 1 of "frames", "duration" cannot be`) {
		t.Errorf("half a millisecond gave %v", err)
	}
}

func TestDirections(t *testing.T) {
	for options, want := range map[string][]int{
		`"direction": "forward"`:                 {1, 2, 3},
		`"direction": "reverse", "repeat": "2"`:  {3, 2, 1, 3, 2, 1},
		`"direction": "pingpong"`:                {1, 2, 3, 2},
		`"direction": "pingpong_reverse"`:        {3, 2, 1, 2},
		`"direction": "pingpong", "repeat": "2"`: {1, 2, 3, 2, 1},
	} {
		s, err := parse(export(`, "frameTags": [{"from": 1, "to": 3, `+options+`}]`, "0", "1", "2", "3"))
		if err != nil {
			t.Fatal(err)
		}
		if tag := s.Tags[0]; !slices.Equal(tag.Frames, want) || tag.Loops == strings.Contains(options, "repeat") {
			t.Errorf("%s: %+v", options, tag)
		}
	}
}

const twoLayers = `, "layers": [{"name": "arm", "cels": [{"frame": 1, "data": "move 2 0"}]}, {"name": "forearm"}]`

func TestSplitLayers(t *testing.T) {
	for _, c := range []struct {
		meta  string
		names []string
	}{
		{twoLayers, []string{"s (arm) 0.ase", "s (arm) 1.ase", "s (forearm) 1.ase"}},
		{twoLayers, []string{"arm-1", "arm-2", "forearm-2"}},
		{"", []string{"s (arm) 0.ase", "s (arm) 1.ase", "s (forearm) 1.ase"}},
	} {
		s, err := parse(export(c.meta, c.names...))
		if err != nil {
			t.Fatal(err)
		}
		if s.Layers != 2 || len(s.Frames) != 2 || !s.Frames[0].Cels[1].Source.Empty() || s.Frames[1].Cels[1].Source.Min.X != 16 {
			t.Errorf("%q: %+v", c.names, s)
		}
	}
	s, err := parse(export(twoLayers, "s 0.ase", "s 1.ase"))
	if err != nil || s.Layers != 1 || !slices.Equal(s.Frames[1].Data, []string{"move 2 0"}) {
		t.Errorf("merged: %+v, %v", s, err)
	}
}

func TestExportSettings(t *testing.T) {
	layers := func(list string) string { return `, "layers": [` + list + `]` }
	for _, c := range []struct {
		what, text string
		want       string // for each frame, the entries that it draws, from the back
	}{
		{"empty frames left out", export(`, "frameTags": [{"from": 1, "to": 3}]`, "s 1.aseprite", "s 3.aseprite"), "[[] [0] [] [1]]"},
		{"an empty first frame", export(twoLayers, "s (arm) 1.ase", "s (forearm) 1.ase"), "[[] [0 1]]"},
		{
			"one name in two groups",
			export(layers(`{"name": "left"}, {"name": "arm"}, {"name": "body"}, {"name": "right"}, {"name": "arm"}`),
				"s (arm) 0.ase", "s (arm) 1.ase", "s (body) 0.ase", "s (arm) 0.ase", "s (arm) 1.ase"),
			"[[0 2 3] [1 4]]",
		},
		{"a layer named as the sprite is", export(layers(`{"name": "hero"}, {"name": "hat"}`), "hero-hero-0", "hero-hat-0"), "[[0 1]]"},
		{
			"a z-index",
			export(layers(`{"name": "group"}, {"name": "a"}, {"name": "b", "cels": [{"frame": 1, "zIndex": -1}]}`), "(a) 0", "(a) 1", "(b) 0", "(b) 1"),
			"[[0 2] [3 1]]",
		},
	} {
		s, err := parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		got := make([][]int, len(s.Frames))
		for i, frame := range s.Frames {
			for _, cel := range frame.Stack() {
				if !cel.Source.Empty() {
					got[i] = append(got[i], cel.Source.Min.X/8)
				}
			}
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", c.what, got, c.want)
		}
	}
}

func TestTagsFindTheirFrames(t *testing.T) {
	tags := func(spans ...int) string {
		return fmt.Sprintf(`, "frameTags": [{"name": "a", "from": %d, "to": %d}, {"name": "run 2", "from": %d, "to": %d}]`, spans[0], spans[1], spans[2], spans[3])
	}
	for _, c := range []struct {
		what, text string
		want       string // the entries that the second tag plays
		warning    string
	}{
		{"an empty last frame", export(tags(0, 0, 1, 3), "p 0.aseprite", "p 1.aseprite", "p 2.aseprite"), "1 2 -", "Ignore Empty"},
		{"renumbered tags", export(tags(0, 0, 1, 2), "p 0.aseprite", "p 2.aseprite", "p 3.aseprite"), "1 2", "seem renumbered"},
		{"tags that cannot be renumbered", export(tags(0, 0, 1, 3), "p 0.aseprite", "p 2.aseprite", "p 3.aseprite"), "- 1 2", ""},
		{"tags that may be", export(tags(0, 0, 1, 2), "p 0.ase", "p 2.ase", "p 3.ase", "p 4.ase"), "- 1", "may play the wrong frames"},
		{"split tags that overlap", export(tags(1, 2, 2, 3), "p #a 0.ase", "p #a 1.ase", "p #run 2 0.ase", "p #run 2 1.ase"), "2 3", ""},
		{"split tags with a gap", export(tags(0, 0, 4, 5), "p #a 0.ase", "p #run 2 4.ase", "p #run 2 5.ase"), "1 2", ""},
		{"layers that are not named", export(tags(0, 0, 1, 1)+twoLayers, "0", "1", "0", "1"), "1", "{layer} in Item Filename"},
		{"one that is not", export(tags(0, 0, 1, 1)+twoLayers, "(arm) 0", "x"), "1", "{layer} in Item Filename"},
		{"merged layers", export(tags(0, 0, 1, 1)+twoLayers, "0", "1"), "1", ""},
		{"two sprites", export(tags(0, 1, 0, 0), "p 0.ase", "p 1.ase", "q 0.ase"), "0", "one sprite to a sheet"},
	} {
		s, err := parse(c.text)
		if err != nil {
			t.Fatalf("%s: %v", c.what, err)
		}
		var got []string
		for _, frame := range s.Tags[1].Frames {
			if source := s.Frames[frame].Cels[0].Source; source.Empty() {
				got = append(got, "-")
			} else {
				got = append(got, fmt.Sprint(source.Min.X/8))
			}
		}
		warnings := strings.Join(s.Warnings, "")
		if strings.Join(got, " ") != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s: got %v and %q, want %s and %q", c.what, got, warnings, c.want, c.warning)
		}
	}
}

func TestInnerPaddingMovesNothing(t *testing.T) {
	s, err := parse(strings.Replace(export("", "0"), `"y": 0, "w": 8, "h": 8`, `"y": 0, "w": 12, "h": 12`, 1))
	if want := (Cel{Source: image.Rect(2, 2, 10, 10), Offset: image.Pt(1, 2)}); err != nil || s.Frames[0].Cels[0] != want {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"{\n,}":         "s.json:2: this is not valid JSON",
		`{"frames": 3}`: "not an Aseprite sheet",
		`{}`:            `no "frames"`,
		export(`, "frameTags": [{"name": "run", "to": 5}]`, "0"): `tag "run": it covers frames 0 to 5`,
		`{"frames": [{"rotated": true}]}`:                        "rotated",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSample(t *testing.T) {
	s, err := Read(os.DirFS(testenv.Samples(t, "aseprite")), "boonga.json")
	if err != nil || s.Image != "boonga.png" || len(s.Frames) != 2 || s.Frames[1].Milliseconds != 250 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(export(twoLayers+`, "frameTags": [{"to": 1, "direction": "pingpong", "repeat": "3"}], "slices": [{"keys": [{"frame": 0}]}]`, "(arm) 0", "(forearm) 1"))
	f.Add(export(`, "frameTags": [{"name": "a", "from": 1, "to": 3}]`, "p #a 0.ase", "p #a 1.ase"))
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := parse(text); err == nil {
			for _, tag := range s.Tags {
				if slices.Min(tag.Frames) < 0 || slices.Max(tag.Frames) >= len(s.Frames) {
					t.Fatalf("tag %v names a frame that is not there", tag)
				}
			}
		}
	})
}
