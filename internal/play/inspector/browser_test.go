package inspector_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/verb/command"
)

// inspect runs the verb until the test ends, and returns the address that it printed.
func inspect(t *testing.T, game retake.Spec, args ...string) string {
	t.Helper()
	out, stdout := io.Pipe()
	done := make(chan struct{})
	var stderr bytes.Buffer
	go func() {
		defer close(done)
		command.App{Name: game.Name, Game: &game}.Run(t.Context(), append([]string{"inspect", "--no-browser"}, args...), nil, stdout, &stderr)
		_ = stdout.Close()
	}()
	t.Cleanup(func() { <-done })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("inspect printed no address: %s", &stderr)
	}
	return strings.TrimSpace(line)
}

// tab is the inspector's page in headless Chromium.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

func openTab(t *testing.T, url string) tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	p := tab{t: t, downloads: t.TempDir()}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	p.ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	p.do(chromedp.EmulateViewport(1560, 840))
	allow := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: p.downloads}
	if _, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, allow); err != nil {
		t.Fatal(err)
	}
	// Any script error or refused resource fails the test.
	console, done := chromedp.Console(p.ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err != nil {
				return
			}
			if message.Type != chromedp.ConsoleWarning {
				t.Errorf("the page's console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { stop(); <-done })
	p.do(chromedp.Navigate(url))
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// enter types over what is in a field, and presses Enter.
func (p tab) enter(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.do(chromedp.KeyEvent(text + "\r"))
}

// read returns an element's text, or a field's value.
func (p tab) read(selector string) string {
	p.t.Helper()
	return eval[string](p, fmt.Sprintf(`((e) => e?.checkVisibility() ? (e.matches("input, textarea") ? e.value : e.textContent) : "")(document.querySelector(%q))`, selector))
}

func eval[T any](p tab, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return value
}

func (p tab) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.photograph("failure")
			p.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (p tab) expect(selector, want string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s to read %q", selector, want), func() bool { return p.read(selector) == want })
}

func (p tab) expectPart(selector, want string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s to hold %q", selector, want), func() bool { return strings.Contains(p.read(selector), want) })
}

// place returns where a point of an element is in the window, given as shares of its size.
func (p tab) place(selector string, across, down float64) fmath.Vec {
	p.t.Helper()
	r := eval[[4]float64](p, fmt.Sprintf(`((r) => [r.x, r.y, r.width, r.height])(document.querySelector(%q).getBoundingClientRect())`, selector))
	return fmath.V(r[0]+across*r[2], r[1]+down*r[3])
}

// download clicks a button, and returns the path of the file that it gives.
func (p tab) download(selector, name string) string {
	p.t.Helper()
	path := filepath.Join(p.downloads, name)
	p.click(selector)
	p.until("the download of "+name, func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	return path
}

// copies clicks a button, and checks the clipboard by pasting it into the filter.
func (p tab) copies(selector, want string) {
	p.t.Helper()
	eval[bool](p, `document.getElementById("toast").hidden = true`)
	p.click(selector)
	p.expect("#toast", "Copied")
	eval[bool](p, `!addEventListener("paste", (e) => { window.pasted = e.clipboardData.getData("text"); e.preventDefault() }, { once: true })`)
	p.click("#filter")
	must(chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}}))
	p.until(fmt.Sprintf("%s to copy %q", selector, want), func() bool { return eval[string](p, `window.pasted ?? ""`) == want })
}

// photograph saves a picture of the page in the folder that RETAKE_PAGE_SHOTS names, if it is set.
func (p tab) photograph(name string) {
	p.t.Helper()
	dir := os.Getenv("RETAKE_PAGE_SHOTS")
	if dir == "" {
		return
	}
	time.Sleep(3 * time.Second) // for passing messages to go
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name+".png"), data, 0o644)
	}
	if err != nil {
		p.t.Error(err)
	}
}
