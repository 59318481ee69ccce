// Package session joins a game with its options, files and take, and starts any
// number of identical runs of it. Every verb begins here.
//
// It imports package retake and what is below it.
package session

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
)

// MaxSide is the limit on a game's width and height.
const MaxSide = loop.MaxSide

// Config is what the user asked for. Seed and Options win over the take.
type Config struct {
	Seed    *uint64
	Options map[string]string
	Take    string
	// Playing says that a person is at the controls. Without a take, that picks each option's PlayDefault,
	// and starts from their saved data.
	Playing bool
	// Source is the folder of the game's main package, if that is known.
	Source string
	// Silent says that nothing will be mixed, so replacement sounds need no decoding.
	Silent bool
	// OutcomeOnly says that no picture or sound will be kept, so a cosmetic file may be missing.
	OutcomeOnly bool
	Note        func(message string)
}

// Session is a game that is ready to run. It never changes, and is safe for
// concurrent use. It has no exported field, because capture.Source shares its layout.
type Session struct {
	blank   retake.Spec // before Load
	spec    retake.Spec
	config  Config
	asked   versions
	options map[string]string
	files   *Files
	source  *Files // the embedded ones, if they are read from the disk
	font    *gfx.Font
	// takeFonts are the system's fonts that the take lists.
	takeFonts []string
	// doubt is the first of the take's files that is missing or changed, though it may be cosmetic.
	doubt    error
	script   loop.Script
	stop     int
	recorded bool // the take is of a run, and was not written by hand
	density  int  // of the smooth look; 0 means the usual
	loudness float64
	sound    mix.Settings
	actions  []string
	note     func(string)
}

// Open checks the options, reads the take and loads the game.
func Open(spec retake.Spec, config Config) (*Session, error) {
	if err := CheckSpec(spec); err != nil {
		return nil, err
	}
	spec.Rules = max(spec.Rules, 1)
	s := &Session{
		blank: spec, spec: spec, config: config, options: map[string]string{},
		files: NewFiles(), script: loop.Script{Seed: 1}, note: onceEach(config.Note),
	}
	options := Options(spec)
	given, err := standardize(options, config.Options, "", "--")
	if err != nil {
		return nil, err
	}
	if config.Take != "" {
		if err := s.readTake(options, given); err != nil {
			return nil, err
		}
	}
	changed := override(options, s.options, given)
	if err := s.applyPreset(options); err != nil {
		return nil, err
	}
	// A take holds its rules beside its options, not among them.
	rulesKey := OptionKey(spec, "rules")
	if text := s.options[rulesKey]; text != "" {
		if err := s.askRules(text); err != nil {
			return nil, err
		}
	}
	if config.Seed != nil && *config.Seed != s.script.Seed {
		s.dropCheck("--seed")
		s.script.Seed = *config.Seed
	}
	for _, o := range options {
		if _, ok := s.options[o.Name]; !ok {
			s.options[o.Name] = o.Default
			if config.Playing && config.Take == "" {
				s.options[o.Name] = cmp.Or(o.PlayDefault, o.Default)
			}
		}
	}
	delete(s.options, rulesKey)
	if err := s.load(); err != nil {
		return nil, cmp.Or(s.doubt, err)
	}
	for _, o := range s.spec.Options { // as Load left them
		if !o.Cosmetic && slices.Contains(changed, o.Name) {
			s.dropCheck("--" + o.Name)
		}
	}
	if s.doubt != nil {
		if err := s.settleDoubt(); err != nil {
			return nil, err
		}
	}
	if s.HasOwnSaves() {
		s.script.SavedIn, _ = s.savedPath() // with no folder there is nothing to blame on it
		if s.script.Saved, err = s.ReadSaved(); err != nil {
			return nil, err
		}
	}
	return s, s.checkInputs()
}

func (s *Session) load() (err error) {
	embedded := s.embedded()
	if s.loudness, err = parseLoudness(s.builtIn("loudness")); err != nil {
		return err
	}
	if err := s.loadFonts(); err != nil {
		return err
	}
	spec := &s.spec
	spec.Rules = cmp.Or(s.asked.rules, spec.Rules)
	if spec.Load != nil {
		setup := retake.Setup{Options: s.options, Files: s.files, Embedded: embedded, Hold: s.files.hold, Font: s.font, Rules: spec.Rules, RulesFixed: s.asked.rules != 0, Recorded: s.recorded, OutcomeOnly: s.config.OutcomeOnly, Note: s.note}
		spec.Options = slices.Clone(spec.Options) // Load may change them
		if err := spec.Load(spec, setup); err != nil {
			return err
		}
	}
	spec.Width, spec.Height = cmp.Or(spec.Width, 480), cmp.Or(spec.Height, 270)
	if err := cmp.Or(checkLoaded(*spec), s.settleVersions()); err != nil {
		return err
	}
	s.settleLook()
	for _, slip := range slips(*spec) {
		s.note(slip)
	}
	s.actions = nil
	for _, a := range spec.Actions {
		s.actions = append(s.actions, a.Name)
	}
	if s.config.Silent {
		return nil
	}
	s.sound, err = mix.LoadReplacements(s.files, s.builtIn("music"), s.builtIn("sounds"))
	return s.spare(err)
}

