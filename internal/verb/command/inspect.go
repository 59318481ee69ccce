//go:build !release

package command

import (
	"context"
	"flag"

	"github.com/retake-engine/retake/internal/play/inspector"
	"github.com/retake-engine/retake/internal/play/live"
)

func inspectVerb() Verb {
	return Verb{
		Name:     "inspect",
		Summary:  "Pause, rewind, examine and edit a run in a browser",
		Playing:  true,
		Examples: []string{"inspect FILE --seed 7", "inspect --take run.json --paused", "inspect FILE --port 8080 --no-browser"},
		Define: func(flags *flag.FlagSet) Action {
			var page PageFlags
			page.Declare(flags)
			return performanceFlags(flags).action(func(ctx context.Context, p *performance) error {
				p.player.Pause()
				host := live.NewHost(p.player, live.Options{Inspecting: true, Note: p.call.Note})
				defer host.Close()
				server, err := inspector.Serve(&inspector.Link{Host: host, Resume: !p.paused}, page.Port)
				if err != nil {
					return err
				}
				defer server.Close()
				page.Announce(p.call, server.URL, "the inspector is at that address until you press Ctrl-C")
				host.Run(ctx)
				return nil
			})
		},
	}
}
