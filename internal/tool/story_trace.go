package tool

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/trace"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/internal/verb/command"
)

func defineTrace(flags *flag.FlagSet) command.Action {
	files := newStoryFiles(flags, "write to `FILE`, not standard output")
	resources := flags.String("resources", "", "the JSON `FILE` that maps ids to files (default: resources.json beside the scene)")
	opcodes := opcodesFlag(flags)
	against := flags.String("against", "", "compare with the trace in this `FILE`, and name the first difference")
	choose := flags.String("choose", "", "answer the scene's choices with these `NUMBERS`, such as 2,1 (default: the first of each)")
	seed := flags.Uint64("seed", 1, "the `SEED` of the scene's random numbers")
	rules := vm.Rules
	command.IntFlag(flags, &rules, "rules", 1, vm.Rules, "run by version `N` of the kit's rules")
	flags.Bool("json", false, "has no effect: a trace is always JSON")
	quiet := flags.Bool("quiet", false, "with --against, print nothing if the traces agree")
	return func(ctx context.Context, c *command.Call) error {
		scene, err := files.input(c)
		if err != nil {
			return err
		}
		l, err := library.Open(library.Config{Scene: scene, Resources: files.file(*resources), Opcodes: files.file(*opcodes)}, vm.NewProfile(rules))
		if err != nil {
			return err
		}
		picks, err := vm.ParsePicks(asset.Fold(*choose))
		if err != nil {
			return err
		}
		t := tracer{printing: *against == "" || files.output != ""}
		if *against != "" {
			if t.earlier, err = readTrace(files.file(*against)); err != nil {
				return err
			}
		}
		summary, err := trace.Run(ctx, l, trace.Reader{Seed: *seed, Picks: picks}, func(call trace.Call) error { return addLine(&t, call) })
		if err == nil {
			err = addLine(&t, summary)
		}
		if err == nil && summary.Note != "" {
			c.Note(summary.Note)
		}
		// The calls that led to an error are worth seeing, but are no trace to keep.
		if err == nil || files.output == "" {
			err = cmp.Or(files.write(c, t.text.Bytes()), err)
		}
		if err = cmp.Or(err, t.difference); err == nil && t.earlier != nil && !*quiet {
			fmt.Fprintf(c.Stdout, "the same as %s: %d steps\n", *against, summary.Steps)
		}
		return err
	}
}

func readTrace(f library.File) (*trace.Earlier, error) {
	text, err := asset.Text(f.FS, f.Name)
	if err != nil {
		return nil, err
	}
	return trace.Read(f.Name, text)
}

// tracer collects a trace's text, compares it with an earlier one, or both.
type tracer struct {
	printing   bool
	text       bytes.Buffer
	earlier    *trace.Earlier
	difference error
}

func addLine[T trace.Call | trace.Summary](t *tracer, line T) error {
	const maxBytes = 64 << 20 // as much as --against can read
	if t.earlier != nil && t.difference == nil {
		t.difference = trace.Compare(t.earlier, line)
	}
	switch {
	case !t.printing:
		return nil
	case t.text.Len() > maxBytes:
		return fmt.Errorf("the scene has not ended after %d MB of trace", maxBytes>>20)
	}
	return trace.Print(&t.text, line)
}
