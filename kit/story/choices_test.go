package story

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

const twoChoices = `show-text 0 "1\n2\n3\n4\nTea?" | option "Yes" | option "No" | option "Later" | choose (local-int 0)
	option "Milk" | option "Lemon" | choose (local-int 1) | show-text 0 (local-int 0) | show-text 0 (local-int 1) | wait-for-input 0`

func TestAutoplayChooses(t *testing.T) {
	profile := Profile{Files: withFiles(twoChoices), Scene: "a.asm"}
	for choose, want := range map[string]string{"": "11 [1 1] 0", "3": "31 [3 1] 0", "２， 2": "22 [2 2] 0", "1,2,1": "12 [1 2] 1"} {
		p := playWith(profile, map[string]string{"choose": choose})
		if pages, r := p.read(t); len(pages) != 4 || fmt.Sprint(pages[3], " ", r.Choices, len(p.notes)) != want {
			t.Errorf("--choose %s: pages %q, %+v, notes %q", choose, pages, r, p.notes)
		}
	}
	if err := playWith(profile, map[string]string{"choose": "1,3"}).Finish(t.Context(), loop.Patience); !strings.Contains(fmt.Sprint(err), "gives 3 for choice 2, which has only 2 options") {
		t.Errorf("got %v", err)
	}
	if _, err := session.Open(Spec(profile), session.Config{Options: map[string]string{"choose": "yes"}}); !strings.Contains(fmt.Sprint(err), "give a number from 1 to 8") {
		t.Errorf("got %v", err)
	}
	if err := play(withFiles("choose (local-int 0)"), "a.asm").Step(); !strings.Contains(fmt.Sprint(err), "nothing to choose from") {
		t.Errorf("got %v", err)
	}
}

func TestAReaderChoosesByKeysAndMouse(t *testing.T) {
	p := playWith(Profile{Files: withFiles(twoChoices), Scene: "a.asm"}, map[string]string{"autoplay": "false"})
	press := func(actions ...string) {
		for _, down := range []bool{true, false} {
			for _, action := range actions {
				must(0, p.Send(take.Input{Action: action, Down: &down}))
			}
			p.at(p.Tick() + 2)
		}
	}
	p.at(500)
	press("advance", "menu_choose") // Enter turns the page,
	press("advance", "menu_choose") // and completes the next, which brings the choice up
	p.at(5000)
	press("menu_up")
	press("advance", "menu_choose")
	must(0, p.Send(take.Input{Action: take.Pointer, X: new(400.0), Y: new(380.0)}))
	press("advance", "menu_click")
	if text := p.at(5100).get("dialogue", "text"); text != "32" {
		t.Errorf("the answers were %q", text)
	}
	again := must(p.session.WithScript(p.Script()).Start(loop.Mode{Bare: true}))
	if err := again.StepTo(5100); err != nil || again.Hash() != p.Hash() {
		t.Errorf("its inputs do not repeat it: %v", err)
	}
}

func TestAProfilesOpcodeReachesThePictureAndWaits(t *testing.T) {
	drop := Opcode{Code: 0x800, Name: "drop", Operands: 1, Run: func(c *Call) error {
		number := int(c.Int(0))
		h, exists := c.Handle(number)
		if !exists {
			return errors.New("no such handle")
		}
		c.SetSlot(7, c.Slot(h.Slot).Shrink(4, 4))
		c.EraseHandle(number)
		h.Slot, h.Tint = 7, gfx.RGB(0, 255, 0)
		c.Wait(func() bool {
			h.Offset = h.Offset.Add(fmath.V(0, 1))
			c.SetHandle(number+1, h)
			return h.Offset.Y == 60
		})
		return nil
	}}
	p := playWith(Profile{Files: withFiles(squares + "drop 5 | erase 6 1"), Scene: "a.asm", Opcodes: []Opcode{drop}}, nil)
	if during, later := ink(p.at(31)), ink(p.at(61)); during != "20,50 4x4 00ff00" || later != "nothing" || !p.Ended() {
		t.Errorf("during the wait the picture is %s, and after it %s", during, later)
	}
}
