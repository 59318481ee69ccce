//go:build !release

package cli

import (
	"flag"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/verb/command"
)

// RenderFlags declares --from, --to, --tail, --fps, --scale and --encoder for a
// verb that renders. The result holds their values once the flags are parsed.
func RenderFlags(flags *flag.FlagSet) *capture.RenderOptions {
	return (*capture.RenderOptions)(command.RenderFlags(flags))
}

// SearchFlags declares --length for a verb that searches, in the same way.
func SearchFlags(flags *flag.FlagSet) *capture.SearchOptions {
	o := &capture.SearchOptions{}
	command.LengthFlag(flags, &o.MinSeconds, &o.MaxSeconds)
	return o
}
