package browser

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// StartChromium returns the context of a blank tab, for a test that drives it through chromedp alone.
func StartChromium(t testing.TB, more ...chromedp.ExecAllocatorOption) context.Context {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], more, []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	ctx, stop := context.WithTimeout(context.Background(), lifetime)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return ctx
}

// ChromiumTab is a Tab that also takes chromedp's own steps.
type ChromiumTab struct {
	Tab
	Ctx context.Context
}

// Chromium opens a page. A resource that the page is refused fails the test too.
func Chromium(t testing.TB, url string) ChromiumTab {
	t.Helper()
	ctx := StartChromium(t, chromedp.DisableGPU)
	p := ChromiumTab{Tab{t, chromium{ctx}}, ctx}
	p.Do(chromedp.EmulateViewport(width, height))
	listening, stop := context.WithCancel(ctx)
	console, done := chromedp.Console(listening), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err != nil {
				return
			}
			if message.Type != chromedp.ConsoleWarning && !isHangUp(message.Text) {
				t.Errorf("the page's console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { stop(); <-done })
	p.Open(url)
	return p
}

// Do takes some of chromedp's steps.
func (p ChromiumTab) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	p.must(chromedp.Do(p.Ctx, steps...))
}

// DoubleClick clicks twice at an element's middle, whatever the first click puts there.
func (p ChromiumTab) DoubleClick(selector string) {
	p.T.Helper()
	at := p.reach(selector)
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
	time.Sleep(100 * time.Millisecond) // as a hand does
	p.Do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

// Drag presses the mouse at one point of the window, and lets go at another.
func (p ChromiumTab) Drag(from, to fmath.Vec) {
	p.T.Helper()
	p.Do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
}

// Tap presses and releases a key. The modifiers are 1 for Alt, 2 for Ctrl and 8 for Shift.
func (p ChromiumTab) Tap(code, key string, modifiers int64) {
	p.T.Helper()
	for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
		_, err := chromedp.Call(p.Ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: key, Modifiers: modifiers})
		p.must(err)
	}
}

// isHangUp reports whether a message only says that the server has gone, as a test may have it do.
func isHangUp(message string) bool {
	return slices.ContainsFunc([]string{"ERR_CONNECTION_", "ERR_EMPTY_RESPONSE", "ERR_INCOMPLETE_CHUNKED"}, func(code string) bool {
		return strings.Contains(message, code)
	})
}

type chromium struct{ ctx context.Context }

func (c chromium) open(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) eval(script string) ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[json.RawMessage](script))
}

func (c chromium) click(at fmath.Vec) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(at.X, at.Y))
}

func (c chromium) keys(text string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(text)) }

func (c chromium) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}
