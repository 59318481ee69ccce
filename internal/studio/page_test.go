//go:build !release

package studio

import (
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// tab is the studio's page in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func openTab(t *testing.T, url string) tab {
	testenv.Heavy(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(900, 700), chromedp.Navigate(url))
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	must(p.T, chromedp.Do(p.ctx, steps...))
}

// eval returns the value of a script as text. In it, e is the element that the selector finds.
func (p tab) eval(selector, script string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("((e) => String(e && (%s)))(document.querySelector(%q))", script, selector)))
	must(p.T, err)
	return value
}

func (p tab) until(selector, script string) {
	p.Helper()
	for deadline := time.Now().Add(2 * time.Minute); p.eval(selector, "!!("+script+")") != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s with %s; the page says:\n%s", selector, script, p.eval("body", "e.innerText"))
		}
	}
}

func (p tab) click(selector string) {
	p.Helper()
	p.until(selector, "!e.disabled && (e.click(), true)")
}

// enter types over what is in a field, and presses Enter.
func (p tab) enter(id, text string) {
	p.Helper()
	p.until(fmt.Sprintf("[id=%q]", id), "e.focus(), e.select(), true")
	p.do(chromedp.KeyEvent(text + "\r"))
}

// finish waits for a job, and returns the command that the page shows for it.
func (p tab) finish() string {
	p.Helper()
	p.until("#job", "true")
	line := p.eval("#job-command", "e.textContent")
	if line == "null" {
		p.Fatal(p.eval("#job", "e.textContent"))
	}
	p.click("#dismiss")
	return line
}

func TestThePageMakesWhatTheCommandLineDoes(t *testing.T) {
	s := start(t)
	p := openTab(t, s.server.URL)
	save := func() {
		t.Helper()
		must(t, s.folder.root.RemoveAll(videoFolder))
		p.click("#save")
		compare(t, s, p.finish(), videoFolder, 4)
	}

	// A duel, with a mistake on the way.
	p.enter("fighter[0].hp", "0")
	p.until(`[id="fighter[0].hp-mistake"]`, `e.textContent.includes("from 1 to 9999")`)
	p.until("#stage.stale", "true")
	p.enter("fighter[0].name", "<b>Zoe")
	p.enter("fighter[0].hp", "1")
	p.until(".current video", "e.currentTime > 0 && (e.pause(), true)")
	p.until("#odds", `e.textContent.includes("<b>Zoe")`)
	save()
	want := strings.Replace(shortDuel, "hp = 2 # frail\n", "hp = 1 # frail\nname = \"<b>Zoe\"\n", 1)
	if got, _ := s.folder.text("duel.toml"); got != want {
		t.Errorf("the file is now:\n%s", got)
	}

	// Its take opens again as the same fight.
	again, err := s.reopen(t.Context(), ref{Name: "videos/duel.json"})
	if must(t, err); again.Name != "duel-2.toml" || again.Match.Text != want {
		t.Errorf("the take opens as %+v", again)
	}

	// A batch.
	p.click("#tab-Library")
	p.until("#cast", `e.value = "", e.dispatchEvent(new Event("change"))`)
	p.enter("count", "1")
	p.click("#batch")
	compare(t, s, p.finish(), "batch", 4)

	// A cup, one of whose fighters is a photo with a custom weapon.
	photo, err := os.Create(filepath.Join(t.TempDir(), "Me.png"))
	must(t, err)
	must(t, jpeg.Encode(photo, image.NewGray(image.Rect(0, 0, 60, 40)), nil))
	must(t, photo.Close())
	p.click("#tab-Fighters")
	p.click(".face")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#photo"), []string{photo.Name()}))
	p.until(`[id="fighter[0].zoom"]`, `e.value = 2, e.dispatchEvent(new Event("change"))`)
	p.click("details > .chips button")
	p.enter("weapon[0].name", "buzz")
	p.until(".picker", `e.textContent === "Buzz"`)
	p.click("#tab-Match")
	p.click("#format-knockout")
	save()
	if got, _ := s.folder.text("videos/duel.json"); !strings.Contains(got, "pictures/me.jpg") || !strings.Contains(got, "zoom = 2") || !strings.Contains(got, `"fights"`) {
		t.Errorf("the take is of no cup with a photo:\n%s", got)
	}

	s.server.Close()
	p.until("#stopped", "true")
}
