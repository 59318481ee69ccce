package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/session"
)

// A game's own option, flag or verb always keeps its name, so that no later
// built-in one can break the game. Each built-in one also has that name with
// session.Prefix before it, and only that one when the game has taken the plain name.

// ownNames lists the flags that the game has taken. It travels as its FlagSet's
// Output, because a game's verb passes nothing else to cli.RenderFlags.
type ownNames struct {
	io.Writer
	names []string
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// hiddenUsage marks a prefixed flag that help need not list, since its plain name works.
const hiddenUsage = "\x00"

// BuiltIn declares flags of the engine's own, which give way to the game's.
func BuiltIn(flags *flag.FlagSet, declare func(*flag.FlagSet)) {
	taken := func(name string) bool {
		own, _ := flags.Output().(*ownNames)
		return lookUp(flags, name) != nil || own != nil && slices.ContainsFunc(own.names, sameName(name))
	}
	add := func(f *flag.Flag, name, usage string) {
		if !taken(name) {
			flags.Var(f.Value, name, usage)
			flags.Lookup(name).DefValue = f.DefValue
		}
	}
	ours := flag.NewFlagSet(flags.Name(), flag.ContinueOnError)
	declare(ours)
	yielded := map[string]bool{}
	ours.VisitAll(func(f *flag.Flag) { yielded[f.Name] = taken(f.Name) })
	ours.VisitAll(func(f *flag.Flag) {
		usage := f.Usage
		if main, ok := strings.CutPrefix(usage, aliasPrefix); ok && yielded[main] {
			usage = aliasPrefix + session.Prefix + main
		}
		if yielded[f.Name] {
			add(f, session.Prefix+f.Name, usage)
			return
		}
		add(f, f.Name, usage)
		add(f, session.Prefix+f.Name, hiddenUsage)
	})
}

// lookUp returns the flag with a name: in that letter case if there is one, and else in any.
func lookUp(flags *flag.FlagSet, name string) *flag.Flag {
	found := flags.Lookup(name)
	flags.VisitAll(func(f *flag.Flag) {
		if found == nil && strings.EqualFold(f.Name, name) {
			found = f
		}
	})
	return found
}

// defineVerb declares a verb's flags, keeping the built-in ones off the game's names.
func defineVerb(v Verb, options []string) (flags *flag.FlagSet, action Action, err error) {
	own := &ownNames{io.Discard, slices.Clone(options)}
	for {
		flags = flag.NewFlagSet(v.Name, flag.ContinueOnError)
		flags.SetOutput(own)
		// A verb may declare a name after cli.RenderFlags has. Package flag panics at
		// that and cannot undo a declaration, so start again with the name set aside.
		twice := redefined(func() { action = v.Define(flags) })
		switch {
		case twice == "" && action == nil:
			return nil, nil, fmt.Errorf("the verb %q: its Define returned no Action", v.Name)
		case twice == "":
			return flags, action, nil
		case slices.Contains(own.names, twice):
			return nil, nil, fmt.Errorf("the verb %q: its Define declares %s twice", v.Name, dashed(twice))
		}
		own.names = append(own.names, twice)
	}
}

// redefined calls define, and returns the name of a flag that it declared twice.
func redefined(define func()) (name string) {
	defer func() {
		value := recover()
		message, _ := value.(string)
		var found bool
		if _, name, found = strings.Cut(message, "flag redefined: "); value != nil && !found {
			panic(value)
		}
	}()
	define()
	return ""
}

// allVerbs returns the built-in verbs, each under its prefix if the program has taken its name, and then the program's own.
func (a App) allVerbs() []Verb {
	own := ownVerbs(a.Verbs)
	var verbs []Verb
	for _, v := range builtInVerbs() {
		plain, define := v.Name, v.Define
		v.builtIn = plain
		v.Define = func(flags *flag.FlagSet) (action Action) {
			BuiltIn(flags, func(flags *flag.FlagSet) { action = define(flags) })
			return action
		}
		if slices.ContainsFunc(verbNames(own), sameName(plain)) {
			v.Name = session.Prefix + plain
			for i, example := range v.Examples {
				v.Examples[i] = session.Prefix + example
			}
		}
		verbs = append(verbs, v)
	}
	return append(verbs, own...)
}

// findVerb returns the index of the verb that a word names, or -1.
func findVerb(verbs []Verb, word string) int {
	if i := slices.IndexFunc(verbNames(verbs), sameName(word)); i >= 0 {
		return i
	}
	return slices.IndexFunc(verbs, func(v Verb) bool { return v.builtIn != "" && strings.EqualFold(session.Prefix+v.builtIn, word) })
}

// optionNames returns the names of the game's own options.
func (a App) optionNames() (names []string) {
	for _, spec := range a.specs() {
		for _, o := range spec.Options {
			names = append(names, o.Name)
		}
	}
	return names
}

// builtInWord returns a word such as "help" without its prefix, or "" if it has none and is among the game's own.
func builtInWord(word string, own []string) string {
	if slices.ContainsFunc(own, sameName(word)) {
		return ""
	}
	return strings.TrimPrefix(word, session.Prefix)
}

// check finds what is wrong with the program itself, whatever is typed.
func (a App) check() error {
	var errs []error
	for _, spec := range a.specs() {
		errs = append(errs, session.CheckSpec(spec))
	}
	for i, v := range a.Verbs {
		if err := session.CheckName(v.Name); err != nil {
			errs = append(errs, fmt.Errorf("the game's verb number %d: its Name %w", i+1, err))
		} else if v.Define == nil {
			errs = append(errs, fmt.Errorf("the verb %q: its Define is nil", v.Name))
		}
	}
	return errors.Join(errs...)
}

// builtInFlag is builtInWord for an argument with dashes. It returns "" for any other.
func builtInFlag(arg string, own []string) string {
	if word := strings.TrimLeft(arg, "-"); word != arg {
		return builtInWord(word, own)
	}
	return ""
}
