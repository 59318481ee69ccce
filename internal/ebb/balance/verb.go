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
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
)

const maxBattles = 10_000_000

// Verb returns `ebb balance`.
func Verb() cli.Verb {
	return cli.Verb{
		Name:     "balance",
		Summary:  "Fight every pairing from both sides, and write a report page with its data",
		Examples: []string{"balance --battles 200 -o report.html", "balance --weapon bow", "balance --report report.json"},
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
	case c.Options()["matchup"] != "" || c.Options()["match"] != "" || c.Take() != "":
		return errors.New("balance fights every pairing of built-in weapons; --weapon narrows that, and sim runs one match many times")
	}
	if _, err := ebb.AskedRules(c.Options(), match.Newest()); err != nil {
		return err
	}
	if err := c.WriteFile(pagePath, nil); err != nil {
		return err
	}
	var data *Data
	var err error
	if saved != "" {
		data, err = load(saved)
	} else {
		o.Seed, o.Jobs, o.Progress = c.Seed(), c.Jobs(), c.Progress("fighting")
		data, err = measureAndSave(ctx, c, o, withExtension(pagePath, ".json"))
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

func measureAndSave(ctx context.Context, c *cli.Call, o Options, path string) (*Data, error) {
	if err := c.WriteFile(path, nil); err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if _, err := load(path); err != nil {
			return nil, fmt.Errorf("the data would replace %s, which is some other file; choose another -o", path)
		}
	}
	data, err := Measure(ctx, o)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	return data, c.WriteFile(path, append(text, '\n'))
}
