package inspector_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/browser"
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
	p.T.Helper()
	p.Enter("#tick", tick)
	p.Expect("#tick", tick)
}

func (p tab) drag(from, by fmath.Vec) {
	p.T.Helper()
	p.Drag(from, from.Add(by))
}

func (p tab) picture() string {
	return browser.Eval[string](p.Tab, `document.getElementById("picture").toDataURL()`)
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
	p.Expect("#state", "Paused")
	p.seek("456")
	p.Click(`#tree [data-key="5"] .name`)
	p.Expect(`.box[data-property="area0"] span`, "area0")
	plain := p.picture()
	p.drag(p.Place(`.box[data-property="area0"] span`, 0.5, 0.5), p.Place("#picture", 0, 0).Sub(p.Place("#picture", 0, 8.0/192)))
	p.ExpectPart("#source-text", "area 0 (-5,-8)-(17,-1) 0002")
	dragged := p.picture()
	if dragged == plain {
		t.Fatal("the drag does not show")
	}
	same := func(when string) {
		t.Helper()
		p.Until("the same picture "+when, func() bool { return p.picture() == dragged })
	}

	p.Click("#save-script")
	p.ExpectPart("#diff ins", "(-5,-8)-(17,-1)")
	p.Photograph("diff")
	browser.Eval[bool](p.Tab, `[1, 2].some(() => document.getElementById("diff-write").click())`) // a double click
	p.Expect("#toast", "Saved eraser.cmd")
	saved := string(must(os.ReadFile(script)))
	if strings.Replace(saved, "(-5,-8)-(17,-1)", "(-5,0)-(17,7)", 1) != original || saved == original {
		t.Errorf("more or less than the box has changed:\n%s", saved)
	}
	p.ExpectPart("#source-text", "gob3 :state") // it has no edits now
	same("after the save")

	if err := os.WriteFile(script, []byte(saved+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.ExpectPart("#toast", "Reloaded")
	same("after a reload")
	p.Click("#restart")
	p.Expect("#tick", "0")
	p.seek("456")
	same("after a restart")

	p.Click("#add")
	p.Click(`.piece[data-key="state2"]`)
	p.Click("#notice-close")
	p.Await("#stage", `!e.classList.contains("placing")`)
	p.Click("#save")
	p.ExpectPart("#toast", "the run is unfinished")

	for _, size := range [][2]int64{{390, 800}, {640, 720}, {1280, 720}} {
		p.Do(chromedp.EmulateViewport(size[0], size[1]))
		p.Until(fmt.Sprint("the picture and every control to fit in ", size), func() bool {
			return browser.Eval[bool](p.Tab, `document.getElementById("picture").clientWidth >= 256 && document.documentElement.scrollWidth <= innerWidth &&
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
	p.Expect("#state", "Paused")
	p.seek("40")
	p.Tap("ArrowRight", "ArrowRight", 0)
	p.seek("80")
	whole := ask(t, address, "step 0")
	p.seek("20")

	// Neither a key nor a shaky click is a change.
	p.Tap("ArrowRight", "ArrowRight", 0)
	p.ExpectPart("#toast", "Paused in the past")
	crate := p.Place("#picture", 0.25, 0.5)
	p.drag(crate, fmath.V(3, 3))
	p.Expect(`[name="position"]`, "50, 50")
	if saved := must(take.Read(session.NewFiles(), filepath.ToSlash(p.download("#save", "crate-1.json")))); saved.Ticks != 80 || saved.StateHash != whole {
		t.Errorf("the take has %s at tick %d, want %s at 80", saved.StateHash, saved.Ticks, whole)
	}

	before := ask(t, address, "step 0")
	p.drag(crate, p.Place("#picture", 0.35, 0.5).Sub(crate))
	p.Expect(`[name="position"]`, "70, 50")
	p.ExpectPart("#notice", "dropped 0.50 s")
	slipped := ask(t, address, "step 0")
	for _, c := range []struct {
		modifiers   int64
		toast, hash string
	}{{control, "Undid the drag", before}, {control | shift, "Redid the drag", slipped}, {control, "Undid the drag", before}} {
		p.Tap("KeyZ", "z", c.modifiers)
		if p.ExpectPart("#toast", c.toast); ask(t, address, "step 0") != c.hash || slipped == before {
			t.Errorf("%s, and the state is another", c.toast)
		}
	}
	p.Click("#restart")
	p.ExpectPart("#notice", "The restart dropped")
	p.Click("#notice-action")
	p.Expect("#tick", "20")
	if got := ask(t, address, "seek 80"); got != whole {
		t.Errorf("the run ends with the hash %s, want %s", got, whole)
	}

	p.Enter("#tick", "soon")
	p.Expect("#tick", "80")
	p.Click(`#tree [data-key="1"] .name`)
	p.Expect(`textarea[name="label"]`, "two\nlines")
	p.Click(`[name="pushes"]`)
	p.Type("7\t")
	p.Until("Tab to keep the value", func() bool {
		return strings.Contains(browser.Eval[string](p.Tab, `document.getElementById("undo").title`), "pushes")
	})
	p.Click("#filter")
	p.Type("\t\t")
	if !browser.Eval[bool](p.Tab, `Boolean(document.activeElement.closest("main"))`) {
		t.Error("Tab does not get past the list of nodes")
	}

	browser.Eval[bool](p.Tab, `!import("./link.js").then((link) => link.send("quit"))`)
	p.ExpectPart("#offline", "The run has 1 edit that no script holds")
	if err := os.Remove(filepath.Join(p.downloads, "crate-1.json")); err != nil {
		t.Fatal(err)
	}
	if saved := must(take.Read(session.NewFiles(), filepath.ToSlash(p.download("#offline-save", "crate-1.json")))); len(saved.Edits) != 1 {
		t.Errorf("the take that outlasted the program has the edits %v", saved.Edits)
	}
}
