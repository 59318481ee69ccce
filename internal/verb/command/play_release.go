//go:build release

package command

import (
	"context"
	"flag"
	"image"
	"time"
)

func directorExamples() []string { return nil }

// directorFlags returns a director that only plays: it has no live link, overlay or reloading.
func directorFlags(*flag.FlagSet) director {
	return func(ctx context.Context, p *performance) error {
		return p.inWindow(ctx, func(now time.Time) *image.RGBA {
			p.player.Advance(now)
			if picture := p.player.Picture(); p.player.Err() == nil {
				return picture
			}
			return nil
		})
	}
}
