// Package command is the command line that every game and the retake tool share:
// verbs, flags, help, errors and exit statuses. Package cli is its public face.
//
// It imports the other verb packages, and everything below them.
package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/session"
)

// The exit statuses.
const (
	exitDifference  = 1
	exitFailure     = 2
	exitInterrupted = 130
)

// App is a program: one game, or kits that each play a kind of file.
type App struct {
	Name  string
	About string
	Game  *retake.Spec
	// Source is the Go file that gave the Game, as the runtime names it.
	Source string
	Kits   []Kit
	// Verbs are the program's own, besides those that every game gets.
	Verbs []Verb
}

// Kit plays files as a game. Its Spec has a Path option named "file".
type Kit struct {
	Spec       retake.Spec
	Extensions []string // in lower case, with the dot
}

// Action carries out a verb, once its flags are parsed.
type Action func(ctx context.Context, c *Call) error

// Verb is one command.
type Verb struct {
	Name    string
	Summary string
	// Args names the arguments of a Plain verb, for help. Empty means that it takes none.
	Args string
	// Examples are command lines without the program's name. "FILE" in one stands
	// for a kit's file, and is left out for a game.
	Examples []string
	// Plain verbs run no game, so they get none of the common flags or the game's options.
	Plain bool
	// Playing verbs have a person at the controls.
	Playing bool
	// Silent verbs make no sound.
	Silent bool
	// Diagnosing verbs look into a take that no longer repeats, so Open lets it pass.
	Diagnosing bool
	// Define declares the verb's own flags, and returns what to do with them. A
	// `NAME` in a flag's help names its value.
	Define func(flags *flag.FlagSet) Action

	// builtIn is the plain name of one of the verbs that every game gets.
	builtIn string
}

// Added are verbs that one of this module's own programs has besides those of its App. It is how one that
// starts through cli.Main has a verb which package cli cannot describe, such as a Plain one.
var Added []Verb

// Main runs the program and exits.
func (a App) Main() {
	const hangUp = syscall.Signal(1) // a closed terminal; not every system has a name for it
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup it is ignored, and must stay so. In a browser, even asking panics.
	if runtime.GOOS != "js" && !signal.Ignored(hangUp) {
		signals = append(signals, hangUp)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends even a game that hangs
	ownProcess()
	a.Verbs = slices.Concat(Added, a.Verbs)
	os.Exit(a.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run carries out one command line and returns its exit status.
func (a App) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	call := &Call{app: a, ctx: ctx, Stdin: stdin, Stdout: stdout, Stderr: stderr, Options: map[string]string{}}
	err := a.dispatch(ctx, call, args)
	call.bar.erase()
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintf(stderr, "%s: interrupted\n", a.Name)
		return exitInterrupted
	}
	fmt.Fprintf(stderr, "%s: %v\n", a.Name, err)
	if p, ok := errors.AsType[*fault.Panic](err); ok {
		fmt.Fprintf(stderr, "\n%s", p.Stack)
	}
	if _, ok := errors.AsType[fault.Difference](err); ok {
		return exitDifference
	}
	return exitFailure
}

func (a App) dispatch(ctx context.Context, c *Call, args []string) error {
	if err := a.check(); err != nil {
		return err
	}
	verbs, options := a.allVerbs(), a.optionNames()
	if len(args) > 0 && builtInWord(args[0], verbNames(verbs)) == "help" {
		args = append(slices.Clone(args[1:]), "--"+session.Prefix+"help")
	}
	if len(args) > 0 && (builtInWord(args[0], verbNames(verbs)) == "version" || builtInFlag(args[0], options) == "version") {
		fmt.Fprintln(c.Stdout, a.Name, Version())
		return nil
	}
	name, rest, explicit := a.pickVerb(args, verbs)
	if !explicit && (slices.ContainsFunc(args, func(arg string) bool { return isHelp(builtInFlag(arg, options)) }) || len(args) == 0 && a.Game == nil) {
		a.help(c.Stdout, verbs)
		return nil
	}
	i := findVerb(verbs, name)
	if i < 0 {
		return asset.Unknown("verb", name, verbNames(verbs))
	}
	verb := verbs[i]
	if verb.Plain {
		options = nil
	}
	flags, action, err := defineVerb(verb, options)
	if err != nil {
		return err
	}
	c.verb = verb
	if err := c.defineCommon(flags); err != nil {
		return err
	}
	if c.Args, err = parseFlags(flags, rest); errors.Is(err, flag.ErrHelp) {
		a.verbHelp(c.Stdout, verb, flags)
		return nil
	} else if err != nil {
		return err
	}
	if err := c.checkArgs(verbNames(verbs)); err != nil {
		return err
	}
	if c.randomSeed {
		c.Note(fmt.Sprint("the seed is ", *c.Seed))
	}
	return action(ctx, c)
}

// pickVerb finds the verb: the first word, or else a flag that stands for one.
func (a App) pickVerb(args []string, verbs []Verb) (name string, rest []string, explicit bool) {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		if _, isFile := a.kitFor(args[0]); !isFile {
			return strings.ToLower(args[0]), args[1:], true
		}
	}
	name = "play"
	for i := 0; i < len(args); i++ {
		key, value, hasValue := strings.Cut(args[i], "=")
		word, isFlag := strings.CutPrefix(key, "--")
		switch builtIn := builtInFlag(key, a.optionNames()); {
		case !isFlag || builtIn == "":
			rest = append(rest, args[i])
		case builtIn == "headless":
			if !explicit {
				name, explicit = session.Prefix+"sim", true
			}
		case builtIn == "auto-screenshot":
			name, explicit = session.Prefix+"shots", true
			if !hasValue && i+1 < len(args) && strings.Trim(args[i+1], "0123456789") == "" {
				i++
				value, hasValue = args[i], true
			}
			if hasValue {
				rest = append(rest, "--"+session.Prefix+"warmup="+value)
			}
		case !hasValue && findVerb(verbs, word) >= 0:
			name, explicit = word, true
		default:
			rest = append(rest, args[i])
		}
	}
	return name, rest, explicit
}

func verbNames(verbs []Verb) []string {
	names := make([]string, len(verbs))
	for i, v := range verbs {
		names[i] = v.Name
	}
	return names
}

// stamp is set by the linker, in scripts/archives.
var stamp string

// Version returns the version of the module that the program was built from.
func Version() string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
