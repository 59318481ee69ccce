// Package browser lets a test use a page as a person would, in headless Chromium or Firefox.
// Every host but this machine is out of the browser's reach.
//
// It imports testenv, and the clients of the browsers' protocols.
package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake/fmath"
)

const (
	// patience is for one wait, and lifetime for a browser. Both allow for a machine that is busy with other tests.
	patience, lifetime = 90 * time.Second, 6 * time.Minute
	width, height      = 1560, 840
)

// driver is what a Tab needs of a browser.
type driver interface {
	open(url string) error
	// eval returns the value of an expression, as JSON.
	eval(script string) ([]byte, error)
	click(at fmath.Vec) error
	// keys presses a key for each character: "\r" is Enter, "\t" Tab and "\x1b" Escape.
	keys(text string) error
	screenshot() ([]byte, error)
}

// Tab is one page. A script error in it fails the test, as does a step that cannot be taken.
type Tab struct {
	T      testing.TB
	driver driver
}

func (p Tab) must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatal(err)
	}
}

// Open goes to an address, and waits until it has loaded.
func (p Tab) Open(url string) {
	p.T.Helper()
	p.must(p.driver.open(url))
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p Tab, script string) (value T) {
	p.T.Helper()
	data, err := p.driver.eval(script)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		p.T.Fatalf("%s: %v", script, err)
	}
	return value
}

// on returns a script in which e is the element that a selector finds, or null.
func on(selector, script string) string {
	return fmt.Sprintf("((e) => (%s))(document.querySelector(%q))", script, selector)
}

// Until waits for something to be done.
func (p Tab) Until(what string, done func() bool) {
	p.T.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Photograph("failure")
			p.T.Fatalf("gave up waiting for %s; the page says:\n%s", what, Eval[string](p, "document.body.innerText"))
		}
	}
}

// Await waits until a selector finds an element e for which a condition holds.
func (p Tab) Await(selector, condition string) {
	p.T.Helper()
	p.Until(selector+" with "+condition, func() bool { return Eval[bool](p, on(selector, "Boolean(e && ("+condition+"))")) })
}

// Read returns an element's text, or a field's value. It is empty for one that is not shown.
func (p Tab) Read(selector string) string {
	p.T.Helper()
	return Eval[string](p, on(selector, `e?.checkVisibility() ? (e.matches("input, textarea") ? e.value : e.textContent) : ""`))
}

// Expect waits until an element reads so.
func (p Tab) Expect(selector, want string) {
	p.T.Helper()
	p.Until(fmt.Sprintf("%s to read %q", selector, want), func() bool { return p.Read(selector) == want })
}

// ExpectPart waits until that is part of what an element reads.
func (p Tab) ExpectPart(selector, want string) {
	p.T.Helper()
	p.Until(fmt.Sprintf("%s to hold %q", selector, want), func() bool { return strings.Contains(p.Read(selector), want) })
}

// Place returns where a point of an element is in the window, given as shares of its size.
func (p Tab) Place(selector string, across, down float64) fmath.Vec {
	p.T.Helper()
	r := Eval[struct{ X, Y, Width, Height float64 }](p, on(selector, "e.getBoundingClientRect().toJSON()"))
	return fmath.V(r.X+across*r.Width, r.Y+down*r.Height)
}

// Click waits until an element can be clicked, and clicks its middle with the mouse.
func (p Tab) Click(selector string) {
	p.T.Helper()
	p.must(p.driver.click(p.reach(selector)))
}

func (p Tab) reach(selector string) fmath.Vec {
	p.T.Helper()
	p.Await(selector, `!e.disabled && (e.scrollIntoView({ block: "nearest" }), true) &&
		((r) => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(e.getBoundingClientRect())`)
	return p.Place(selector, 0.5, 0.5)
}

// Type presses a key for each character: "\r" is Enter, "\t" Tab and "\x1b" Escape.
func (p Tab) Type(text string) {
	p.T.Helper()
	p.must(p.driver.keys(text))
}

// Enter types over what is in a field, and presses Enter.
func (p Tab) Enter(selector, text string) {
	p.T.Helper()
	p.Click(selector)
	p.Await(selector, "e.select(), true")
	p.Type(text + "\r")
}

// Photograph saves a picture of the page in the folder that RETAKE_PAGE_SHOTS names, if it is set.
func (p Tab) Photograph(name string) {
	p.T.Helper()
	dir := os.Getenv("RETAKE_PAGE_SHOTS")
	if dir == "" {
		return
	}
	time.Sleep(3 * time.Second) // for passing messages to go
	data, err := p.driver.screenshot()
	p.must(err)
	p.must(os.WriteFile(filepath.Join(dir, name+".png"), data, 0o644))
}
