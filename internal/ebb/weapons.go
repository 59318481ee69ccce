//go:build !release

package ebb

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// WeaponsVerb returns `ebb weapons`.
func WeaponsVerb() cli.Verb {
	return cli.Verb{
		Name:     "weapons",
		Summary:  "List the weapons and their numbers, the traits, pickups and arenas",
		Examples: []string{"weapons", "weapons --rules 1 --json", "weapons --weapons mine.toml", "weapons --show magnet", "weapons --schema"},
		Define: func(flags *flag.FlagSet) cli.Action {
			schema := flags.Bool("schema", false, "print the JSON Schema of match and weapon files")
			shown := flags.String("show", "", "print the file of the built-in weapon with this `NAME`")
			return func(_ context.Context, c *cli.Call) error {
				options := c.Options()
				asked, err := AskedRules(options)
				if err != nil {
					return err
				}
				delete(options, "rules")
				if delete(options, "weapons"); c.Output() != "" || len(options) > 0 {
					return errors.New("weapons only prints, and takes --rules, --weapons, --show, --schema and --json")
				}
				switch {
				case *schema:
					_, err = c.Stdout().Write(project.Schema())
					return err
				case *shown != "":
					return showWeapon(c.Stdout(), rules.Get(asked), *shown)
				}
				return listWeapons(c, rules.Get(asked))
			}
		},
	}
}

func showWeapon(out io.Writer, v *rules.Version, name string) error {
	text, err := weapons.Files.ReadFile(asset.Fold(name) + ".toml")
	if err != nil || !slices.Contains(v.Names(), asset.Fold(name)) {
		return asset.Unknown("weapon", name, v.Names())
	}
	_, err = out.Write(text)
	return err
}

func listWeapons(c *cli.Call, v *rules.Version) error {
	list := v.Weapons()
	if c.Options()["weapons"] != "" {
		loaded, err := Load(c.Options(), c.Note)
		if err != nil {
			return err
		}
		list = loaded.Show.Plan.Own
	}
	if !c.JSON() {
		return printWeapons(c.Stdout(), v, list)
	}
	for _, g := range list {
		line := struct {
			Name  string `json:"name"`
			Grows string `json:"grows"`
			world.Numbers
			Power float64 `json:"power"`
			About string  `json:"about"`
			Rules int     `json:"rules"`
		}{g.Name, g.Label, g.Numbers, g.Power, g.About, v.Number}
		if err := json.NewEncoder(c.Stdout()).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

func printWeapons(out io.Writer, v *rules.Version, list []*world.Gear) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "weapon\tdamage\tgrowth\tamount\theft\treach\tspin\tcooldown\tspeed\tpower\t")
	for _, g := range list {
		n, growth := g.Numbers, fmt.Sprint(g.Numbers.Growth, " ", g.Label)
		if set, ok := g.Moves.(*move.Set); ok && set.Shown != nil {
			growth = g.Label + ", by moves"
		}
		fmt.Fprintf(table, "%s\t%g\t%s\t%g\t%g\t%g\t%g\t%g\t%g\t%.3g\t%s\n", g.Name, n.Damage, growth, n.Amount, n.Heft, n.Reach, n.Spin, n.Cooldown, n.Speed, g.Power, g.About)
	}
	fmt.Fprintf(table, "\nThese are rules %d. Each hit adds growth to the number named, and heft to the damage, which is in HP. Power multiplies all damage.\n", v.Number)
	fmt.Fprintln(table, "Amount is where a weapon's own number starts. Reach is in px, spin in turns a second, cooldown in seconds, speed in px/s.")
	section := func(heading string, rows int, row func(i int) string) {
		for i := range rows {
			if i == 0 {
				fmt.Fprintln(table, "\n"+heading+"\t")
			}
			fmt.Fprintln(table, row(i))
		}
	}
	section("trait\tstrength\tat most", len(v.Traits), func(i int) string {
		t := v.Traits[i]
		return fmt.Sprintf("%s\t%g\t%g\t%s", t.Name, t.Usual, t.Most, t.About)
	})
	section("pickup", len(v.Pickups()), func(i int) string { return v.Pickups()[i].Name + "\t" + v.Pickups()[i].About })
	section("arena", len(v.Arenas), func(i int) string { return v.Arenas[i].Name + "\t" + v.Arenas[i].About })
	return table.Flush()
}
