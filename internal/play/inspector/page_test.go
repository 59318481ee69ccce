package inspector_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/format/vox/voxtest"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/kit/iso"
	"github.com/retake-engine/retake/scene"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func valueOf(node *scene.Node, name string) string {
	for _, p := range property.Of(node).Describe() {
		if p.Name == name {
			return p.Value
		}
	}
	return ""
}

func readImage(path string) *image.NRGBA {
	return must(asset.Image(session.NewFiles(), filepath.ToSlash(path)))
}

func TestEditAFightAndRenderIt(t *testing.T) {
	testenv.Heavy(t)
	const editTick = 1500
	game := ebb.Spec()
	plain := must(must(session.Open(game, session.Config{Options: map[string]string{"matchup": "sword,dagger"}, Playing: true})).Start(loop.Mode{}))
	if err := plain.StepTo(editTick); err != nil {
		t.Fatal(err)
	}
	var ball *scene.Node
	for node := range plain.Root().All() {
		if node.Kind() == "ball" {
			ball = node
		}
	}
	var at fmath.Vec
	must(fmt.Sscanf(valueOf(ball, "position"), "%g, %g", &at.X, &at.Y))
	at = plain.Camera(loop.View{}).ToScreen(at, plain.Size())

	p := openTab(t, inspect(t, game, "--matchup", "sword,dagger"))
	p.Expect("#state", "Playing")
	p.Click("#play")
	p.Expect("#state", "Paused")
	p.Enter("#tick", strconv.Itoa(editTick))
	p.Expect("#time", "0:12.50")

	at = p.Place("#picture", at.X/float64(plain.Size().X), at.Y/float64(plain.Size().Y))
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
	p.Expect("#node-kind", "ball · #"+ball.ID())
	const hp = `#properties [name="hp"]`
	p.Expect(hp, valueOf(ball, "hp"))
	p.Enter(hp, "lots")
	p.ExpectPart("#refusal", `"lots" is not a whole number`)
	p.Type("\x1b")
	p.Enter(hp, "1")
	p.Expect(hp, "1")
	p.Expect("#refusal", "")

	p.Click("#back")
	p.Expect("#tick", strconv.Itoa(editTick-2))
	p.Expect(hp, valueOf(ball, "hp"))
	p.Click("#step")
	p.Expect(hp, "1")
	p.Click(`#breakpoints [data-key="hit"]`)
	p.Click("#play")
	p.Expect("#state", "Break: hit")
	stopped := must(strconv.Atoi(p.Read("#tick")))
	if stopped%2 == 1 { // a video shows even ticks only
		stopped++
		p.Enter("#tick", strconv.Itoa(stopped))
		p.Expect("#state", "Paused")
	}
	stem := must(session.Open(game, session.Config{Options: map[string]string{"matchup": "sword,dagger"}})).FileStem()
	path := p.download("#save", stem+".json")
	shot := readImage(p.download("#shot", fmt.Sprintf("%s-%d.png", stem, stopped)))

	saved := must(take.Read(session.NewFiles(), filepath.ToSlash(path)))
	if want := (take.Edit{Tick: editTick, Node: ball.ID(), Property: "hp", Value: "1"}); len(saved.Edits) != 1 || saved.Edits[0] != want {
		t.Fatalf("the take's edits are %v, want only %v", saved.Edits, want)
	}
	if err := plain.StepTo(saved.Ticks); err != nil || plain.Hash().String() == saved.StateHash {
		t.Fatalf("the edited fight has the hash of the plain one (%v)", err)
	}
	frames := t.TempDir()
	var stderr bytes.Buffer
	args := []string{"render", "--take", path, "-o", frames + "/", fmt.Sprint("--from=", float64(stopped-2)/loop.TickRate), fmt.Sprint("--to=", float64(stopped)/loop.TickRate)}
	if status := (command.App{Name: "ebb", Game: &game}).Run(t.Context(), args, nil, &stderr, &stderr); status != 0 {
		t.Fatalf("render: %s", &stderr)
	}
	rendered := must(filepath.Glob(filepath.Join(frames, "*.png")))
	if len(rendered) != 1 || !bytes.Equal(readImage(rendered[0]).Pix, shot.Pix) {
		t.Errorf("the rendered frames %v are not the one picture that the inspector showed", rendered)
	}

	// Scrubbing back undoes the edit, and leaves it on the timeline.
	from, to := p.Place("#timeline", 0.6, 0.1), p.Place("#timeline", 0.5, 0.1)
	p.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	p.Until("the scrub", func() bool { return must(strconv.Atoi(p.Read("#tick"))) < editTick-200 && p.Read(hp) != "1" })
	p.Click(`#shapes [data-key="solid"]`)
	p.Click(`#shapes [data-key="sensor"]`)
	p.Expect(`#shapes [data-key="sensor"][aria-pressed="true"]`, "sensor")
	p.Photograph("inspector")
}

