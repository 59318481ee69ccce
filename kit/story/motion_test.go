package story

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/engine/loop"
)

// squares has a white square of 10 px in slot 1 and a red one in slot 2. Handle 5 shows the first, at (20, 20).
const squares = `create-texture 1 10 10 0 | fill-texture 1 0 0 10 10 255 0xffffff | create-texture 2 10 10 0 | fill-texture 2 0 0 10 10 255 0xff0000
	draw-texture 5 1 0 0 10 10 20 20 | `

// after returns the run once so many milliseconds have passed since its first tick.
func after(script string, milliseconds int, presses ...int) *player {
	return play(withFiles(script), "a.asm", presses...).at(1 + milliseconds*loop.TickRate/1000)
}

// ink describes what is not black in the top left of the picture: its box, and the colour in the middle of that.
func ink(p *player) string {
	picture, box := p.picture(), image.Rectangle{}
	for i := range 200 * 200 {
		if x, y := i%200, i/200; picture.RGBAAt(x, y) != black {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if box.Empty() {
		return "nothing"
	}
	c := picture.RGBAAt((box.Min.X+box.Max.X)/2, (box.Min.Y+box.Max.Y)/2)
	return fmt.Sprintf("%d,%d %dx%d %02x%02x%02x", box.Min.X, box.Min.Y, box.Dx(), box.Dy(), c.R, c.G, c.B)
}

func TestTheCompositor(t *testing.T) {
	const asDrawn, capture = "20,20 10x10 ffffff", "create-texture 3 800 600 2 | set-target 3 | clear-target | present | set-target -1 | "
	const second = "draw-texture 6 2 0 0 10 10 40 20 | "
	for script, want := range map[string]map[int]string{
		"erase 5 0":          {0: "nothing"},
		second + "erase 4 2": {0: "40,20 10x10 ff0000"},
		second + "erase-all": {0: "nothing"},
		"erase 5 1 | draw-texture 7 1 0 0 10 10 20 20":         {0: asDrawn},
		"copy-handle 5 9 | set-position 9 50 20 0 | erase 5 1": {0: "50,20 10x10 ffffff"},
		"draw-texture 6 2 0 0 10 10 20 20 | swap-handles 5 6":  {0: asDrawn},
		"swap-handles 5 6 | erase 5 1":                         {0: asDrawn},

		// The anchor is a point of the screen, and the offset is not scaled.
		"set-offset 5 7 -3 0": {0: "27,17 10x10 ffffff"},
		"set-anchor 5 25 30 0 | set-scale 5 300 200 100 | set-offset 5 10 0 0":              {0: "20,10 30x20 ffffff"},
		"set-anchor 5 20 20 0 | set-rotation 5 0 0 1 90":                                    {0: "10,20 10x10 ffffff"},
		"set-scale 5 200 200 100 | set-offset 5 9 9 0 | reset-transform 5":                  {0: asDrawn},
		"set-offset 5 7 0 0 | set-tint 5 0 -1 0x00ff00 | draw-texture 5 1 0 0 5 5 0 0":      {0: "7,0 5x5 00ff00"},
		"set-tint 5 0 128 0xff8000":                                                         {0: "20,20 10x10 804000"},
		"set-tint 5 0 -1 0x0000ff | draw-texture 6 2 0 0 10 10 20 20 | set-tint 6 1 999 -1": {0: "20,20 10x10 ff00ff"},

		"move-to 5 500 1000 100 0 0":                                {500: asDrawn, 1000: "70,20 10x10 ffffff", 9000: "120,20 10x10 ffffff"},
		"scale-to 5 0 1000 300 300 0":                               {500: "40,40 20x20 ffffff"},
		"set-anchor 5 20 20 0 | rotate-to 5 0 1000 0 0 1 180":       {500: "10,20 10x10 ffffff", 1000: "10,10 10x10 ffffff"},
		"tint-to 5 0 1000 0 -1":                                     {0: asDrawn, 500: "20,20 10x10 808080", 1000: "nothing"},
		"tint-to 5 0 1000 255 0x0000ff | set-tint 5 0 255 0xff0000": {0: "20,20 10x10 ff0000", 500: "20,20 10x10 800080"},
		"move-to 5 0 1000 100 0 0 | finish-motion":                  {0: "120,20 10x10 ffffff"},
		"move-to 5 0 1000 100 0 0 | detach 5 1 | finish-motion | wait-for-motion | set-tint 5 0 255 0xff": {100: "30,20 10x10 0000ff"},
		"move-to 5 250 500 100 0 0 | wait-for-motion | erase 5 1":                                         {740: "117,20 10x10 ffffff", 750: "nothing"},
		"hold-motion 500 | wait-for-motion | erase 5 1":                                                   {490: asDrawn, 500: "nothing"},

		"loop-offset 5 1000 40 0 0":                                                             {250: "40,20 10x10 ffffff", 500: "60,20 10x10 ffffff", 1750: "40,20 10x10 ffffff"},
		"loop-scale 5 1000 200 200 100":                                                         {500: "40,40 20x20 ffffff", 1000: asDrawn},
		"loop-tint 5 1000 255 0xff0000":                                                         {500: "20,20 10x10 ff0000"},
		"set-anchor 5 20 20 0 | loop-rotation 5 1000 0 0 1":                                     {250: "10,20 10x10 ffffff", 1750: "20,10 10x10 ffffff"},
		"loop-offset 5 1000 40 0 0 | stop-loops 5":                                              {500: asDrawn},
		"copy-texture 2 1 0 0 5 5 0 5 | draw-texture 5 1 0 0 5 5 20 20 | loop-frames 5 100 3 2": {150: "20,20 5x5 ffffff", 200: "20,20 5x5 ff0000", 300: "20,20 5x5 ffffff"},
		"fill-texture 1 5 0 99 99 0 0":                                                          {0: "20,20 5x10 ffffff"},

		second + "set-camera 6 1 40 20 0 | set-camera-scale 200 200 0 | set-camera-offset 5 0 0": {0: "20,20 45x20 000000"},
		"set-camera 0 9 0 0 0 | camera-move-to 0 1000 20 0 0 | camera-scale-to 0 1000 300 300 0": {500: "50,40 20x20 ffffff"},

		"draw-texture 6 2 0 0 10 10 20 20 | cross-fade 7 9 5 1 6 1 0 1000":                         {0: asDrawn, 500: "20,20 10x10 ff7f7f", 1000: "20,20 10x10 ff0000"},
		second + "cross-fade 7 9 5 1 6 1 0 1000 | wait-for-motion | sleep 500 | clear-cross-fades": {1000: "40,20 10x10 ff0000", 1500: "20,20 30x10 000000"},

		// These take sixteen times their operand, and leave their last picture until the next wait.
		capture + "erase-all | fade-from-black 3 50":           {0: "nothing", 400: "20,20 10x10 808080", 2000: asDrawn},
		capture + "fade-to-black 3 50 | sleep 100":             {400: "20,20 10x10 7f7f7f", 800: asDrawn},
		capture + "fade-to-white 3 50":                         {400: "0,0 200x200 808080", 2000: "0,0 200x200 ffffff"},
		capture + "fade-from-white 3 50 | erase-all | present": {400: "0,0 200x200 7f7f7f", 800: "nothing"},
		capture + "copy-texture 1 2 0 0 10 10 0 0 | create-texture 4 800 600 0 | fill-texture 4 0 0 800 600 255 0xff | fade-between 3 4 50": {400: "0,0 200x200 000080"},
		"set-large-texture 1 1 -1": {0: "20,20 3x1 ff0000"},
	} {
		for milliseconds, want := range want {
			if got := ink(after(squares+script, milliseconds)); got != want {
				t.Errorf("%s\nafter %d ms: got %s, want %s", script, milliseconds, got, want)
			}
		}
	}
}

func TestACrossFadeKeepsWhatIsInBothPicturesSolid(t *testing.T) {
	p := after(squares+"draw-texture 0 2 0 0 10 10 20 20 | copy-handle 5 6 | cross-fade 7 9 5 1 6 1 0 1000", 500)
	if got := p.picture().RGBAAt(25, 25); got != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the background shows through, as %v", got)
	}
}

func TestAPressEndsTheMotionThatIsWaitedFor(t *testing.T) {
	if got := ink(after(squares+"move-to 5 0 9000 100 0 0 | wait-for-motion | set-tint 5 0 255 0xff", 100, 10)); got != "120,20 10x10 0000ff" {
		t.Errorf("got %s", got)
	}
}

func TestQueries(t *testing.T) {
	for script, want := range map[string]string{
		"get-slot a 5 | get-slot b 6 | set-anchor 7 0 0 0 | get-slot c 7":                    "1 -1 0 9",
		".version 4433 | set-anchor 7 0 0 0 | get-slot a 7":                                  "-1 9 9 9",
		"set-texture 2 4 -1 | get-texture-id a 4 | get-texture-id b 1 | get-texture-id c -1": "2 -1 0 9",
		"set-anchor 5 3 4 0 | get-anchor 5 a b c":                                            "3 4 0 9",
		"set-offset 5 1 1 0 | get-position 5 a b c":                                          "20 20 0 9",
		"move-to 5 0 1000 100 -50 0 | sleep 500 | get-offset a 5 b c d":                      "0 50 -25 0",
		"get-offset a 6 b c d":                                                        "1 9 9 9",
		"set-scale 5 70 150 100 | get-scale a 5 b c d":                                "0 70 150 100",
		"play-bgm 3 | get-bgm a | fade-bgm 5000 0 | get-bgm b | stop-bgm | get-bgm c": "3 3 0 9",
	} {
		const names = ".define a (global-int 0) | .define b (global-int 1) | .define c (global-int 2) | .define d (global-int 3) | fill-array a 9 4 | "
		p := after(names+squares+script, 600)
		var got []string
		for i := range 4 {
			got = append(got, p.get("globals", fmt.Sprintf("global-int-%#x", i)))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestTheCompositorsLimits(t *testing.T) {
	for script, want := range map[string]string{
		"create-texture 1 99999 99999 0 | fill-texture 1 0 0 1 1 0 0":                                 "slot 1 is 99999x99999",
		"more: add (local-int 0) (local-int 0) 1 | set-anchor (local-int 0) 0 0 0 | jmp more":         "more than 4096 handles",
		"more: add (local-int 0) (local-int 0) 1 | cross-fade (local-int 0) 0 0 0 0 0 0 0 | jmp more": "more than 32 cross-fades",
		squares + "more: fill-texture 1 0 0 9 9 0 0 | jmp more":                                       "runaway loop",
		"play-sound 15": "there is no channel 15",
	} {
		if err := play(withFiles(script), "a.asm").Step(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", script, err, want)
		}
	}
}
