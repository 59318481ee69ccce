//go:build !release

package studio

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/retake-engine/retake/internal/verb/command"
)

const defaultFolder = "ebb-studio"

// AddVerb gives the program `ebb studio`. Call it before cli.Main.
func AddVerb() {
	command.Added = append(command.Added, command.Verb{
		Name:     "studio",
		Summary:  "Make videos in a browser, and keep them in a folder (default: " + defaultFolder + ")",
		Examples: []string{"studio", "studio my-channel --port 8080 --no-browser"},
		Plain:    true,
		Args:     "[FOLDER]",
		Define:   define,
	})
}

func define(flags *flag.FlagSet) command.Action {
	var page command.PageFlags
	var workers int
	page.Declare(flags)
	command.JobsFlag(flags, &workers)
	asJSON := flags.Bool("json", false, "print the address as JSON")
	return func(ctx context.Context, c *command.Call) error {
		dir := defaultFolder
		if len(c.Args) > 1 {
			return fmt.Errorf("studio takes one folder, and %q is a second; put quotes round a name that has spaces", c.Args[1])
		} else if len(c.Args) == 1 {
			dir = c.Args[0]
		}
		c.JSON = *asJSON
		s, err := serve(dir, page.Port, workers)
		if address, running := errors.AsType[runningError](err); running {
			page.Announce(c, string(address), "a studio already has "+dir+" open, at that address")
			return nil
		} else if err != nil {
			return err
		}
		defer s.close()
		page.Announce(c, s.server.URL, "the studio is at that address until you press Ctrl-C; your work is kept in "+s.folder.dir)
		select {
		case <-ctx.Done():
		case <-s.quitting.Done():
		}
		return nil
	}
}