// crate is a game with one node that has a name in markup, a box, a source, a key and a way to panic.
type crate struct {
	at     fmath.Vec
	reach  fmath.Rect
	Pushes int
	Label  string
	Mouse  string
}

const markup = `<img src=x onerror="document.title='hacked'">`

func crateGame() retake.Spec {
	return retake.Spec{
		Name: "crate", Width: 200, Height: 100,
		Options: []retake.Option{{Name: "label", Kind: retake.Path}},
		Actions: []retake.Action{{Name: "push", Keys: []string{"ArrowRight"}}, {Name: "poke", Keys: []string{"MouseLeft"}}},
		Load: func(s *retake.Spec, in retake.Setup) error {
			label, err := asset.Text(in.Files, in.Options["label"])
			s.New = func(r *retake.Run) retake.Game {
				g := &crate{at: fmath.V(50, 50), reach: fmath.R(10, -5, 20, 10), Label: label}
				node := r.Root().Add(markup, markup)
				scene.Expose(node, "position", &g.at)
				scene.Expose(node, "reach", &g.reach)
				node.Boxes = func() []scene.Box {
					return []scene.Box{{Rect: g.body(), Kind: "solid"}, {Rect: g.reach.Add(g.at), Kind: "test", Property: "reach"}}
				}
				node.Source = func() string { return fmt.Sprintf("crate %g %g", g.at.X, g.at.Y) }
				return g
			}
			return err
		},
	}
}

func (g *crate) body() fmath.Rect { return fmath.R(-10, -10, 20, 20).Add(g.at) }

func (g *crate) Update(r *retake.Run) {
	if r.Pressed("push") {
		g.Pushes++
	}
	g.Mouse = fmt.Sprint(r.Pointer().X, r.Pointer().Y, r.Held("poke"))
	if r.Tick() == 100 {
		panic(markup)
	}
}

func (g *crate) Draw(c *gfx.Canvas, _ retake.View) { c.Rect(g.body(), gfx.RGB(200, 140, 60)) }

