package balance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb"
)

const maxBattles = 10_000_000

// Verb returns `ebb balance`.
func Verb() cli.Verb {
	return cli.Verb{
		Name:     "balance",
		Summary:  "Fight every pairing from both sides, and write a report page with its data",
		Examples: []string{"balance --battles 200 -o report.html", "balance --arena ring", "balance --weapon bow", "balance --report report.json"},
		Define: func(flags *flag.FlagSet) cli.Action {
			var o Options
			flags.IntVar(&o.Battles, "battles", 200, "fight `N` seeds for each pairing and side")
			flags.IntVar(&o.Battles, "runs", 200, "same as battles")
			flags.StringVar(&o.Weapon, "weapon", "", "only the pairings of the weapon with this `NAME`")
			saved := flags.String("report", "", "fight nothing; rebuild the page from this JSON `FILE`")
			return func(ctx context.Context, c *cli.Call) error { return run(ctx, c, o, *saved) }
		},
	}
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

func run(ctx context.Context, c *cli.Call, o Options, saved string) error {
	pagePath := cmp.Or(c.Output(), withExtension(cmp.Or(saved, "report"), ".html"))
	switch ending := strings.ToLower(filepath.Ext(pagePath)); {
	case ending != ".html" && ending != ".htm":
		return fmt.Errorf("-o %s: the name must end in .html; the data is saved beside it", pagePath)
	case o.Battles < 1 || o.Battles > maxBattles:
		return fmt.Errorf("--battles %d: give a whole number from 1 to %d", o.Battles, maxBattles)
	case saved != "" && o.Weapon != "":
		return errors.New("--report shows all of its data; --weapon limits what is fought")
	case cmp.Or(c.Options()["goal"], "knockout") != "knockout":
		return errors.New("balance measures knockouts; sim counts the wins of a match with any goal")
	case c.Options()["matchup"] != "" || c.Options()["match"] != "" || c.Options()["weapons"] != "" || c.Take() != "":
		return errors.New("balance fights every pairing of built-in weapons; --weapon narrows that, and fair tries yours against them")
	}
	var data *Data
	var err error
	if saved == "" {
		data, pagePath, err = measureAndSave(ctx, c, o, pagePath)
	} else if data, err = load(saved); c.Options()["rules"]+c.Options()["arena"] != "" {
		err = errors.New("--report shows its data under the rules and in the arena that it was measured with")
	}
	if err != nil {
		return err
	}
	html, err := data.Page()
	if err == nil {
		err = c.WriteFile(pagePath, html)
	}
	if err != nil {
		return err
	}
	if c.JSON() {
		return json.NewEncoder(c.Stdout()).Encode(data)
	}
	for _, s := range data.Standings() {
		fmt.Fprintf(c.Stdout(), "%s  %-10s %.1f%%\n", s.Tier(), s.Weapon, s.Percent())
	}
	for _, t := range data.Targets() {
		fmt.Fprintf(c.Stdout(), "%-6s  %s: %s\n", t.Verdict, t.Want, t.Got)
	}
	fmt.Fprintf(c.Stdout(), "%s: %d fights\n", pagePath, data.SuddenDeaths().Fights)
	return nil
}

func load(path string) (*Data, error) {
	text, err := asset.Text(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, err
	}
	data, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// measureAndSave fights, and saves the data beside the page. It returns the page's name, which may have changed.
func measureAndSave(ctx context.Context, c *cli.Call, o Options, page string) (*Data, string, error) {
	var err error
	o.Seed, o.Arena, o.Jobs, o.Progress = c.Seed(), c.Options()["arena"], c.Jobs(), c.Progress("fighting")
	if o.Rules, err = ebb.AskedRules(c.Options()); err != nil {
		return nil, "", err
	}
	data, err := Plan(o)
	if err != nil {
		return nil, "", err
	}
	if page, err = place(c, data, o, page); err != nil {
		return nil, "", err
	}
	path := withExtension(page, ".json")
	if err := cmp.Or(c.WriteFile(page, nil), c.WriteFile(path, nil)); err != nil {
		return nil, "", err
	}
	if err := data.Measure(ctx, o); err != nil {
		return nil, "", err
	}
	text, err := json.Marshal(data)
	if err != nil {
		return nil, "", err
	}
	return data, page, c.WriteFile(path, append(text, '\n'))
}

// place returns the name for a page. A report is replaced only by one that measures all that it did.
func place(c *cli.Call, d *Data, o Options, page string) (string, error) {
	beside := func(word string) (string, error) {
		other := withExtension(page, "-"+strings.ToLower(word)+filepath.Ext(page))
		c.Note(fmt.Sprintf("%s reports on other fights, so this report is %s", page, other))
		return place(c, d, o, other)
	}
	path := withExtension(page, ".json")
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		if info, err := os.Stat(page); err == nil && info.Size() > 0 && c.Output() == "" { // its data was tidied away
			return beside("new")
		}
		return page, nil
	}
	old, err := load(path)
	switch {
	case err != nil:
		return "", fmt.Errorf("the data would replace %s, which is some other file; choose another -o", path)
	case old.Rules != d.Rules:
		return beside(fmt.Sprint("rules-", d.Rules))
	case old.Arena != d.Arena:
		return beside(cmp.Or(d.Arena, "box"))
	case d.Partial() && !slices.EqualFunc(old.Pairings, d.Pairings, func(a, b Pairing) bool { return a.matchup() == b.matchup() }):
		return beside(strings.TrimSpace(o.Weapon))
	case old.Seed != d.Seed:
		return beside(fmt.Sprint("seed-", d.Seed))
	case old.Battles > d.Battles:
		return beside(fmt.Sprint(d.Battles, "-battles"))
	}
	return page, nil
}
