package shots

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestNamesStayText(t *testing.T) {
	const name = `<b id="x">&%s`
	failure := Failure{Check: name, Message: name, got: blank(4)}
	r := Report{Shots: []Entry{{Label: name}, {Label: name, Failures: []Failure{failure}}}}
	page := string(r.page(wording{name, name, name, true}))
	if strings.Contains(page, "<b id") || strings.Contains(page, "%!") || !strings.Contains(page, "&lt;b id=&#34;x&#34;&gt;&amp;%s") {
		t.Error(page)
	}
}

func TestPageInABrowser(t *testing.T) {
	testenv.Heavy(t)
	ctx := browser.StartChromium(t, chromedp.WindowSize(1400, 900))

	alone := filepath.Join(t.TempDir(), pageName) // away from the pictures beside it
	if err := os.Rename(caught(t, stage{wrongBlue: true}, "a &amp; b").Page, alone); err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(alone), "/")}
	if err := chromedp.Do(ctx, chromedp.Navigate(address.String())); err != nil {
		t.Fatal(err)
	}
	const prelude = `var $ = s => document.querySelector(s), rect = s => $(s).getBoundingClientRect();`
	for _, step := range []struct{ script, want string }{
		{`$("h2").firstChild.data`, "a &amp; b "},
		{`[...document.images].map(i => i.naturalWidth).join()`, "160,160,160"},
		{`String(rect(".want").right <= rect(".got").left)`, "true"},
		{`$("[data-zoom=box]").click(); String(rect(".got img").width >= 4*160)`, "true"},
		{`var r = rect(".want .pane"); $(".pane").onpointermove({pointerId: 1, clientX: r.x + r.width/2 - 20, clientY: r.y + r.height/2}); $("code").textContent.split("  ")[1]`, "#2850c8 → #2850d1"},
		{`$(".zoom").value = 4; $(".zoom").oninput(); String(rect(".marked img").width)`, "2560"},
		{`$("[data-view=slider]").click(); String(rect(".want").left == rect(".got").left)`, "true"},
		{`$(".wipe").value = 25; $(".wipe").dispatchEvent(new Event("input")); getComputedStyle($(".got .pane")).clipPath`, "inset(0px 0px 0px 25%)"},
		{`String($("#accept").textContent.includes("--update"))`, "true"},
	} {
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string](prelude+step.script)); err != nil || got != step.want {
			t.Errorf("%s: got %q, %v; want %q", step.script, got, err, step.want)
		}
	}
	read := func(script string) float64 {
		t.Helper()
		value, err := chromedp.Run(ctx, chromedp.Evaluate[float64](script))
		if err != nil {
			t.Fatal(script, err)
		}
		return value
	}
	left, width, y := read(`rect(".panes").left`), read(`rect(".panes").width`), read(`rect(".want .pane").top + 20`)
	if err := chromedp.Do(ctx, chromedp.DragAndDropXY(left+width/4, y, left+width/2, y)); err != nil {
		t.Fatal(err)
	}
	if wipe := read(`Math.round($(".wipe").value)`); wipe != 50 {
		t.Errorf("dragging the line to the middle left it at %v%%", wipe)
	}
	read(`$("[data-view=side]").click(); $(".zoom").value = -3; $(".zoom").oninput(); 0`)
	if read(`var c = $(".marked canvas"); c.getContext("2d").getImageData(0, 0, c.width, c.height).data.filter(v => v == 45).length`) < 9 {
		t.Error("the change is not marked at an eighth of its size")
	}
}
