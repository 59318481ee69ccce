package ebb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/trait"
)

// WeaponsVerb returns `ebb weapons`.
func WeaponsVerb() cli.Verb {
	return cli.Verb{
		Name:     "weapons",
		Summary:  "List the weapons and their numbers, the traits and the arenas",
		Examples: []string{"weapons", "weapons --rules 1 --json"},
		Define:   func(*flag.FlagSet) cli.Action { return listWeapons },
	}
}

func listWeapons(_ context.Context, c *cli.Call) error {
	options := c.Options()
	asked, err := AskedRules(options)
	if err != nil {
		return err
	}
	if delete(options, "rules"); c.Output() != "" || len(options) > 0 {
		return errors.New("weapons prints the built-in weapons, and takes only --rules and --json")
	}
	rules := match.Versions()[cmp.Or(asked, match.Newest().Version)-1]
	if !c.JSON() {
		return printWeapons(c.Stdout(), rules)
	}
	for _, k := range rules.Weapons {
		line := struct {
			Name  string `json:"name"`
			Grows string `json:"grows"`
			fight.Numbers
			Rules int `json:"rules"`
		}{k.Name, k.Label, k.Numbers, rules.Version}
		if err := json.NewEncoder(c.Stdout()).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

func printWeapons(out io.Writer, rules *fight.Rules) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "weapon\tdamage\tgrowth\tamount\theft\treach\tspin\tcooldown\tspeed\t")
	for _, k := range rules.Weapons {
		n := k.Numbers
		fmt.Fprintf(table, "%s\t%g\t%g %s\t%g\t%g\t%g\t%g\t%g\t%g\t%s\n", k.Name, n.Damage, n.Growth, k.Label, n.Amount, n.Heft, n.Reach, n.Spin, n.Cooldown, n.Speed, k.About)
	}
	fmt.Fprintf(table, "\nThese are rules %d. Each hit adds growth to the number named, and heft to the damage, which is in HP.\n", rules.Version)
	fmt.Fprintln(table, "Amount is where a weapon's own number starts. Reach is in px, spin in turns a second, cooldown in seconds, speed in px/s.")
	if rules.Version >= 2 {
		fmt.Fprintln(table, "\ntrait\tstrength\tat most\t")
		for _, t := range trait.All() {
			fmt.Fprintf(table, "%s\t%g\t%g\t%s\n", t.Name, t.Usual, t.Most, t.About)
		}
		fmt.Fprintln(table, "\narena\t")
		for _, a := range arena.All() {
			fmt.Fprintf(table, "%s\t%s\n", a.Name, a.About)
		}
	}
	return table.Flush()
}
