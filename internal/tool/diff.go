//go:build !release

package tool

import (
	"context"
	"errors"
	"flag"
	"path/filepath"

	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/internal/verb/shots"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

func diffVerb() command.Verb {
	return command.Verb{
		Name:     "diff",
		Summary:  "Compare two pictures, or two folders of them, by their pixels",
		Args:     "A B",
		Examples: []string{"diff before.png after.png", "diff old/ new/ --tolerance 2 --max-pixels 10 --json"},
		Plain:    true,
		Define:   defineDiff,
	}
}

func defineDiff(flags *flag.FlagSet) command.Action {
	var slack diff.Slack
	command.SlackFlags(flags, &slack)
	dir := flags.String("o", filepath.Join("save_files", "diff"), "if they differ, write the diff images and report.html to this `FOLDER`")
	command.Alias(flags, "output", "o")
	asJSON := flags.Bool("json", false, "print results as JSON")
	quiet := flags.Bool("quiet", false, "print only what differs")
	return func(ctx context.Context, c *command.Call) error {
		if len(c.Args) != 2 {
			return errors.New("diff needs two pictures or two folders: retake diff A B")
		}
		report, err := shots.Diff(ctx, c.Args[0], c.Args[1], *dir, slack)
		if err != nil {
			return err
		}
		c.JSON, c.Quiet = *asJSON, *quiet
		return c.PrintReport(report)
	}
}
