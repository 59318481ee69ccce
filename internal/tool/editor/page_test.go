package editor

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/kit/gob"
)

var program = command.App{Name: "retake", Kits: []command.Kit{{Spec: gob.Spec(gob.Options{}), Extensions: []string{".cmd"}}}, Verbs: []command.Verb{Verb()}}

// edit runs the verb, and returns the address that it printed.
func edit(t testing.TB, args ...string) (url string, stop func()) {
	out, stdout := io.Pipe()
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	var stderr bytes.Buffer
	go func() {
		defer close(done)
		program.Run(ctx, append([]string{"edit", "--no-browser"}, args...), nil, stdout, &stderr)
		_ = stdout.Close()
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("edit printed no address: %s", &stderr)
	}
	return strings.TrimSpace(line), stop
}

type tab struct{ browser.ChromiumTab }

func named(name string) string { return fmt.Sprintf("[name=%q]", name) }

// settle waits until the page has been drawn, and agrees with the server.
func (p tab) settle() {
	p.T.Helper()
	browser.Eval[bool](p.Tab, `!(window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => (window.drawn = true))))`)
	p.Await("body", `window.drawn && e.dataset.settled === "true"`)
	if warning := p.Read("#warning"); warning != "" {
		p.T.Fatal("the page warns: ", warning)
	}
}

func (p tab) press(names ...string) {
	p.T.Helper()
	for _, name := range names {
		p.Click("button" + named(name))
		p.settle()
	}
}

// answer fills in a question's first field.
func (p tab) answer(text string) {
	p.T.Helper()
	p.Enter("dialog input", text)
	p.settle()
}

// at returns where the middle of one of the board's pixels is in the window.
func (p tab) at(x, y int) fmath.Vec {
	view := browser.Eval[[3]float64](p.Tab, `((d) => [+d.left, +d.top, +d.zoom])(document.getElementById("board").dataset)`)
	return p.Place("#board", 0, 0).Add(fmath.V(view[0], view[1])).Add(fmath.V(float64(x)+0.5, float64(y)+0.5).Scale(view[2]))
}

func (p tab) stroke(x0, y0, x1, y1 int) {
	p.T.Helper()
	p.Drag(p.at(x0, y0), p.at(x1, y1))
	p.settle()
}

// pickBlock clicks one of a page's blocks of 16x16.
func (p tab) pickBlock(side string, block int) {
	p.T.Helper()
	picker := side + " .sheet canvas"
	columns := browser.Eval[int](p.Tab, fmt.Sprintf("document.querySelector(%q).dataset.width / 16", picker))
	corner := p.Place(picker, 0, 0)
	at := corner.Add(fmath.V(float64(block%columns)+0.5, float64(block/columns)+0.5).Scale(p.Place(picker, 1, 0).Sub(corner).X / float64(columns)))
	p.Drag(at, at)
	p.settle()
}

func (p tab) canvas(selector string) image.Image {
	url := browser.Eval[string](p.Tab, fmt.Sprintf("document.querySelector(%q).toDataURL()", selector))
	img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(url, "data:image/png;base64,"))))
	testgame.Must(p.T, err)
	return img
}

// differing counts the pixels of a frame that another picture, enlarged and moved, does not have.
func differing(frame, shown image.Image, zoom int, corner image.Point) (count int) {
	for y := range frame.Bounds().Dy() {
		for x := range frame.Bounds().Dx() {
			r0, g0, b0, _ := frame.At(x, y).RGBA()
			if r1, g1, b1, _ := shown.At(corner.X+x*zoom, corner.Y+y*zoom).RGBA(); r0 != r1 || g0 != g1 || b0 != b1 {
				count++
			}
		}
	}
	return count
}

