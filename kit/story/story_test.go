package story

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/format/agf"
	"github.com/retake-engine/retake/internal/format/wav"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/trace"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/scene"
)

var (
	black = color.RGBA{0, 0, 0, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func silence(frames int) *fstest.MapFile {
	var b bytes.Buffer
	must(0, wav.Write(&b, func(dst []float32) { clear(dst) }, frames))
	return &fstest.MapFile{Data: b.Bytes()}
}

// withFiles puts a script, in which "|" ends a line, among a few small resources.
func withFiles(script string) fstest.MapFS {
	row := func(rgba ...byte) *fstest.MapFile {
		img := &image.NRGBA{Pix: rgba, Stride: len(rgba), Rect: image.Rect(0, 0, len(rgba)/4, 1)}
		return &fstest.MapFile{Data: must(agf.Encode(img, agf.Options{}))}
	}
	return fstest.MapFS{
		"a.asm":          {Data: []byte(strings.ReplaceAll(script, "|", "\n"))},
		"resources.json": {Data: []byte(`{"1": "red.agf", "2": "mixed.agf", "3": "tune.wav", "4": "hello.wav", "5": "lost.png"}`)},
		"red.agf":        row(bytes.Repeat([]byte{255, 0, 0, 255}, 3)...),
		"mixed.agf":      row(0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 128),
		"tune.wav":       silence(100),
		"hello.wav":      silence(100),
	}
}

type player struct {
	*loop.Run
	session *session.Session
	notes   []string
}

// play starts a scene: by itself or, if there are presses, advanced at those ticks.
func play(files fs.FS, name string, presses ...int) *player {
	return playWith(Profile{Files: files, Scene: name}, nil, presses...)
}

func playWith(profile Profile, options map[string]string, presses ...int) *player {
	p := &player{}
	config := session.Config{Options: options, Playing: len(presses) > 0, Note: func(message string) { p.notes = append(p.notes, message) }}
	p.session = must(session.Open(Spec(profile), config))
	script := p.session.Script()
	for _, tick := range presses {
		script.Inputs = append(script.Inputs, take.Input{Tick: tick, Action: "advance", Down: new(true)}, take.Input{Tick: tick + 1, Action: "advance", Down: new(false)})
	}
	p.session = p.session.WithScript(script)
	p.Run = must(p.session.Start(loop.Mode{}))
	return p
}

func (p *player) at(tick int) *player { return must(p, p.StepTo(tick)) }

func (p *player) picture() *image.RGBA { return must(p.Frame(p.session.NewCanvas(), loop.View{}, 0)) }

func (p *player) node(name string) *scene.Node {
	for node := range p.Root().All() {
		if node.Name == name {
			return node
		}
	}
	panic("no node named " + name)
}

func (p *player) get(node, name string) string {
	all := property.Of(p.node(node)).Describe()
	return all[slices.IndexFunc(all, func(p property.Info) bool { return p.Name == name })].Value
}

// read returns the message at each page's shot, and the result.
func (p *player) read(t *testing.T) (pages []string, r result) {
	t.Helper()
	for _, shot := range p.session.Shots(t.Context()) {
		pages = append(pages, p.at(shot.Tick).get("dialogue", "text"))
	}
	if err := p.Finish(t.Context(), loop.Patience); err != nil || !p.Ended() {
		t.Fatalf("the scene did not end: %v", err)
	}
	must(0, json.Unmarshal(must(p.Outcome()).Result, &r))
	return pages, r
}

func TestCompositing(t *testing.T) {
	const load, back = "set-texture 1 1 -1 | set-texture 2 2 -1 | ", "draw-texture 5 1 0 0 3 1 0 0 | "
	for script, want := range map[string][4]color.RGBA{
		load:        {black, black, black, black},
		load + back: {red, red, red, black},
		load + "draw-texture 9 2 0 0 3 1 0 0 | " + back:                         {green, blue, {127, 0, 128, 255}, black},
		load + back + "draw-texture -1 2 0 0 2 1 2 0":                           {red, red, red, blue},
		load + back + "draw-texture 6 2 1 0 1 1 0 0":                            {blue, red, red, black},
		load + back + "draw-texture 6 2 0 0 -2 1 2 0":                           {red, red, red, black},
		load + back + "draw-texture 5 2 0 0 1 1 3 0":                            {black, black, black, green},
		load + back + "set-texture 2 2 0x0000ff | draw-texture 6 2 0 0 9 9 0 0": {green, red, red, black},
		load + back + "set-texture 2 1 0x00ff00":                                {black, blue, {0, 0, 128, 255}, black},
		load + "draw-texture 0 1 0x7fffffff 0 0x7fffffff 0x7fffffff 0x80000000 0 | draw-texture 1 1 0 0 0x7fffffff 0x7fffffff 2 0": {black, black, red, red},
		load + back + "release-texture 1":      {black, black, black, black},
		load + back + "create-texture 1 3 1 0": {black, black, black, black},
		load + back + "set-texture 0x99 1 -1":  {black, black, black, black},
		load + "get-texture-size 1 (local-int 0) (local-int 1) | draw-texture 0 2 0 0 1 (local-int 1) (local-int 0) 0": {black, black, black, green},
	} {
		img := play(withFiles(script), "a.asm").at(1).picture()
		if got := [4]color.RGBA{img.RGBAAt(0, 0), img.RGBAAt(1, 0), img.RGBAAt(2, 0), img.RGBAAt(3, 0)}; got != want {
			t.Errorf("%s:\ngot  %v\nwant %v", script, got, want)
		}
	}
}

// edited returns the example, with what matches a pattern replaced in one file.
func edited(name, pattern, with string) fstest.MapFS {
	dir, files := os.DirFS("../../examples/story/scene"), fstest.MapFS{}
	for _, file := range must(fs.Glob(dir, "*")) {
		files[file] = &fstest.MapFile{Data: must(fs.ReadFile(dir, file))}
	}
	files[name].Data = regexp.MustCompile(pattern).ReplaceAll(files[name].Data, []byte(with))
	return files
}

func TestThePictureComesFromTheScriptAndTheMap(t *testing.T) {
	const aboveTheBox = 4 * screenWidth * 400
	picture := func(name string) []byte {
		return must(library.ReadPicture(library.File{FS: edited("lamp.asm", "^", ""), Name: name})).Pix[:aboveTheBox]
	}
	dark := bytes.Repeat([]byte{0, 0, 0, 255}, aboveTheBox/4)
	var words []string
	for _, c := range []struct {
		name  string
		files fstest.MapFS
		want  []byte
		notes int
	}{
		{"as it is", edited("lamp.asm", "^", ""), picture("dusk.png"), 0},
		{"no texture instructions", edited("lamp.asm", `(set|draw)-texture.*`, ""), dark, 0},
		{"another map", edited("resources.json", "dusk", "night"), picture("night.png"), 0},
		{"an unmapped id", edited("resources.json", `"0x21".*`, ""), dark, 1},
	} {
		p := play(c.files, "lamp.asm")
		if !bytes.Equal(p.at(p.session.Shots(t.Context())[0].Tick).picture().Pix[:aboveTheBox], c.want) {
			t.Errorf("%s: the wrong background", c.name)
		}
		pages, r := p.read(t)
		if words == nil {
			words = pages
		}
		if len(pages) != 4 || !slices.Equal(pages, words) || len(p.notes) != c.notes || len(r.Unresolved) != c.notes {
			t.Errorf("%s: pages %q, notes %q, %+v", c.name, pages, p.notes, r)
		}
	}
}

func TestBothHostsAgree(t *testing.T) {
	// In the last, what is said depends on a motion that is under way, and on one that the reader has waited through.
	const queries = `call enter
		move-to body 0 9000 900 0 0
		sleep 1000
		get-offset z body x y z
		show-text 0 x
		get-offset z body x y z
		random y 1000
		show-text 0 x
		show-text 0 y`
	for i, files := range []fstest.MapFS{
		edited("lamp.asm", "^", ""), edited("lamp.asm", "^", ""), edited("resources.json", `"0x(10|30)".*`, ""), edited("lamp.asm", "call enter", queries),
	} {
		recorded := []string{""}
		l := must(library.Open(library.Config{Scene: library.File{FS: files, Name: "lamp.asm"}}, vm.NewProfile(vm.Rules)))
		summary := must(trace.Run(t.Context(), l, trace.Reader{Seed: 1, Picks: vm.Picks{1 + i%2}}, func(c trace.Call) error {
			switch page := &recorded[len(recorded)-1]; c.Call {
			case "show-text":
				*page += *c.Text
			case "end-text-line":
				*page += "\n"
			case "wait-for-input", "choose":
				recorded = append(recorded, "")
			}
			return nil
		}))
		p := playWith(Profile{Files: files, Scene: "lamp.asm"}, map[string]string{"choose": fmt.Sprint(1 + i%2)})
		pages, r := p.read(t)
		if !slices.Equal(append(pages, ""), recorded) || r.Steps != summary.Steps || !slices.Equal(r.Unresolved, summary.Unresolved) {
			t.Errorf("engine: %q, %+v\nrecorder: %q, %+v", pages, r, recorded, summary)
		}
		bare := must(p.session.Start(loop.Mode{Bare: true}))
		if err := bare.Finish(t.Context(), loop.Patience); err != nil || bare.Hash() != p.Hash() {
			t.Errorf("a bare run ends differently, or %v", err)
		}
	}
}

func TestAPressCompletesThePageAndAnotherTurnsIt(t *testing.T) {
	files := withFiles(`show-text 0 "The first page, which is long." | wait-for-input 0 | show-text 0 "Next" | wait-for-input 0`)
	p := play(files, "a.asm", 20, 5000, 5100)
	ink := func(tick int) int { return bytes.Count(p.at(tick).picture().Pix, []byte{250, 246, 238}) }
	if none, some, more, all, still := ink(1), ink(8), ink(19), ink(21), ink(4999); none != 0 || some == 0 || more <= some || all < 2*more || still != all {
		t.Errorf("pixels of text: %d, %d, %d, %d, %d", none, some, more, all, still)
	}
	if text := p.at(5001).get("dialogue", "text"); text != "Next" || p.at(5100).Ended() || !p.at(5101).Ended() {
		t.Errorf("text %q, ended %v", text, p.Ended())
	}
}

func TestShotsFollowTheReader(t *testing.T) {
	files := withFiles(strings.Repeat(`show-text 0 "Hi" | wait-for-input 0 | `, 4))
	var got []string
	for _, shot := range play(files, "a.asm", 100, 900).session.Shots(t.Context()) {
		got = append(got, fmt.Sprint(shot.Label, " ", shot.Tick))
	}
	if want := []string{"page-001 8", "page-002 108", "page-003 908"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPages(t *testing.T) {
	for script, want := range map[string]string{
		`show-text 0 "no wait"`: `["no wait"] 1`,
		`sleep 10`:              `[""] 0`,
		`show-text 0 "a" | sleep 9 | show-text 0 "b" | wait-for-input 0`:                                                 `["ab"] 1`,
		`show-text 0 "a" | sleep 9 | message-boundary 0 | show-text 0 "b" | wait-for-input 0`:                            `["b"] 1`,
		`show-text 0 "a" | message-boundary 0 | show-text 0 "b" | wait-for-input 0`:                                      `["b"] 1`,
		`show-text 0 "a" | wait-for-input 0 | show-text 0 "b" | wait-for-input 0`:                                        `["a" "b"] 2`,
		`message-boundary 0 | show-text 0 "a" | wait-for-input 0 | show-text 0 "b" | wait-for-input 0 | end-text-line 0`: `["a" "ab"] 2`,
		`show-text 0 "Café 🦊" | wait-for-input 0`:                                                                        `["Café 🦊"] 1`,
		`show-text 0 "1\n2\n3\n4" | end-text-line 0 | wait-for-input 0`:                                                  `["1\n2\n3\n4\n"] 1`,
		`show-text 0 "1\n2\n3\n4\n5" | wait-for-input 0`:                                                                 `["1\n2\n3\n4\n5" "1\n2\n3\n4\n5"] 2`,
	} {
		if pages, r := play(withFiles(script), "a.asm").read(t); fmt.Sprintf("%q %d", pages, r.Pages) != want {
			t.Errorf("%s: got %q %d, want %s", script, pages, r.Pages, want)
		}
	}
}

func TestSoundKeepsTheScriptsTime(t *testing.T) {
	var got []string
	for _, cue := range play(withFiles("play-bgm 3 | sleep 1000 | play-voice 4 | sleep 1 | play-voice 4"), "a.asm").at(200).Log().Records() {
		got = append(got, fmt.Sprint(cue.Name, " ", cue.Tick))
	}
	if want := []string{"tune 0", "hello 120", "hello 121"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAutoplayWaitsForAVoice(t *testing.T) {
	const page, spoken = `show-text 0 "Hi" | wait-for-input 0`, 5*loop.TickRate + pauseTicksPerVoice
	length := func(script string, presses ...int) int {
		files := withFiles(script)
		files["hello.wav"] = silence(5 * audio.SampleRate)
		p := play(files, "a.asm", presses...)
		must(0, p.Finish(t.Context(), loop.Patience))
		return p.Tick() - 1
	}
	for what, ticks := range map[string][2]int{
		"a page":                 {length("play-voice 4 | " + page), spoken},
		"the end":                {length("play-voice 4"), spoken},
		"a voice that is cut":    {length("play-voice 4 | play-voice 0x99 | " + page), length(page)},
		"a reader who presses":   {length("play-voice 4 | "+page, 50), 50},
		"a message of two pages": {length(`play-voice 4 | show-text 0 "1\n2\n3\n4\n5" | wait-for-input 0`), spoken},
	} {
		if ticks[0] != ticks[1] {
			t.Errorf("%s: %d ticks, want %d", what, ticks[0], ticks[1])
		}
	}
}

func TestAMissingFileStopsTheRun(t *testing.T) {
	p := play(withFiles("sleep 1000 | set-texture 5 0 -1"), "a.asm")
	err := p.StepTo(p.session.Shots(t.Context())[0].Tick)
	if want := "a.asm:2: at 0x00048: set-texture: lost.png: file does not exist"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestTheInspectorSeesAndEditsTheMachine(t *testing.T) {
	p := play(withFiles(`mov (global-int 16) 1 | mov-float (local-float 0) 0.5 | set-texture 1 7 -1 | draw-texture 3 7 0 0 1 1 0 0
		sleep 100 | show-text 0 (global-int 16) | wait-for-input 0`), "a.asm").at(1)
	got := []string{p.get("machine", "offset"), p.get("globals", "global-int-0x10"), p.get("a.asm", "local-float-0x0"), p.get("slot 7", "file"), p.get("handle 3", "slot")}
	if want := []string{"0x000c4", "1", "0.5", "red.agf", "7"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	must(0, property.Of(p.node("globals")).Set("global-int-0x10", "42"))
	must(0, property.Of(p.node("handle 3")).Set("from.x", "9"))
	if text := p.at(20).get("dialogue", "text"); text != "42" || p.picture().RGBAAt(0, 0) != black {
		t.Errorf("after the edits the text is %q and the pixel %v", text, p.picture().RGBAAt(0, 0))
	}
}

func TestEveryVariableMovesTheHash(t *testing.T) {
	hash := func(last string) string {
		return play(withFiles("copy-local-array (global-int 0) ["+strings.Repeat("0 ", 2*maxProperties)+last+"]"), "a.asm").at(1).Hash().String()
	}
	if hash("1") == hash("2") {
		t.Error("a variable past those listed is not in the state hash")
	}
}

func TestEditsComeOutAsAssembly(t *testing.T) {
	const script = `mov (global-int 16) 1 | mov-float (global-float 1) 0.5 | show-text 0 "old" | wait-for-input 0`
	const words = "say \"a\\b\"\nagain"
	p := play(withFiles(script), "a.asm").at(1)
	must(0, property.Of(p.node("globals")).Set("global-float-0x1", "3.5"))
	must(0, property.Of(p.node("dialogue")).Set("text", words))
	pasted := p.node("globals").Source() + "\n" + p.node("dialogue").Source() + "wait-for-input 0"
	again := play(withFiles(pasted), "a.asm").at(100)
	if text, number := again.get("dialogue", "text"), again.get("globals", "global-float-0x1"); text != words || number != "3.5" {
		t.Errorf("%s\ngives the text %q and the number %s", pasted, text, number)
	}
}

func TestAFractionThatRules2DropsIsToldOf(t *testing.T) {
	profile := Profile{Files: withFiles("sleep 1.5 | mul (global-float 0) 2 2.0 | div (global-float 0) 1.5 2"), Scene: "a.asm"}
	for rules, want := range map[string]string{"1": "0.75 []", "2": "0 [a.asm:3: at 0x00064: div works in whole numbers, so it read 1.5 as 1; div-float keeps the fraction]"} {
		p := playWith(profile, map[string]string{"rules": rules}).at(2)
		if got := fmt.Sprint(p.get("globals", "global-float-0x0"), " ", p.notes); got != want {
			t.Errorf("rules %s: got %s", rules, got)
		}
	}
}