func TestDragPlayFailAndReload(t *testing.T) {
	testenv.Heavy(t)
	label := filepath.Join(t.TempDir(), "label.txt")
	write := func(text string) {
		if err := os.WriteFile(label, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("first")
	p := openTab(t, inspect(t, crateGame(), "--paused", "--label", label))
	p.Expect("#state", "Paused")
	p.Expect(`#tree [data-key="2"] .name`, markup)

	from, to := p.Place("#picture", 50.0/200, 0.5), p.Place("#picture", 120.0/200, 0.3)
	p.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	p.Expect(`[name="position"]`, "120, 30")
	p.Expect("#source-text", "crate 120 30")
	if red := browser.Eval[int](p.Tab, `document.getElementById("picture").getContext("2d").getImageData(120, 30, 1, 1).data[0]`); red != 200 {
		t.Errorf("the picture does not show the crate where it was dragged: red is %d", red)
	}
	handle := p.Place(`.box[data-property="reach"] span`, 0.5, 0.5)
	moved := handle.Add(p.Place("#picture", 0, 0.2).Sub(p.Place("#picture", 0, 0)))
	p.Do(chromedp.DragAndDropXY(handle.X, handle.Y, moved.X, moved.Y))
	p.Expect(`[name="reach"]`, "10, 15, 30, 25")
	p.Photograph("drag")

	p.copies("#copy-source", "crate 120 30")
	p.copies("#copy-edits", "crate 120 30\n")

	p.Click("#node-enabled")
	p.Expect(`#tree .disabled .name`, markup)
	fit := p.Read("#zoom-fit")
	p.Click("#zoom-in")
	if p.Read("#zoom-fit") == fit {
		t.Errorf("zooming in left the zoom at %s", fit)
	}

	p.Click(`#tree [data-key="1"] .name`)
	p.Click("#mouse")
	// The left button goes up while the right one is down, which the browser reports only as a move.
	at := p.Place("#picture", 150.5/200, 0.705)
	for _, c := range []struct {
		kind    input.DispatchMouseEventType
		button  input.MouseButton
		buttons int64
		want    string
	}{
		{"mousePressed", "left", 1, "150 70 true"},
		{"mousePressed", "right", 3, "150 70 true"},
		{"mouseReleased", "left", 2, "150 70 false"},
		{"mouseReleased", "right", 0, "150 70 false"},
	} {
		must(chromedp.Call(p.Ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: c.kind, X: at.X, Y: at.Y, Button: c.button, Buttons: c.buttons}))
		before := p.Read("#tick")
		p.Type(".")
		p.Until("the step", func() bool { return p.Read("#tick") != before })
		p.Expect(`[name="mouse"]`, c.want)
	}
	p.Click("#mouse")
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		must(chromedp.Call(p.Ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: "ArrowRight", Key: "ArrowRight"}))
	}
	p.Click(`#speeds [data-speed="0.5"]`)
	p.Click("#play")
	p.ExpectPart("#problem", "panicked at tick 100 of seed 1: "+markup)
	p.Photograph("panic")
	p.Click("#back")
	p.Expect("#problem", "")
	p.Expect("#tick", "98")
	p.Expect(`[name="pushes"]`, "1")

	write("broken \xff")
	p.ExpectPart("#problem", "label.txt:1: this is not Unicode text")
	p.Expect(`[name="label"]`, "first")
	write("second")
	p.Expect(`[name="label"]`, "second")
	p.Expect("#problem", "")
	p.Expect(`[name="pushes"]`, "1")

	// The take names its files so that it works from the download folder.
	if _, err := session.Open(crateGame(), session.Config{Take: p.download("#save", "crate-1.json")}); err != nil {
		t.Error(err)
	}
	if title := browser.Eval[string](p.Tab, "document.title"); strings.Contains(title, "hacked") || browser.Eval[int](p.Tab, "document.images.length") != 1 {
		t.Error("a name was taken for markup")
	}
}

func TestSelectEditAndSaveAModel(t *testing.T) {
	testenv.Heavy(t)
	model := filepath.Join(t.TempDir(), "cube.vox")
	paint := func(colour byte) {
		if err := os.WriteFile(model, voxtest.File(voxtest.Model(1, 1, 1, 0, 0, 0, colour)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const red, blue = 216, 236 // in the default palette
	paint(red)
	p := openTab(t, inspect(t, iso.Viewer(), "--paused", "--file", model))
	shows := func(x, y int, what string, test func(r, b int) bool) {
		t.Helper()
		p.Until(what, func() bool {
			c := browser.Eval[[]int](p.Tab, fmt.Sprintf(`[...document.getElementById("picture").getContext("2d").getImageData(%d, %d, 1, 1).data]`, x, y))
			return test(c[0], c[2])
		})
	}
	isRed := func(r, b int) bool { return r > 0 && b == 0 }
	shows(250, 150, "a red cube", isRed)
	at := p.Place("#picture", 0.5, 0.5)
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
	p.Expect("#node-name", "cube")
	p.Enter(`#properties [name="y"]`, "2")
	shows(440, 40, "it to move", isRed)

	p.Click(`#tree [data-key="2"] .name`)
	p.Enter(`#properties [name="sun_z"]`, "-3")
	p.Click("#node-enabled")
	p.Click("#step")
	p.Expect("#tick", "2")
	p.Expect(`[name="sun_z"]`, "-3")

	paint(blue)
	shows(440, 40, "the saved model, still moved", func(r, b int) bool { return r == 0 && b > 0 })
}