// rendered returns one frame of retake render.
func rendered(t *testing.T, level string, frame int) image.Image {
	dir := t.TempDir()
	var said bytes.Buffer
	if program.Run(t.Context(), []string{"render", level, "--scale", "1", "--to", fmt.Sprint(frame/60 + 1), "-o", dir + "/"}, nil, &said, &said) != 0 {
		t.Fatal(&said)
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	data, err := os.ReadFile(names[frame])
	testgame.Must(t, err)
	img, err := png.Decode(bytes.NewReader(data))
	testgame.Must(t, err)
	return img
}

func TestFromAnEmptyFolderToAWalkerOnASlope(t *testing.T) {
	testenv.Heavy(t)
	dir := t.TempDir()
	url, stop := edit(t, dir, "--paused")
	p := tab{browser.Chromium(t, url)}
	p.Await("nav .sheet canvas", "true")
	p.Photograph("editor-start")

	p.press("Sprites", "New block", "Filled rectangle", "colour 24")
	p.stroke(3, 2, 12, 10)
	p.press("Rectangle", "colour 1")
	p.stroke(2, 1, 13, 11)
	p.press("Line", "colour 6")
	p.stroke(9, 4, 11, 6)
	p.press("Fill", "colour 21")
	p.stroke(5, 5, 5, 5)
	p.press("Select and move")
	p.stroke(9, 4, 11, 6)
	p.stroke(10, 5, 8, 5)
	p.press("Undo", "New block", "Pencil", "colour 10")
	p.stroke(8, 11, 8, 15)
	p.stroke(5, 15, 7, 15)
	p.press("Flip across")
	p.pickBlock("nav", 6)
	p.Photograph("editor-sprites")

	p.press("Animations", "New monster")
	p.answer("robot")
	p.press("Add limb")
	p.pickBlock("aside", 7)
	p.stroke(7, 13, 10, 13)
	p.press("Add limb")
	p.stroke(10, 13, 4, 13)
	p.press("Add pose", "Limb 1")
	p.stroke(10, 13, 4, 13)
	p.press("Limb 2")
	p.stroke(4, 13, 10, 13)
	p.press("Pinned", "pose 0", "Limb 1", "Pinned")
	p.Photograph("editor-limbs")
	p.press("Boxes", "solid", "test 0", "area 0")
	p.stroke(8, 5, 8, 4)
	p.press("goal")
	p.Photograph("editor-boxes")
	p.press("Limbs")
	p.Do(chromedp.MouseClickXY(p.at(5, 5).X, p.at(5, 5).Y, chromedp.ClickCount(2)))
	p.Await("body", `e.dataset.tab === "Sprites" && document.getElementById("walk")`)

	p.press("Level")
	p.pickBlock("nav", 9)
	p.stroke(66, 150, 66, 150)
	p.pickBlock("nav", 1)
	p.stroke(82, 150, 100, 150)
	p.press("Types")
	p.Photograph("editor-types")
	p.press("Gobs", "robot statR0")
	p.stroke(70, 146, 70, 146)
	p.Photograph("editor-gobs")
	p.press("Front", "Grid", "Outlines")
	p.Click("#save")
	p.Expect("#save", "Saved")

	const want = `
  spr0 6   spr1 7 at 3 0   spr2 7 at -3 0   delay 3   move 6 0
  spr1 7 at -3 0   spr2 7 at 3 0   delay 3   move 6 0
  loop`
	files := onDisk(t, dir)
	if !strings.Contains(files["robot.cmd"], want) || !strings.Contains(files["robot.cmd"], "test 0 (-3,6)-(11,13) 0005 area 0 (-3,-1)-(11,6) 0006") {
		t.Errorf("the robot is\n%s", files["robot.cmd"])
	}
	if !strings.Contains(files["level.cmd"], "gob3 :state4 (67, 135)\ngob3 := (128 :0)") {
		t.Errorf("the level is\n%s", files["level.cmd"])
	}
	level := filepath.Join(dir, "level.cmd")
	corner, zoom := p.at(0, 0).Sub(p.Place("#board", 0, 0)), int(p.at(1, 0).X-p.at(0, 0).X)
	if n := differing(rendered(t, level, 0), p.canvas("#board"), zoom, image.Pt(int(corner.X), int(corner.Y))); n > 0 {
		t.Errorf("%d pixels of the level's board are not as in the first frame", n)
	}
	p.press("Resume")
	p.Await("#game canvas", "e.dataset.tick > 60")
	p.press("Pause")
	p.Await(named("Resume"), "true")
	tick := browser.Eval[int](p.Tab, `+document.querySelector("#game canvas").dataset.tick`)
	if n := differing(rendered(t, level, tick/2-1), p.canvas("#game canvas"), 1, image.Point{}); n > 0 {
		t.Errorf("%d pixels of the game at tick %d are not as in the video", n, tick)
	}

	p.stroke(270, 60, 270, 60)
	p.Tap("KeyP", "p", 0)
	p.Await("#game.playing", "true")
	p.Photograph("editor-play")
	p.Tap("Escape", "Escape", 0)
	p.press("Behaviour", "hero.cmd")
	p.Expect("#diagram .active", "statR0")
	p.Photograph("editor-behaviour")
	p.press("robot.cmd")
	p.Click("#text")
	browser.Eval[bool](p.Tab, `!document.getElementById("text").setSelectionRange(0, 0)`)
	p.Type("oops\r")
	p.ExpectPart("#mistakes", `robot.cmd, line 1: unknown statement "oops"`)
	p.settle()
	stop()
	p.ExpectPart("#alerts", "The program has stopped")
	url, _ = edit(t, filepath.Join(dir, "robot.cmd"))
	p.Open(url)
	p.Await("#text", `e.value.startsWith("oops\n#") && document.querySelector(".script .wrong")`)
	p.Photograph("editor-mistake")
}

func TestAsepriteAndTiledAreShown(t *testing.T) {
	testenv.Heavy(t)
	url, _ := edit(t, school(t))
	p := tab{browser.Chromium(t, url)}
	p.press("Front")
	p.ExpectPart("nav", "desk.tmx is from Tiled. Paint it there")
	p.Photograph("editor-tiled")
	p.press("Sprites", "apple.json")
	p.ExpectPart("main", "is from Aseprite. Paint it there")
	p.Photograph("editor-aseprite")
	p.press("Animations", "eraser.cmd")
	p.Photograph("editor-eraser")
}

// BenchmarkStroke times a press of the pencil, in the page: until the board has it, and until the game's picture has.
func BenchmarkStroke(b *testing.B) {
	for _, size := range []image.Point{{starterWidth, starterHeight}, {1024, 256}} {
		e := openBench(b, b.TempDir())
		if size.X > starterWidth {
			e.do(change{Do: "import", File: "tiles.spr", Name: "a.png", Data: picture(b, 112, 560), Size: image.Pt(16, 16)}) // to 1,024 tiles
			e.do(change{Do: "resize-map", File: "level.map", Rect: image.Rectangle{Max: size}})
			cells := make([]byte, 2*size.X*size.Y)
			for i := 0; i < len(cells); i += 2 {
				cells[i], cells[i+1] = byte(i*7/2), byte(i/50%(spr.Addressable/256))
			}
			e.do(change{Do: "cells", File: "level.map", Plane: 1, Rect: image.Rectangle{Max: size}, Data: cells})
		}
		e.stop()
		url, stop := edit(b, e.dir, "--paused")
		p := tab{browser.Chromium(b, url)}
		p.Await("nav .sheet canvas", "true")
		p.pickBlock("nav", 1)
		for _, tabName := range []string{"Level", "Sprites"} {
			if p.press(tabName); tabName == "Sprites" {
				p.press("tiles.spr")
				p.pickBlock("nav", 1)
			}
			b.Run(fmt.Sprintf("%dx%d/%s", size.X, size.Y, tabName), func(b *testing.B) { timeStrokes(b, p, tabName == "Level") })
		}
		stop()
	}
}

// stopwatch notes the time from a press to the end of the next frame's drawing, and to the game's next picture.
const stopwatch = `!addEventListener("pointerdown", (event) => {
	window.times = {};
	const pen = document.querySelector("#game canvas").getContext("2d");
	pen.putImageData = (...args) => { delete pen.putImageData; pen.putImageData(...args); times.game = performance.now() - event.timeStamp };
	const handled = performance.now() - event.timeStamp;
	requestAnimationFrame((start) => { times.work = handled + performance.now() - start });
}, { once: true })`

func timeStrokes(b *testing.B, p tab, onMap bool) {
	var work, game float64
	for b.Loop() {
		browser.Eval[bool](p.Tab, "(window.times = {}, "+stopwatch+")")
		at := p.at(3, 12)
		if onMap {
			at = p.at(60, 60)
		}
		p.Drag(at, at)
		p.Await("body", "times.game && times.work")
		times := browser.Eval[map[string]float64](p.Tab, "times")
		work, game = work+times["work"], game+times["game"]
		p.settle()
		p.press("Undo")
		time.Sleep(100 * time.Millisecond) // for the game to show that too
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(work/float64(b.N), "ms-to-show")
	b.ReportMetric(game/float64(b.N), "ms-to-game")
}
