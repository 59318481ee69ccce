package tool

import (
	"context"
	"flag"
	"fmt"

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
	findings, err := vet.Check(ctx, ".", patterns)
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
