//go:build linux && !nowindow && !release

package main

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/session"
)

// serveSite builds the game for a browser as docs/playing.md says, and returns its address.
func (d desk) serveSite() string {
	goTool := testenv.Program(d, "go")
	build := d.command(goTool, "build", "-tags", "release", "-o", filepath.Join(d.dir, "catch.wasm"))
	build.Dir, build.Env = "", append(build.Env, "GOOS=js", "GOARCH=wasm")
	d.run(build)
	locate := d.command(goTool, "env", "GOROOT")
	locate.Dir = "" // go.mod may choose the toolchain
	for _, path := range []string{"index.html", filepath.Join(strings.TrimSpace(string(d.run(locate))), "lib/wasm/wasm_exec.js")} {
		if err := os.WriteFile(filepath.Join(d.dir, filepath.Base(path)), must(os.ReadFile(path)), 0o644); err != nil {
			d.Fatal(err)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if r.URL.Path == "/plain" { // as on plain HTTP anywhere but localhost
			page := string(must(os.ReadFile(filepath.Join(d.dir, "index.html"))))
			must(w.Write([]byte(strings.Replace(page, "<script", "<script>delete BaseAudioContext.prototype.audioWorklet</script><script", 1))))
			return
		}
		http.FileServer(http.Dir(d.dir)).ServeHTTP(w, r)
	}))
	d.Cleanup(server.Close)
	return server.URL
}

func TestAPlayInABrowserShowsTheSamePixels(t *testing.T) {
	testenv.UsesSource(t)
	testenv.Heavy(t)
	// These give WebGL with no graphics card.
	ctx := browser.StartChromium(t, chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true))
	d := desk{T: t, dir: t.TempDir()}
	site := d.serveSite()
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(500, 340), chromedp.Navigate(site+"/plain")); err != nil {
		t.Fatal(err)
	}
	key := func(code string, kinds ...input.DispatchKeyEventType) {
		for _, kind := range kinds {
			must(chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code}))
		}
	}
	native := must(player.New(must(session.Open(game, session.Config{}))))
	page := func() image.Image {
		whole := must(png.Decode(bytes.NewReader(must(chromedp.Run(ctx, chromedp.CaptureScreenshot())))))
		above := image.NewRGBA(image.Rect(0, 0, 500, 300)) // the line of keys
		draw.Draw(above, above.Rect, whole, image.Point{}, draw.Src)
		return above
	}
	same := func() bool { return shows(page(), native.Picture(), 1) }

	falling := func() bool {
		p := page()
		red, green, _, _ := p.At(15, 280).RGBA() // grass, once the game has started
		return green > red && !shows(p, native.Picture(), 1)
	}
	d.until("fruit to fall with no AudioWorklet", falling)
	if err := chromedp.Do(ctx, chromedp.Navigate(site)); err != nil {
		t.Fatal(err)
	}
	d.until("fruit to fall", falling)
	key("KeyP", "keyDown", "keyUp")
	key("F5", "keyDown", "keyUp")
	d.until("a pause and a restart", same)
	key("ArrowRight", "keyDown")
	native.Control("ArrowRight", 1)
	for range 3 {
		key("F8", "keyDown", "keyUp")
		native.Step(ctx, 1)
		d.until("the basket to move as it does natively", same)
	}

	if err := cmp.Or(os.Remove(filepath.Join(d.dir, "catch.wasm")), chromedp.Do(ctx, chromedp.Navigate(site+"/?again"))); err != nil {
		t.Fatal(err)
	}
	d.until("word of the missing file", func() bool {
		return strings.Contains(must(chromedp.Run(ctx, chromedp.Evaluate[string](`document.body.innerText`))), "catch.wasm did not load")
	})
}
