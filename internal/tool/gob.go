package tool

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/tool/sprtool"
	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/kit/gob"
)

const gobExtension = ".cmd"

func gobKits() []command.Kit {
	return []command.Kit{{Spec: gob.Spec(gob.Options{}), Extensions: []string{gobExtension}}}
}

func gobVerbs() []command.Verb { return []command.Verb{checkVerb(), sprtool.Verb()} }

func checkVerb() command.Verb {
	return command.Verb{
		Name:     "check",
		Summary:  "Find the mistakes in GobScript levels or behaviour files, without playing them",
		Args:     "FILE…",
		Examples: []string{"check level.cmd", "check monster.cmd --strict --controllers chase,swim"},
		Plain:    true,
		Define: func(flags *flag.FlagSet) command.Action {
			strict := flags.Bool("strict", false, "exit with status 1 if there is a warning")
			own := flags.String("controllers", "", "also accept the controllers with these `NAMES`, which a game adds in Go")
			return func(_ context.Context, c *command.Call) error { return check(c, *own, *strict) }
		},
	}
}

func check(c *command.Call, own string, strict bool) error {
	if len(c.Args) == 0 {
		return errors.New("check needs a FILE: a level or a behaviour file")
	}
	warnings := 0
	for _, name := range c.Args {
		level, err := platformer.Load(session.NewFiles(), filepath.ToSlash(name), platformer.Options{Controllers: platformer.Idle(own)})
		if err != nil && !strings.EqualFold(filepath.Ext(name), gobExtension) {
			return fmt.Errorf("%w\ncheck reads GobScript: give it the %s file of a level or a behaviour", err, gobExtension)
		} else if err != nil {
			return err
		}
		for _, warning := range level.Warnings {
			fmt.Fprintf(c.Stderr, "warning: %s\n", warning)
		}
		gobs, states, transitions := level.Census()
		fmt.Fprintf(c.Stdout, "%s: ok (gobs %d, states %d, transitions %d)\n", name, gobs, states, transitions)
		warnings += len(level.Warnings)
	}
	if strict && warnings > 0 {
		return fault.Differs("--strict allows no warnings, and found %d", warnings)
	}
	return nil
}
