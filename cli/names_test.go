//go:build !release

package cli

import (
	"context"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/gfx"
)

type echo struct{ options string }

func (e *echo) Update(r *retake.Run) {
	if r.Tick() == 24 {
		r.End()
	}
}
func (e *echo) Draw(*gfx.Canvas, retake.View) {}
func (e *echo) Report() retake.Report         { return retake.Report{Result: e.options} }

// clashing is a game that has taken every kind of built-in name for itself.
func clashing() {
	spec := retake.Spec{
		Name: "clash", Width: 16, Height: 16, Rules: 2,
		Options: []retake.Option{
			{Name: "scale"}, {Name: "music"}, {Name: "Level"}, {Name: "json"}, {Name: "jobs"}, {Name: "h"}, {Name: "shots", Kind: retake.Switch},
		},
		Actions: []retake.Action{{Name: "x"}, {Name: "X"}},
		Load: func(s *retake.Spec, in retake.Setup) error {
			o := in.Options
			text := fmt.Sprintf("scale=%s music=%s level=%s h=%s shots=%s rules=%d", o["scale"], o["music"], o["Level"], o["h"], o["shots"], in.Rules)
			s.New = func(*retake.Run) retake.Game { return &echo{text} }
			return nil
		},
	}
	says := func(name string) Verb {
		return Verb{Name: name, Summary: "Ours", Define: func(*flag.FlagSet) Action {
			return func(_ context.Context, c *Call) error {
				_, err := fmt.Fprintln(c.Stdout(), "our", name)
				return err
			}
		}}
	}
	Main(spec, says("find"), says("sim"), says("version"), Verb{Name: "Export", Summary: "Ours", Define: func(flags *flag.FlagSet) Action {
		debug, tail := flags.String("debug", "", "ours"), flags.String("tail", "", "ours, before the built-in one")
		video := RenderFlags(flags)
		fps := flags.String("fps", "", "ours, after the built-in one")
		return func(ctx context.Context, c *Call) error {
			fmt.Fprintln(c.Stdout(), "ours:", *debug, *tail, *fps, "built in:", c.Debug(), video.Tail, video.FPS, video.Scale)
			source, err := capture.Open(spec, capture.Config{Options: c.Options()})
			if err != nil {
				return err
			}
			return capture.Simulate(ctx, source, capture.SimOptions{}, func(o capture.Outcome) error {
				_, err := fmt.Fprintf(c.Stdout(), "%s\n", o.Result)
				return err
			})
		}
	}}, Verb{Name: "twice", Define: func(flags *flag.FlagSet) Action {
		flags.Bool("a", false, "")
		flags.Bool("a", false, "")
		return nil
	}})
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"clash": clashing,
		"broken": func() {
			Main(retake.Spec{Name: "broken", Options: []retake.Option{{Name: "a"}, {Name: os.Getenv("OPTION")}}, Load: func(*retake.Spec, retake.Setup) error { return nil }}, Verb{Name: "empty"})
		},
	})
}

func TestAGamesOwnNamesWin(t *testing.T) {
	testscript.Run(t, testscript.Params{Files: []string{"testdata/names.txtar"}})
}
