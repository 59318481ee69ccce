//go:build !release

package cli

import (
	"flag"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/verb/command"
)

// RenderFlags declares --from, --to, --tail, --fps, --scale, --encoder, --quality and
// --max-size for a verb that renders. The result holds their values once the flags are parsed.
// Like every built-in flag, these give way to the game's own.
func RenderFlags(flags *flag.FlagSet) *capture.RenderOptions {
	o := &capture.RenderOptions{}
	command.BuiltIn(flags, command.VideoFlags{
		From: &o.From, To: &o.To, Tail: &o.Tail, FPS: &o.FPS, Scale: &o.Scale, Encoder: &o.Encoder, Quality: &o.Quality, MaxSize: &o.MaxSize,
	}.Declare)
	return o
}

// SearchFlags declares --length for a verb that searches, in the same way.
func SearchFlags(flags *flag.FlagSet) *capture.SearchOptions {
	o := &capture.SearchOptions{}
	command.BuiltIn(flags, func(flags *flag.FlagSet) { command.LengthFlag(flags, &o.MinSeconds, &o.MaxSeconds) })
	return o
}
