package tool

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/tool/vet"
	"github.com/retake-engine/retake/internal/verb/command"
)

func vetVerb() command.Verb {
	return command.Verb{
		Name:     "vet",
		Summary:  "List the Go code that could make a run differ between machines or repeats",
		Args:     "[PACKAGES]",
		Examples: []string{"vet ./..."},
		Plain:    true,
		Define:   func(*flag.FlagSet) command.Action { return runVet },
	}
}

func runVet(ctx context.Context, c *command.Call) error {
	patterns := c.Args
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	slow := time.AfterFunc(2*time.Second, func() { c.Note("compiling for arm64; the first time, this can take a minute") })
	findings, err := vet.Check(ctx, ".", patterns)
	slow.Stop()
	if err != nil {
		return err
	}
	for _, f := range findings {
		fmt.Fprintln(c.Stdout, f)
	}
	if len(findings) > 0 {
		return fault.Differs("places that may not repeat: %d", len(findings))
	}
	return nil
}
