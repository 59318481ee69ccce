package inspector_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdp "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/browser"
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
	browser.ChromiumTab
	downloads string
}

func openTab(t *testing.T, url string) tab {
	t.Helper()
	downloads := t.TempDir()
	p := tab{browser.Chromium(t, url), downloads}
	must(chromedp.CallBrowser(p.Ctx, cdp.SetDownloadBehavior, cdp.SetDownloadBehaviorParams{Behavior: cdp.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads}))
	return p
}

// download clicks a button, and returns the path of the file that it gives.
func (p tab) download(selector, name string) string {
	p.T.Helper()
	path := filepath.Join(p.downloads, name)
	p.Click(selector)
	p.Until("the download of "+name, func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	return path
}

// copies clicks a button, and checks the clipboard by pasting it into the filter.
func (p tab) copies(selector, want string) {
	p.T.Helper()
	browser.Eval[bool](p.Tab, `document.getElementById("toast").hidden = true`)
	p.Click(selector)
	p.Expect("#toast", "Copied")
	browser.Eval[bool](p.Tab, `!addEventListener("paste", (e) => { window.pasted = e.clipboardData.getData("text"); e.preventDefault() }, { once: true })`)
	p.Click("#filter")
	must(chromedp.Call(p.Ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}}))
	p.Until(fmt.Sprintf("%s to copy %q", selector, want), func() bool { return browser.Eval[string](p.Tab, `window.pasted ?? ""`) == want })
}
