//go:build !release

package studio

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/fair"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/format/rewrite"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// FairVerb returns `ebb fair`. It is here because it edits a maker's files as the studio does.
func FairVerb() cli.Verb {
	return cli.Verb{
		Name:    "fair",
		Summary: "Tune a side or a weapon until it wins half of its fights",
		Examples: []string{
			"fair --match boss.toml -o boss.toml", "fair --match boss.toml --side Knights -o fairer.toml",
			"fair --match mine.toml --weapon magnet -o mine.toml", "fair --weapons mine.toml -o mine.toml",
		},
		Define: func(flags *flag.FlagSet) cli.Action {
			side := flags.String("side", "", "tune the side with this `NAME`, or number from 1 (default: the first with a weapon of your own, or else the first)")
			weapon := flags.String("weapon", "", "tune your weapon with this `NAME` against the roster")
			return func(ctx context.Context, c *cli.Call) error {
				t, err := newTuning(c, *side != "", *weapon)
				if err != nil {
					return err
				}
				knobs, err := t.knobs(*side, *weapon)
				if err != nil {
					return err
				}
				return t.run(ctx, c, knobs)
			}
		},
	}
}

// tuning is one of a maker's files, being made fair.
type tuning struct {
	options map[string]string
	// name is the file's path, and text what it says so far.
	name, text string
	file       *rewrite.File
	loaded     ebb.Loaded
}

// tuned is what `fair --json` prints of a knob.
type tuned struct {
	Name     string    `json:"name"`
	Fair     bool      `json:"fair"`
	OldPower []float64 `json:"old_power"`
	Power    []float64 `json:"power"`
	// These are shares. Wins is from Fights fresh seeds.
	WinsBefore float64 `json:"wins_before"`
	Wins       float64 `json:"wins"`
	Fights     int     `json:"fights"`
	// Seconds is their median length.
	Seconds float64 `json:"seconds"`
}

func newTuning(c *cli.Call, sided bool, weapon string) (t *tuning, err error) {
	t = &tuning{options: c.Options()}
	match, collection := t.options["match"], t.options["weapons"]
	switch {
	case match == "" && collection == "" || c.Take() != "" || t.options["matchup"]+t.options["cast"] != "":
		return nil, errors.New("fair changes a file; give --match FILE, or --weapons FILE for a collection")
	case sided && (weapon != "" || match == ""):
		return nil, errors.New("--side tunes a side of a --match against the others, and --weapon a weapon against the roster; give one of them")
	case c.Output() != "" && !isTOML(c.Output()):
		return nil, fmt.Errorf("-o %s: the name must end in .toml", c.Output())
	}
	if t.loaded, err = ebb.Load(t.options, c.Note); err != nil {
		return nil, err
	}
	if v := t.loaded.Show.Plan.Rules; !v.Has(weapons.Moves) {
		return nil, fmt.Errorf("fair sets the key power, which rules %d lacks; write rules = %d in the file", v.Number, rules.Latest())
	}
	// A weapon is tuned in the file that has it.
	for _, option := range []string{"match", "weapons"} {
		if name := t.loaded.Options[option]; name != "" && (t.name == "" || weapon != "" && t.weaponTable(weapon) < 0) {
			if t.file, err = rewrite.Open(t.loaded.Files, name); err != nil {
				return nil, err
			}
			t.name, t.text = name, t.file.Text()
		}
	}
	return t, nil
}

func (t *tuning) tables(name string) []tomledit.Table {
	return newDocument(t.name, t.text).Values.List(name)
}

func (t *tuning) weaponTable(name string) int {
	return slices.IndexFunc(t.tables("weapon"), func(w tomledit.Table) bool { return asset.Fold(w.Text("name")) == asset.Fold(name) })
}

// powers returns a knob's as the text has them, times a factor.
func (t *tuning) powers(k knob, factor float64) (all []float64) {
	for _, i := range k.indexes {
		power := powerOf(t.tables(k.table)[i])
		if factor != 1 {
			power = fmath.Clamp(fair.Round(power*factor), weapons.LeastPower, weapons.MostPower)
		}
		all = append(all, power)
	}
	return all
}

// turned returns the text with a knob turned.
func (t *tuning) turned(k knob, factor float64) (string, error) {
	var edits []tomledit.Edit
	for i, power := range t.powers(k, factor) {
		if factor != 1 {
			edits = append(edits, tomledit.Edit{Table: k.table, Index: k.indexes[i], Key: "power", Value: power})
		}
	}
	return tomledit.Apply(t.text, edits...)
}