// builtIn returns the value of one of the options that every game has.
func (s *Session) builtIn(name string) string { return s.options[OptionKey(s.blank, name)] }

func onceEach(note func(string)) func(string) {
	var said sync.Map
	return func(message string) {
		if _, again := said.LoadOrStore(message, true); !again && note != nil {
			note(message)
		}
	}
}

// Reload returns the session with its files read afresh, but for any whose contents are
// given by name. The new one also comes with an error, so that its Files can be watched for a repair.
func (s *Session) Reload(contents map[string][]byte) (*Session, error) {
	fresh := *s
	fresh.spec, fresh.files, fresh.options = s.blank, NewFiles(), maps.Clone(s.options)
	fresh.script.Expect, fresh.note = nil, onceEach(s.config.Note)
	for _, e := range s.files.all() {
		if e.embedded {
			fresh.files.embed(e.name, string(e.data))
		}
	}
	fresh.files.listed = s.files.listed
	fresh.files.Assume(contents)
	return &fresh, fresh.load()
}

// WithSeed returns the session with another seed. Only a take's own seed is checked against its hash.
func (s *Session) WithSeed(seed uint64) *Session {
	other := *s
	if s.script.Seed != seed {
		other.script.Seed = seed
		other.leaveTake()
	}
	return &other
}

// WithScript returns the session with other inputs and edits, such as a run's own.
func (s *Session) WithScript(script loop.Script) *Session {
	other := *s
	other.script = script
	return &other
}

// Start begins a run at tick 0.
func (s *Session) Start(mode loop.Mode) (*loop.Run, error) {
	run, _, err := s.start(mode)
	return run, err
}

func (s *Session) start(mode loop.Mode) (started *loop.Run, game retake.Game, err error) {
	config := loop.Config{Mode: mode, Script: s.script, Engine: s.spec.Engine, Name: s.spec.Name, Size: s.Size(), Actions: s.actions, Font: s.font, Note: s.note}
	started, err = loop.New(config, func(core *loop.Run) loop.Hooks {
		game = s.spec.New((*retake.Run)(core))
		return loop.Bind(core, game)
	})
	return started, game, err
}

// Spec returns the game as its Load completed it.
func (s *Session) Spec() retake.Spec { return s.spec }

// Script returns the seed, inputs and edits.
func (s *Session) Script() loop.Script { return s.script }

// Files returns the game's view of the disk.
func (s *Session) Files() *Files { return s.files }

// Stop returns the tick at which the take's run was stopped before its end, or 0.
func (s *Session) Stop() int { return s.stop }

// Limit returns how far to run in search of the end: to the take's stop, or until patience runs out.
func (s *Session) Limit() int {
	if s.script.Expect != nil {
		return cmp.Or(s.stop, max(s.Longest(), s.script.Expect.Ticks))
	}
	return cmp.Or(s.stop, s.Longest())
}

// Longest returns the ticks after which a run is taken to be endless.
func (s *Session) Longest() int { return max(loop.Patience, fmath.Round(s.spec.Longest*loop.TickRate)) }

// Sound returns the mixer's settings, and the loudness to aim for in LUFS, which is 0 for none.
func (s *Session) Sound() (mix.Settings, float64) { return s.sound, s.loudness }

// Note tells the user something, once.
func (s *Session) Note(message string) { s.note(message) }

// FileStem returns a name for this run's files, such as "saw-vs-boomerang-7". It
// holds only letters, digits and dashes, so no label can make a path of it.
func (s *Session) FileStem() string {
	const longest = 60
	words := strings.FieldsFunc(strings.ToLower(cmp.Or(s.spec.Label, s.spec.Name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return fmt.Sprintf("%.*s-%d", longest, cmp.Or(strings.Join(words, "-"), "run"), s.script.Seed)
}

// Reads reports whether path is the take being read, or one of the game's files.
func (s *Session) Reads(path string) bool {
	for _, input := range append(s.Watched(), s.config.Take) {
		if atomicfile.Same(input, path) {
			return true
		}
	}
	return false
}
