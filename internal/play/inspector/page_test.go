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
	p.expect("#state", "Playing")
	p.click("#play")
	p.expect("#state", "Paused")
	p.enter("#tick", strconv.Itoa(editTick))
	p.expect("#time", "0:12.50")

	at = p.place("#picture", at.X/float64(plain.Size().X), at.Y/float64(plain.Size().Y))
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.expect("#node-kind", "ball · #"+ball.ID())
	const hp = `#properties [name="hp"]`
	p.expect(hp, valueOf(ball, "hp"))
	p.enter(hp, "lots")
	p.expectPart("#refusal", `"lots" is not a whole number`)
	p.do(chromedp.KeyEvent("\x1b"))
	p.enter(hp, "1")
	p.expect(hp, "1")
	p.expect("#refusal", "")

	p.click("#back")
	p.expect("#tick", strconv.Itoa(editTick-2))
	p.expect(hp, valueOf(ball, "hp"))
	p.click("#step")
	p.expect(hp, "1")
	p.click(`#breakpoints [data-key="hit"]`)
	p.click("#play")
	p.expect("#state", "Break: hit")
	stopped := must(strconv.Atoi(p.read("#tick")))
	if stopped%2 == 1 { // a video shows even ticks only
		stopped++
		p.enter("#tick", strconv.Itoa(stopped))
		p.expect("#state", "Paused")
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
	from, to := p.place("#timeline", 0.6, 0.1), p.place("#timeline", 0.5, 0.1)
	p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	p.until("the scrub", func() bool { return must(strconv.Atoi(p.read("#tick"))) < editTick-200 && p.read(hp) != "1" })
	p.click(`#shapes [data-key="solid"]`)
	p.click(`#shapes [data-key="sensor"]`)
	p.expect(`#shapes [data-key="sensor"][aria-pressed="true"]`, "sensor")
	p.photograph("inspector")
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
	p.expect("#state", "Paused")
	p.expect(`#tree [data-key="2"] .name`, markup)

	from, to := p.place("#picture", 50.0/200, 0.5), p.place("#picture", 120.0/200, 0.3)
	p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
	p.expect(`[name="position"]`, "120, 30")
	p.expect("#source-text", "crate 120 30")
	if red := eval[int](p, `document.getElementById("picture").getContext("2d").getImageData(120, 30, 1, 1).data[0]`); red != 200 {
		t.Errorf("the picture does not show the crate where it was dragged: red is %d", red)
	}
	handle := p.place(`.box[data-property="reach"] span`, 0.5, 0.5)
	moved := handle.Add(p.place("#picture", 0, 0.2).Sub(p.place("#picture", 0, 0)))
	p.do(chromedp.DragAndDropXY(handle.X, handle.Y, moved.X, moved.Y))
	p.expect(`[name="reach"]`, "10, 15, 30, 25")
	p.photograph("drag")

	p.copies("#copy-source", "crate 120 30")
	p.copies("#copy-edits", "crate 120 30\n")

	p.click("#node-enabled")
	p.expect(`#tree .disabled .name`, markup)
	fit := p.read("#zoom-fit")
	p.click("#zoom-in")
	if p.read("#zoom-fit") == fit {
		t.Errorf("zooming in left the zoom at %s", fit)
	}

	p.click(`#tree [data-key="1"] .name`)
	p.click("#mouse")
	// The left button goes up while the right one is down, which the browser reports only as a move.
	at := p.place("#picture", 150.5/200, 0.705)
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
		must(chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: c.kind, X: at.X, Y: at.Y, Button: c.button, Buttons: c.buttons}))
		before := p.read("#tick")
		p.do(chromedp.KeyEvent("."))
		p.until("the step", func() bool { return p.read("#tick") != before })
		p.expect(`[name="mouse"]`, c.want)
	}
	p.click("#mouse")
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: "ArrowRight", Key: "ArrowRight"}))
	}
	p.click(`#speeds [data-speed="0.5"]`)
	p.click("#play")
	p.expectPart("#problem", "panicked at tick 100 of seed 1: "+markup)
	p.photograph("panic")
	p.click("#back")
	p.expect("#problem", "")
	p.expect("#tick", "98")
	p.expect(`[name="pushes"]`, "1")

	write("broken \xff")
	p.expectPart("#problem", "label.txt:1: this is not Unicode text")
	p.expect(`[name="label"]`, "first")
	write("second")
	p.expect(`[name="label"]`, "second")
	p.expect("#problem", "")
	p.expect(`[name="pushes"]`, "1")

	// The take names its files so that it works from the download folder.
	if _, err := session.Open(crateGame(), session.Config{Take: p.download("#save", "crate-1.json")}); err != nil {
		t.Error(err)
	}
	if title := eval[string](p, "document.title"); strings.Contains(title, "hacked") || eval[int](p, "document.images.length") != 1 {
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
		p.until(what, func() bool {
			c := eval[[]int](p, fmt.Sprintf(`[...document.getElementById("picture").getContext("2d").getImageData(%d, %d, 1, 1).data]`, x, y))
			return test(c[0], c[2])
		})
	}
	isRed := func(r, b int) bool { return r > 0 && b == 0 }
	shows(250, 150, "a red cube", isRed)
	at := p.place("#picture", 0.5, 0.5)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.expect("#node-name", "cube")
	p.enter(`#properties [name="y"]`, "2")
	shows(440, 40, "it to move", isRed)

	p.click(`#tree [data-key="2"] .name`)
	p.enter(`#properties [name="sun_z"]`, "-3")
	p.click("#node-enabled")
	p.click("#step")
	p.expect("#tick", "2")
	p.expect(`[name="sun_z"]`, "-3")

	paint(blue)
	shows(440, 40, "the saved model, still moved", func(r, b int) bool { return r == 0 && b > 0 })
}
