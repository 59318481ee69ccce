//go:build !release

package command

import (
	"context"
	"flag"
	"fmt"
	"math"

	"github.com/retake-engine/retake/internal/base/localweb"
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
			var o inspector.Options
			IntFlag(flags, &o.Port, "port", 0, math.MaxUint16, "serve on port `N` of 127.0.0.1 (default: a free one)")
			noBrowser := flags.Bool("no-browser", false, "only print the page's address")
			return performanceFlags(flags).action(func(ctx context.Context, p *performance) error {
				o.Resume = !p.paused
				p.player.Pause()
				host := live.NewHost(p.player, live.Options{Inspecting: true, Note: p.call.Note})
				defer host.Close()
				server, err := inspector.Serve(host, o)
				if err != nil {
					return err
				}
				defer server.Close()
				if p.call.JSON {
					_ = PrintJSON(p.call.Stdout, map[string]string{"url": server.URL})
				} else {
					fmt.Fprintln(p.call.Stdout, server.URL)
				}
				p.call.Note("the inspector is at that address until you press Ctrl-C")
				if !*noBrowser {
					localweb.OpenBrowser(server.URL)
				}
				host.Run(ctx)
				return nil
			})
		},
	}
}
