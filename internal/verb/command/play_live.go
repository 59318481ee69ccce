//go:build !release

package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"time"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/play/live"
)

func directorExamples() []string { return []string{"play FILE --live --no-window --paused"} }

// directorFlags declares the flags that examine a game, and returns a director that honours them.
func directorFlags(flags *flag.FlagSet) director {
	linked := flags.Bool("live", false, "take commands on standard input, and reply on standard output")
	windowless := flags.Bool("no-window", false, "run in real time with no window and no sound")
	overlay := flags.Bool("overlay", false, "show the frame rate and the profile; F10 switches")
	return func(ctx context.Context, p *performance) error {
		unattended := *windowless && !*linked
		if unattended && p.paused {
			return errors.New("nothing could resume a game that is --paused with --no-window; add --live")
		}
		host := live.NewHost(p.player, live.Options{UntilEnd: unattended, Note: p.call.Note})
		host.Overlay = *overlay
		if *linked {
			flush := live.Link(host, p.call.Stdin, p.call.Stdout, *windowless)
			defer flush()
		}
		defer host.Close()
		if *windowless {
			host.Run(ctx)
			return nil
		}
		err := p.inWindow(ctx, func(now time.Time) *image.RGBA { return host.Frame(ctx, now) },
			hotkey{[]string{"F9"}, func() {
				if p.player.Show == 0 {
					p.player.Show = loop.AllOverlays
				} else {
					p.player.Show = 0
				}
			}},
			hotkey{[]string{"F10"}, func() { host.Overlay = !host.Overlay }})
		if err != nil {
			return fmt.Errorf("%w\nuse render for a video, inspect to play in a browser, or play --no-window", err)
		}
		return nil
	}
}
