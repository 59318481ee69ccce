// Package cli makes a program of a game. [Main] gives it the verbs play, render,
// sim, find, verify, shots and inspect, and any of its own.
//
// Built with the tag "release", a program has only play. With "nowindow" it
// opens no window, and can be linked statically.
//
// It imports packages retake and capture, and the machinery behind the verbs.
package cli

import (
	"context"
	"flag"
	"io"
	"maps"
	"runtime"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/verb/command"
)

// Main reads the command line, carries it out and exits. Call it from the main goroutine.
func Main(game retake.Spec, verbs ...Verb) {
	app := command.App{Name: game.Name, About: game.About, Game: &game}
	_, app.Source, _, _ = runtime.Caller(1)
	for _, v := range verbs {
		app.Verbs = append(app.Verbs, v.internal())
	}
	app.Main()
}

func (v Verb) internal() command.Verb {
	verb := command.Verb{Name: v.Name, Summary: v.Summary, Examples: v.Examples}
	if v.Define == nil {
		return verb // which the program refuses by name
	}
	verb.Define = func(flags *flag.FlagSet) command.Action {
		action := v.Define(flags)
		if action == nil {
			return nil
		}
		return func(ctx context.Context, c *command.Call) error { return action(ctx, &Call{c}) }
	}
	return verb
}

// Verb is a command of a game's own. It is also accepted as --NAME. If the engine
// has a verb or a flag of the same name as one of the game's, the game's wins, and
// the engine's is reached with "retake-" before its name.
type Verb struct {
	Name    string
	Summary string
	// Examples are command lines for --help, without the program's name.
	Examples []string
	// Define declares the verb's own flags, and returns what to do once they are
	// parsed. The common flags and the game's options are added to them.
	Define func(flags *flag.FlagSet) Action
}

// Action carries out a verb. Ctrl-C cancels its context, and an error is printed with exit status 2.
type Action func(ctx context.Context, c *Call) error

// Call gives a verb the common flags, and the program's ways to talk to the user.
type Call struct{ call *command.Call }

// Options returns a copy of the options that were given as flags: the game's own,
// and built-in ones such as "rules". Pass them all on to capture.Open.
func (c *Call) Options() map[string]string { return maps.Clone(c.call.Options) }

// Seed returns --seed, which is 1 by default.
func (c *Call) Seed() uint64 {
	if c.call.Seed == nil {
		return 1
	}
	return *c.call.Seed
}

// Take returns --take, or "".
func (c *Call) Take() string { return c.call.Take }

// Jobs returns --jobs, which is the number of cores by default.
func (c *Call) Jobs() int { return c.call.Jobs }

// Output returns -o, or "".
func (c *Call) Output() string { return c.call.Output }

// JSON reports whether --json was given.
func (c *Call) JSON() bool { return c.call.JSON }

// Debug reports whether --debug was given.
func (c *Call) Debug() bool { return c.call.Debug }

// Stdout returns where results go.
func (c *Call) Stdout() io.Writer { return c.call.Stdout }

// Note prints a line on standard error, unless --quiet was given.
func (c *Call) Note(message string) { c.call.Note(message) }

// Progress returns a function that moves a progress bar, if there is a terminal to show one.
func (c *Call) Progress(label string) func(done, total int) { return c.call.Progress(label) }

// WriteFile stores a file so that it appears only when complete. With nil data
// it only checks that it could, which a verb should do before any long work.
func (c *Call) WriteFile(path string, data []byte) error {
	if data != nil {
		return atomicfile.Write(path, data)
	}
	file, err := atomicfile.Create(path)
	if err == nil {
		file.Discard()
	}
	return err
}
