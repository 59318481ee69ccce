//go:build !release

package cli_test

import (
	"flag"
	"fmt"

	"github.com/retake-engine/retake/cli"
)

// A verb of a game's own can take the flags that render takes.
func ExampleRenderFlags() {
	flags := flag.NewFlagSet("trailer", flag.ContinueOnError) // in a program, Verb.Define is handed this
	options := cli.RenderFlags(flags)
	err := flags.Parse([]string{"--fps", "30", "--to", "15"})
	fmt.Println(options.FPS, options.To, err)
	// Output: 30 15 <nil>
}
