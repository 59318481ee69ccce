//go:build !release

package editor

import (
	"context"
	"flag"
	"fmt"

	"github.com/retake-engine/retake/internal/base/localweb"
	"github.com/retake-engine/retake/internal/verb/command"
)

// Verb returns "retake edit".
func Verb() command.Verb {
	return command.Verb{
		Name:     "edit",
		Summary:  "Draw sprites, animate limbs and paint levels in a browser, while the game runs",
		Args:     "[FOLDER or FILE]",
		Examples: []string{"edit my-game", "edit level.cmd --port 8080 --no-browser", "edit hero.spr"},
		Plain:    true,
		Define: func(flags *flag.FlagSet) command.Action {
			var page command.PageFlags
			page.Declare(flags)
			asJSON := flags.Bool("json", false, "print the address as JSON")
			paused := flags.Bool("paused", false, "start the game paused, before the first tick")
			debug := flags.Bool("debug", false, "start with the game's boxes shown")
			return func(ctx context.Context, c *command.Call) error {
				if len(c.Args) > 1 {
					return fmt.Errorf("edit takes one folder or file, and %q is a second; put quotes round a name that has spaces", c.Args[1])
				}
				e, err := open(append(c.Args, ".")[0], c.Note)
				if err != nil {
					return err
				}
				defer e.close()
				e.link.Resume, c.JSON = !*paused, *asJSON
				server, err := localweb.Serve(localweb.Site{Name: "the editor", Verb: "edit", Port: page.Port, Handle: e.handle})
				if err != nil {
					return err
				}
				defer server.Close()
				page.Announce(c, server.URL, "the editor is at that address until you press Ctrl-C; unsaved work is kept for next time")
				e.run(ctx, *debug)
				return nil
			}
		},
	}
}
