//go:build !release

package command

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/verify"
)

func verifyVerb() Verb {
	return Verb{
		Name:       "verify",
		Diagnosing: true,
		Summary:    "Prove that a run repeats, or name the tick where it does not and the likely cause",
		Examples:   []string{"verify FILE --seed 7", "verify --take run.json --to 10 --json"},
		Define: func(flags *flag.FlagSet) Action {
			var o verify.Options
			toFlag(flags, &o.To)
			return printing(func(ctx context.Context, c *Call, s *session.Session, out io.Writer) error {
				o.Debug = c.Debug
				o.Fresh = func(ticks int) (string, error) { return c.hashInNewProcess(ctx, s, ticks) }
				proof, err := verify.Run(ctx, s, o)
				if err != nil {
					return err
				}
				if c.JSON {
					return PrintJSON(out, proof)
				}
				_, err = fmt.Fprintf(out, "seed %d repeats over %d ticks: in a row, concurrently, without cosmetics, drawn, and drawn twice\n"+
					"state_hash   %s\nframes_hash  %s\naudio_hash   %s\n", proof.Seed, proof.Ticks, proof.StateHash, proof.FramesHash, proof.AudioHash)
				return err
			})
		},
	}
}

// hashInNewProcess runs this program's sim verb, in which package variables start afresh.
func (c *Call) hashInNewProcess(ctx context.Context, s *session.Session, ticks int) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	const ours = "--" + session.Prefix // the game may have taken any plain name
	args := []string{
		session.Prefix + "sim", ours + "json", ours + "take=" + c.Take,
		fmt.Sprint(ours, "seed=", s.Script().Seed), fmt.Sprint(ours, "to=", float64(ticks)/loop.TickRate),
	}
	for name, value := range c.Options {
		args = append(args, "--"+name+"="+value)
	}
	line, err := exec.CommandContext(ctx, self, append(append(args, "--"), c.Args...)...).Output()
	if err != nil {
		return "", err
	}
	var outcome take.Outcome
	err = json.Unmarshal(line, &outcome)
	return outcome.StateHash, err
}
