package command

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

const maxJobs = 1024

// randomSeeds bounds --seed random. JavaScript holds whole numbers up to 2^53, and this leaves room to count up from one.
const randomSeeds = 1 << 52

// Call is one command line, parsed. A Plain verb has only Args and the streams.
type Call struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	Seed    *uint64 // nil if not given
	Take    string
	Jobs    int
	Output  string
	JSON    bool
	Quiet   bool
	Debug   bool
	Options map[string]string // only those given

	app        App
	ctx        context.Context
	verb       Verb
	randomSeed bool
	mu         sync.Mutex // guards Stderr and bar
	bar        progressBar
}

func (c *Call) defineCommon(flags *flag.FlagSet) error {
	if c.verb.Plain {
		return nil
	}
	var declared []string
	for _, spec := range c.app.specs() {
		for _, o := range spec.Options {
			if slices.ContainsFunc(declared, sameName(o.Name)) || c.app.Game == nil && o.Name == "file" {
				continue
			}
			if flags.Lookup(o.Name) != nil {
				return fmt.Errorf("the game's option %q and a flag of its verb %q have one name; rename either", o.Name, c.verb.Name)
			}
			declared = append(declared, o.Name)
			c.defineOption(flags, o, o.Name)
		}
	}
	BuiltIn(flags, c.defineBuiltIn)
	return nil
}

func (c *Call) defineBuiltIn(flags *flag.FlagSet) {
	flags.Func("seed", "the seed: a whole number `N`, or random (default 1)", func(text string) error {
		if c.randomSeed = asset.Fold(text) == "random"; c.randomSeed {
			c.Seed = new(rand.Uint64N(randomSeeds))
			return nil
		}
		seed, err := strconv.ParseUint(asset.Fold(text), 10, 64)
		if err != nil {
			return fmt.Errorf("give a whole number from 0 to %d, or random", uint64(math.MaxUint64))
		}
		c.Seed = &seed
		return nil
	})
	flags.StringVar(&c.Take, "take", "", "repeat the run in this take `FILE`; other flags win over it")
	JobsFlag(flags, &c.Jobs)
	flags.StringVar(&c.Output, "o", "", "write to `PATH`")
	Alias(flags, "output", "o")
	flags.BoolVar(&c.JSON, "json", false, "print results as JSON")
	flags.BoolVar(&c.Quiet, "quiet", false, "print no progress or notes")
	flags.BoolVar(&c.Debug, "debug", false, "draw debug shapes and physics shapes")
	spec := c.app.specs()[0]
	for _, o := range session.BuiltInOptions(spec) {
		c.defineOption(flags, o, session.OptionKey(spec, o.Name))
	}
}

// JobsFlag declares --jobs.
func JobsFlag(flags *flag.FlagSet, jobs *int) {
	IntFlag(flags, jobs, "jobs", 1, maxJobs, "use `N` workers (default: one for each core)")
	Alias(flags, "parallel", "jobs")
	*jobs = runtime.GOMAXPROCS(0)
}

// defineOption declares the flag that sets an option, which is stored under key.
func (c *Call) defineOption(flags *flag.FlagSet, o retake.Option, key string) {
	define, help := flags.Func, o.Help
	if o.Kind == retake.Switch {
		define = flags.BoolFunc
	} else if o.Kind == retake.Text && len(o.Choices) > 0 {
		help += ": " + strings.Join(o.Choices, ", ")
	}
	define(o.Name, help, func(value string) error {
		if earlier := c.Options[key]; o.Kind == session.Paths && earlier != "" {
			value = earlier + "\n" + value
		}
		c.Options[key] = value
		return nil
	})
	flags.Lookup(o.Name).DefValue = o.Default
	if c.verb.Playing {
		flags.Lookup(o.Name).DefValue = cmp.Or(o.PlayDefault, o.Default)
	}
}

