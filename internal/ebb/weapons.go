package ebb

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"text/tabwriter"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
)

// WeaponsVerb returns `ebb weapons`.
func WeaponsVerb() cli.Verb {
	return cli.Verb{
		Name:     "weapons",
		Summary:  "List the weapons and their numbers, which a match file can change",
		Examples: []string{"weapons", "weapons --json"},
		Define:   func(*flag.FlagSet) cli.Action { return listWeapons },
	}
}

func listWeapons(_ context.Context, c *cli.Call) error {
	options := c.Options()
	rules, err := AskedRules(options, match.Newest())
	if err != nil {
		return err
	}
	delete(options, "rules")
	if c.Output() != "" || len(options) > 0 {
		return errors.New("weapons prints the built-in weapons, and takes only --rules and --json")
	}
	table := tabwriter.NewWriter(c.Stdout(), 0, 0, 2, ' ', 0)
	if !c.JSON() {
		fmt.Fprintln(table, "weapon\tdamage\tgrowth\treach\tspin\tcooldown\tspeed\t")
	}
	for _, w := range rules.Weapons {
		kind := fight.KindOf(w.Base)
		if !c.JSON() {
			fmt.Fprintf(table, "%s\t%d\t%g %s\t%g\t%g\t%g\t%g\t%s\n", w.Name, w.Damage, w.Growth, kind.Grows, w.Reach, w.Spin, w.Cooldown, w.Speed, kind.About)
			continue
		}
		line := struct {
			Name  string `json:"name"`
			Grows string `json:"grows"`
			match.Numbers
		}{w.Name, kind.Grows, w.Numbers}
		if err := json.NewEncoder(c.Stdout()).Encode(line); err != nil {
			return err
		}
	}
	if !c.JSON() {
		fmt.Fprintln(table, "\nDamage is in HP, growth per hit, reach in px, spin in turns a second, cooldown in seconds, speed in px/s.")
	}
	return table.Flush()
}
