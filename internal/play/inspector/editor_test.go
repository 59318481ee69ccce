package inspector_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/kit/gob"
)

// ask gives a command as a second client would, and returns the state hash in its reply.
func ask(t *testing.T, address, command string) string {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), address+"link", nil) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // it has answered
	var reply struct {
		Hash string `json:"state_hash"`
	}
	if err := socket.Write(t.Context(), websocket.MessageText, []byte(command)); err != nil {
		t.Fatal(err)
	}
	if _, data, err := socket.Read(t.Context()); err != nil || json.Unmarshal(data, &reply) != nil {
		t.Fatalf("%s gave %s, %v", command, data, err)
	}
	return reply.Hash
}

func (p tab) seek(tick string) {
	p.t.Helper()
	p.enter("#tick", tick)
	p.expect("#tick", tick)
}

func (p tab) drag(from, by fmath.Vec) {
	p.t.Helper()
	p.do(chromedp.DragAndDropXY(from.X, from.Y, from.X+by.X, from.Y+by.Y))
}

func (p tab) tap(code, key string, modifiers int64) {
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: key, Modifiers: modifiers}))
	}
}

func (p tab) picture() string {
	return eval[string](p, `document.getElementById("picture").toDataURL()`)
}

func TestDragSaveReloadAndRestart(t *testing.T) {
	testenv.Heavy(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "examples", "school", "level"))); err != nil {
		t.Fatal(err)
	}
	script := filepath.Join(dir, "eraser.cmd")
	original := string(must(os.ReadFile(script)))
	p := openTab(t, inspect(t, gob.Spec(gob.Options{Level: filepath.ToSlash(dir) + "/school.cmd"}), "--paused", "--debug"))
	p.expect("#state", "Paused")
	p.seek("456")
	p.click(`#tree [data-key="5"] .name`)
	p.expect(`.box[data-property="area0"] span`, "area0")
	plain := p.picture()
	p.drag(p.place(`.box[data-property="area0"] span`, 0.5, 0.5), p.place("#picture", 0, 0).Sub(p.place("#picture", 0, 8.0/192)))
	p.expectPart("#source-text", "area 0 (-5,-8)-(17,-1) 0002")
	dragged := p.picture()
	if dragged == plain {
		t.Fatal("the drag does not show")
	}
	same := func(when string) {
		t.Helper()
		p.until("the same picture "+when, func() bool { return p.picture() == dragged })
	}

	p.click("#save-script")
	p.expectPart("#diff ins", "(-5,-8)-(17,-1)")
	p.photograph("diff")
	p.click("#diff-write")
	p.expect("#toast", "Saved eraser.cmd")
	saved := string(must(os.ReadFile(script)))
	if strings.Replace(saved, "(-5,-8)-(17,-1)", "(-5,0)-(17,7)", 1) != original || saved == original {
		t.Errorf("more or less than the box has changed:\n%s", saved)
	}
	p.expectPart("#source-text", "gob3 :state") // it has no edits now
	same("after the save")

	if err := os.WriteFile(script, []byte(saved+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.expectPart("#toast", "Reloaded")
	same("after a reload")
	p.click("#restart")
	p.expect("#tick", "0")
	p.seek("456")
	same("after a restart")

	for _, size := range [][2]int64{{390, 800}, {640, 720}, {1280, 720}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.until(fmt.Sprint("the picture and every control to fit in ", size), func() bool {
			return eval[bool](p, `document.getElementById("picture").clientWidth >= 256 && document.documentElement.scrollWidth <= innerWidth &&
				[...document.querySelectorAll(":is(header, .bar) :is(button, input)")].every((e) => {
					e.scrollIntoView({ block: "center" });
					const r = e.getBoundingClientRect();
					return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
				})`)
		})
	}
}

func TestASlipIsUndone(t *testing.T) {
	testenv.Heavy(t)
	const control, shift = 2, 8
	label := filepath.Join(t.TempDir(), "label.txt")
	if err := os.WriteFile(label, []byte("two\nlines"), 0o644); err != nil {
		t.Fatal(err)
	}
	address := inspect(t, crateGame(), "--paused", "--label", label)
	p := openTab(t, address)
	p.expect("#state", "Paused")
	p.seek("40")
	p.tap("ArrowRight", "ArrowRight", 0)
	p.seek("80")
	whole := ask(t, address, "step 0")
	p.seek("20")

	// Neither a key nor a shaky click is a change.
	p.tap("ArrowRight", "ArrowRight", 0)
	p.expectPart("#toast", "Paused in the past")
	crate := p.place("#picture", 0.25, 0.5)
	p.drag(crate, fmath.V(3, 3))
	p.expect(`[name="position"]`, "50, 50")
	if saved := must(take.Read(session.NewFiles(), filepath.ToSlash(p.download("#save", "crate-1.json")))); saved.Ticks != 80 || saved.StateHash != whole {
		t.Errorf("the take has %s at tick %d, want %s at 80", saved.StateHash, saved.Ticks, whole)
	}

	before := ask(t, address, "step 0")
	p.drag(crate, p.place("#picture", 0.35, 0.5).Sub(crate))
	p.expect(`[name="position"]`, "70, 50")
	p.expectPart("#notice", "dropped 0.50 s")
	slipped := ask(t, address, "step 0")
	for _, c := range []struct {
		modifiers   int64
		toast, hash string
	}{{control, "Undid the drag", before}, {control | shift, "Redid the drag", slipped}, {control, "Undid the drag", before}} {
		p.tap("KeyZ", "z", c.modifiers)
		if p.expectPart("#toast", c.toast); ask(t, address, "step 0") != c.hash || slipped == before {
			t.Errorf("%s, and the state is another", c.toast)
		}
	}
	p.click("#restart")
	p.expectPart("#notice", "The restart dropped")
	p.click("#notice-action")
	p.expect("#tick", "20")
	if got := ask(t, address, "seek 80"); got != whole {
		t.Errorf("the run ends with the hash %s, want %s", got, whole)
	}

	p.enter("#tick", "soon")
	p.expect("#tick", "80")
	p.click(`#tree [data-key="1"] .name`)
	p.expect(`textarea[name="label"]`, "two\nlines")
	p.click(`[name="pushes"]`)
	p.do(chromedp.KeyEvent("7\t"))
	p.until("Tab to keep the value", func() bool {
		return strings.Contains(eval[string](p, `document.getElementById("undo").title`), "pushes")
	})
	p.click("#filter")
	p.do(chromedp.KeyEvent("\t\t"))
	if !eval[bool](p, `Boolean(document.activeElement.closest("main"))`) {
		t.Error("Tab does not get past the list of nodes")
	}

	eval[bool](p, `!import("./link.js").then((link) => link.send("quit"))`)
	p.expectPart("#offline", "The run has 1 edit that no script holds")
	if err := os.Remove(filepath.Join(p.downloads, "crate-1.json")); err != nil {
		t.Fatal(err)
	}
	if saved := must(take.Read(session.NewFiles(), filepath.ToSlash(p.download("#offline-save", "crate-1.json")))); len(saved.Edits) != 1 {
		t.Errorf("the take that outlasted the program has the edits %v", saved.Edits)
	}
}