func (c *Call) checkArgs(verbs []string) error {
	allowed := 0
	if c.verb.Plain && c.verb.Args != "" {
		return nil
	} else if !c.verb.Plain && c.app.Game == nil {
		allowed = 1
	}
	if len(c.Args) <= allowed {
		return nil
	}
	if slices.Contains(verbs, c.Args[0]) {
		return fmt.Errorf("put the verb first: %s %s …", c.app.Name, c.Args[0])
	}
	return fmt.Errorf("%s does not take the argument %q; put quotes round a value that has spaces", c.verb.Name, c.Args[allowed])
}

// Open loads the game that the command line asks for.
func (c *Call) Open() (*session.Session, error) {
	options := maps.Clone(c.Options)
	spec := c.app.Game
	if spec == nil {
		kit, err := c.pickKit()
		if err != nil {
			return nil, err
		}
		if spec = &kit.Spec; len(c.Args) > 0 {
			options["file"] = c.Args[0]
		}
	}
	s, err := session.Open(*spec, session.Config{Seed: c.Seed, Options: options, Take: c.Take, Playing: c.verb.Playing, Source: c.sourceFolder(), Silent: c.verb.Silent, OutcomeOnly: c.verb.Silent || c.verb.Diagnosing, Note: c.Note})
	if err == nil && c.randomSeed {
		c.noteRules(s)
	}
	if err == nil && !c.verb.Playing && !c.verb.Diagnosing {
		err = s.Confirm(c.ctx)
	}
	return s, err
}

// noteRules follows a seed that was picked for the user.
func (c *Call) noteRules(s *session.Session) {
	if hint := s.RulesHint(); hint != "" {
		s.Note(hint)
	}
}

func (c *Call) pickKit() (Kit, error) {
	kinds := strings.Join(c.app.extensions(), ", ")
	if len(c.Args) > 0 {
		if kit, ok := c.app.kitFor(c.Args[0]); ok {
			return kit, nil
		}
		return Kit{}, fmt.Errorf("%s: %s plays files that end in %s; a take goes after --take", c.Args[0], c.app.Name, kinds)
	}
	if c.Take == "" {
		return Kit{}, fmt.Errorf("%s needs a FILE (%s) or --take", c.verb.Name, kinds)
	}
	t, err := take.Read(session.NewFiles(), filepath.ToSlash(c.Take))
	if err != nil {
		return Kit{}, err
	}
	var names []string
	for _, kit := range c.app.Kits {
		if asset.Fold(kit.Spec.Name) == asset.Fold(t.Game) {
			return kit, nil
		}
		names = append(names, kit.Spec.Name)
	}
	if t.Game == "" {
		return Kit{}, errors.New(c.Take + ` names no "game"; give the FILE to play as well`)
	}
	return Kit{}, fmt.Errorf("%s: %w; run that game's own program", c.Take, asset.Unknown("game", t.Game, names))
}

func (a App) specs() []retake.Spec {
	if a.Game != nil {
		return []retake.Spec{*a.Game}
	}
	specs := make([]retake.Spec, len(a.Kits))
	for i, kit := range a.Kits {
		specs[i] = kit.Spec
	}
	return specs
}

func (a App) extensions() (all []string) {
	for _, kit := range a.Kits {
		all = append(all, kit.Extensions...)
	}
	return all
}

func (a App) kitFor(file string) (Kit, bool) {
	for _, kit := range a.Kits {
		if slices.Contains(kit.Extensions, strings.ToLower(filepath.Ext(file))) {
			return kit, true
		}
	}
	return Kit{}, false
}

// Note tells the user something on standard error, unless --quiet was given.
func (c *Call) Note(message string) {
	if c.Quiet {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.erase()
	fmt.Fprintf(c.Stderr, "note: %s\n", message)
}

// PrintJSON prints a result as one line.
func PrintJSON[T any](out io.Writer, value T) error { return json.NewEncoder(out).Encode(value) }
