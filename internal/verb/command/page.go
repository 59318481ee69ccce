//go:build !release

package command

import (
	"flag"
	"fmt"
	"math"

	"github.com/retake-engine/retake/internal/base/localweb"
)

// PageFlags are those of a verb that serves a page.
type PageFlags struct {
	Port      int
	NoBrowser bool
}

// Declare adds --port and --no-browser.
func (p *PageFlags) Declare(flags *flag.FlagSet) {
	IntFlag(flags, &p.Port, "port", 0, math.MaxUint16, "serve on port `N` of 127.0.0.1 (default: a free one)")
	flags.BoolVar(&p.NoBrowser, "no-browser", false, "only print the page's address")
}

// Announce prints the page's address and a note, and opens the page.
func (p *PageFlags) Announce(c *Call, url, note string) {
	if c.JSON {
		_ = PrintJSON(c.Stdout, map[string]string{"url": url})
	} else {
		fmt.Fprintln(c.Stdout, url)
	}
	c.Note(note)
	if !p.NoBrowser {
		localweb.OpenBrowser(url)
	}
}
