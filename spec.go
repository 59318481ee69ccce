package retake

import (
	"io/fs"

	"github.com/retake-engine/retake/gfx"
)

// Spec describes a game. Only Name and New are required.
type Spec struct {
	// Name identifies the game in its takes.
	Name string
	// About is one line for --help.
	About string
	// Width and Height are the size of the picture. Zero means 480 and 270.
	Width, Height int
	// Smooth is the default for --smooth: Draw runs at the output's own size, with
	// anti-aliased edges. Load may set it. A recorded take keeps the look that it had.
	Smooth bool
	// Rules is the newest version of the game's rules; zero means 1. Raise it
	// when a change would alter the outcome of old takes, and let Load keep the
	// old rules for them. Unless [Setup.RulesFixed], Load may lower it to choose
	// older rules for a new run.
	Rules int
	// Engine pins the version of the physics and the node tree for new runs, so
	// that a seed keeps its outcome when a later engine corrects something. Zero
	// means the newest. Load may set it, and a take always runs on its own.
	Engine int
	// Options become flags, and are stored in the take.
	Options []Option
	// Actions are the game's buttons and axes.
	Actions []Action
	// Embedded is the game's own files: an embed.FS of package main. Load reads them as [Setup.Embedded].
	Embedded fs.FS
	// Modes names the render modes that Draw knows. One named "thumbnail" is
	// drawn, before the first tick, for render's --thumbnail.
	Modes []string
	// Shots is the table that the shots verb takes by default.
	Shots []Shot
	// Loudness is the default for --loudness, in LUFS. Zero leaves the mix as it is.
	Loudness float64
	// Longest is how many seconds a run may last before a verb without --to takes it
	// to be endless: up to 12 hours, and never less than the usual 10 minutes. Load may set it.
	Longest float64
	// Label starts the default name of a video. Empty means Name.
	Label string

	// Preset, if set, is called before Load. It returns the options that the files
	// named by the others ask for, as they would be typed; "seed" and the built-in
	// options count. Flags and a take win over them, and a recorded take has them all.
	Preset func(files fs.FS, options map[string]string) (map[string]string, error)
	// Load, if set, is called once for a set of options, before any run. It reads
	// files, and completes its own copy of the Spec: typically New, with a closure
	// over what it read, and perhaps the size, Shots or Label. Runs share what it
	// loads, so they must not change it.
	Load func(s *Spec, in Setup) error
	// New builds the game for one run.
	New func(r *Run) Game
}

// Setup is what [Spec.Load] is given.
type Setup struct {
	// Options holds each option's value; a Switch that is on is "true". Load may
	// rewrite a value in its standard form, which the take then stores.
	Options map[string]string
	// Files reads from disk, by the paths in Path and Document options or by ones
	// that asset.Resolve derives from them. What it returns never changes, and the
	// take lists each file read. Runs may use it too.
	Files fs.FS
	// Embedded is [Spec.Embedded]. Under play and inspect, on the machine that has the game's source, it
	// reads the files there, and saving one reloads the game. They are part of the game, so no take lists them.
	Embedded fs.FS
	// Font is what Draw's text is set in: the user's --font files, the built-in fonts,
	// and then the system's. Check and measure text with it.
	Font *gfx.Font
	// Rules is the version to play by: that of --rules or the take, or else the newest.
	Rules int
	// RulesFixed reports that --rules or the take named that version.
	RulesFixed bool
	// Recorded reports that a take is being repeated. Load must then accept all that it
	// did when the take was made, whatever it has learnt to refuse since.
	Recorded bool
	// OutcomeOnly reports that no picture or sound will be kept. Load may then do
	// without a cosmetic file that cannot be read, and say so with Note.
	OutcomeOnly bool
	// Hold has the take hold a text file of Files whole, as it does that of a Document option.
	Hold func(name string)
	// Note tells the user something, once however often it is said.
	Note func(message string)
}

// Option is a setting of a game, given as --name in any letter case. If the engine
// has a flag of that name the game's wins, and the engine's is --retake-name.
type Option struct {
	Name string
	Help string
	Kind OptionKind
	// Default is the value when none is given. PlayDefault, if set, takes its
	// place when a person starts a new run at the controls: under play and
	// inspect, with no take.
	Default     string
	PlayDefault string
	// Choices lists the values allowed, in any letter case. For a Path, it lists
	// words that are not paths.
	Choices []string
	// Cosmetic promises that the option cannot change the outcome, so a take is
	// still checked against its hash when it is changed. Load may withdraw the promise.
	Cosmetic bool
	// Excludes names an option that cannot be given together with this one.
	Excludes string
}

// OptionKind says what an option's value is.
type OptionKind int

// The kinds of option.
const (
	// Text is any text.
	Text OptionKind = iota
	// Switch is "true" or "false", and its flag needs no value.
	Switch
	// Path names a file or folder. A take stores it relative to itself.
	Path
	// Document names a text file that a take holds whole, and so repeats without.
	Document
)

// Action is a named button or axis. Letter case does not tell two apart.
type Action struct {
	Name string
	// Keys are its controls. Keyboard keys have the names that browsers use for
	// KeyboardEvent.code ("KeyA", "ArrowLeft", "Space", "Enter"); docs/playing.md
	// lists those of the mouse and gamepad ("MouseLeft", "PadA", "PadLeftX").
	Keys []string
}