// solve has the game read the very text that would be written, so that what is measured is what the maker gets.
func (t *tuning) solve(ctx context.Context, k knob, o fair.Options) (fair.Solution, error) {
	old := t.powers(k, 1)
	return fair.Solve(ctx, fair.Problem{
		Share: k.share, Least: weapons.LeastPower / slices.Min(old), Most: weapons.MostPower / slices.Max(old),
		Bouts: func(factor float64) ([]fair.Bout, error) {
			text, err := t.turned(k, factor)
			if err != nil {
				return nil, err
			}
			p := t.loaded.Show.Plan
			req := project.Request{Files: withText{t.loaded.Files, t.name, text}, Rules: p.Rules.Number, Arena: t.options["arena"], Goal: t.options["goal"], Weapons: t.loaded.Options["weapons"], Pictures: picture.Blank()}
			if match := t.loaded.Options["match"]; match != "" {
				p, err = project.Read(match, req)
			} else {
				p, err = project.Parse(ebb.DefaultMatchup, req)
			}
			if err != nil {
				return nil, err
			}
			return k.bouts(p), nil
		},
	}, o)
}

// withText is some files, with other text in one of them.
type withText struct {
	fs.FS
	name, text string
}

func (w withText) Open(name string) (fs.File, error) {
	if name == w.name {
		return fstest.MapFS{"text": {Data: []byte(w.text)}}.Open("text")
	}
	return w.FS.Open(name)
}

func (t *tuning) run(ctx context.Context, c *cli.Call, knobs []knob) error {
	if c.Output() != "" {
		if err := c.WriteFile(c.Output(), nil); err != nil {
			return err
		}
	}
	var failed []string
	for _, k := range knobs {
		o := fair.Options{Engine: t.loaded.Show.Plan.Rules.Engine, Fights: k.fights, Seed: c.Seed(), Jobs: c.Jobs(), Progress: c.Progress("tuning " + k.name)}
		s, err := t.solve(ctx, k, o)
		if err != nil {
			return err
		}
		result := tuned{k.name, s.Fair, t.powers(k, 1), t.powers(k, s.Factor), s.Before.Share(), s.After.Share(), s.After.Fights, s.After.Seconds}
		if !s.Fair {
			failed = append(failed, k.name)
		} else if t.text, err = t.turned(k, s.Factor); err != nil {
			return err
		}
		if c.JSON() {
			err = json.NewEncoder(c.Stdout()).Encode(result)
		} else {
			_, err = fmt.Fprintln(c.Stdout(), k.describe(result))
		}
		if err != nil {
			return err
		}
	}
	if len(failed) < len(knobs) {
		if err := t.write(c); err != nil {
			return err
		}
	}
	if failed != nil {
		return fmt.Errorf("no power makes %s fair, so that is unchanged; change its moves, HP or numbers", strings.Join(failed, " or "))
	}
	return nil
}

func (k knob) describe(r tuned) string {
	list := func(powers []float64) string { return strings.Trim(fmt.Sprint(slices.Compact(powers)), "[]") }
	now := fmt.Sprintf("%.0f%% of %d fresh fights%s, in about %.0f s", 100*r.Wins, r.Fights, k.against, r.Seconds)
	switch {
	case !r.Fair:
		return fmt.Sprintf("%s cannot be made to win %.0f%%: at best, with power %s, it wins %s", k.name, 100*k.share, list(r.Power), now)
	case slices.Equal(r.Power, r.OldPower):
		return fmt.Sprintf("%s is fair as it is: it wins %s", k.name, now)
	}
	return fmt.Sprintf("%s: power %s becomes %s. It won about %.0f%%, and now wins %s", k.name, list(r.OldPower), list(r.Power), 100*r.WinsBefore, now)
}

// write keeps the file's encoding and line endings, and has its paths lead to the same files.
func (t *tuning) write(c *cli.Call) error {
	if c.Output() == "" {
		c.Note("nothing was written; give -o FILE, which may be " + t.name + " itself")
		return nil
	}
	from, err := filepath.Abs(t.name)
	if err != nil {
		return err
	}
	to, err := filepath.Abs(c.Output())
	if err != nil {
		return err
	}
	text, err := newDocument(filepath.ToSlash(from), t.text).movedTo(filepath.ToSlash(filepath.Dir(to)))
	if err != nil {
		return err
	}
	t.file.Replace(0, len(t.file.Text()), text)
	return c.WriteFile(c.Output(), t.file.Bytes())
}
