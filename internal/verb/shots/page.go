package shots

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
)

// maxPageBytes keeps the page within what a browser opens with ease. Past it, failures have no pictures.
const maxPageBytes = 128 << 20

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
	//go:embed panes.js
	panesScript string
)

// wording is what a page calls its subject and the two sides.
type wording struct {
	title, want, got string
	hasBaselines     bool
}

// markup builds a page. Every string that it is given as an argument stays text.
type markup struct{ bytes.Buffer }

func (m *markup) add(format string, texts ...string) {
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = html.EscapeString(text)
	}
	fmt.Fprintf(m, format+"\n", args...)
}

// page returns the report as one HTML file that needs no other.
func (r *Report) page(words wording) []byte {
	var m markup
	m.add(`<!doctype html><!-- %s -->`, signature(pageName))
	m.add(`<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">`)
	m.add(`<title>%s: %s</title><link rel="icon" href="data:,">`, words.title, r.verdict())
	m.WriteString("<style>\n" + pageStyle + "</style>\n")
	m.add(`<header><h1>%s</h1><p>%s</p>`, r.verdict(), words.title)
	if r.Acceptable() && words.hasBaselines {
		m.add(`<p id="accept">If the new pictures are right, accept them: run the same command with <kbd>--update</kbd>, or the test with <kbd>RETAKE_UPDATE=1</kbd>.</p>`)
	}
	m.add(`<nav>`)
	for i, e := range r.Shots {
		if len(e.Failures) > 0 {
			m.add(`<a href="#shot%s">%s</a>`, fmt.Sprint(i), e.Label)
		} else {
			m.add(`<span title="%s">%s</span>`, string(e.Status), e.Label)
		}
	}
	m.add(`</nav></header><main>`)
	for i, e := range r.Shots {
		if len(e.Failures) == 0 {
			continue
		}
		m.add(`<article id="shot%s">`, fmt.Sprint(i))
		for _, f := range e.Failures {
			m.failure(e.Label, f, words)
		}
		m.add(`</article>`)
	}
	m.WriteString("</main><script>\n" + pageScript + panesScript + "</script></html>\n")
	return m.Bytes()
}

func (m *markup) failure(label string, f Failure, words wording) {
	m.add(`<section><h2>%s <small>%s</small></h2><p>%s</p>`, label, f.Check, f.Message)
	if f.hint() != "" {
		m.add(`<p class="hint">%s</p>`, f.hint())
	}
	if m.Len()+2*(len(f.want)+len(f.got)+len(f.marked)) > maxPageBytes {
		m.add(`<p>The page has no room for these pictures. %s</p></section>`, f.Image)
		return
	}
	if f.Result != nil {
		m.add(`<div class="tools" data-box="%s">`, fmt.Sprint(f.Box.X, f.Box.Y, f.Box.Width, f.Box.Height))
		m.add(`<span class="group"><button data-view="side" aria-pressed="true">Side by side</button><button data-view="slider" aria-pressed="false">Slider</button></span>`)
		m.add(`<span class="group"><button data-zoom="fit">Whole picture</button><button data-zoom="box">Go to the change</button></span>`)
		m.add(`<label>Zoom <input class="zoom" type="range" min="-3" max="6" step="any"><output></output></label><code></code></div>`)
	}
	m.add(`<div class="panes">`)
	m.figure("want", words.want, f.want)
	m.figure("got", words.got, f.got)
	m.figure("marked", "Difference", f.marked)
	if f.Result != nil {
		m.add(`<input class="wipe" type="range" min="0" max="100" step="any" value="50" aria-label="Slider">`)
	}
	m.add(`</div></section>`)
}

func (m *markup) figure(class, caption string, file []byte) {
	if file != nil {
		m.add(`<figure class="%s"><figcaption>%s</figcaption><div class="pane"><img alt="%[2]s" draggable="false" src="data:image/png;base64,%s"></div></figure>`,
			class, caption, base64.StdEncoding.EncodeToString(file))
	}
}
