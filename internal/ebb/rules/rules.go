// Package rules holds each version of the game as one data file, and reads them. A file lists its
// weapons, traits, arenas and numbers, and Go supplies named parts, so no other code asks which version it is under.
//
// It imports only the engine's public packages, the goals, the parts, classic, weapons and what those import.
package rules

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/classic"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/goal/breaking"
	"github.com/retake-engine/retake/internal/ebb/goal/escape"
	"github.com/retake-engine/retake/internal/ebb/goal/knockout"
	"github.com/retake-engine/retake/internal/ebb/goal/race"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

//go:embed *.toml
var files embed.FS

// Features that a version may have, besides those of package weapons.
const (
	// Crowds is sizes, counts, and a sudden death that suits the HP.
	Crowds = "crowds"
	Shows  = "shows"
	// Obstacles are a match file's own, in any arena.
	Obstacles = "obstacles"
	// Seasons is ladders, teams in shows, a time to fit, and episodes.
	Seasons = "seasons"
	// BriskShows open on their first fight, bill only a deciding one as a final, and score a gauntlet by how far it goes.
	BriskShows = "brisk_shows"
	// FairPicks has a show pick each fight from those with one winner, whom chance has chosen.
	FairPicks = "fair_picks"
)

// Unarmed is the weapon of a ball that has none.
const Unarmed = "nothing"

// Version is one of the files. It implements weapons.Catalog.
type Version struct {
	Number int
	// Engine is the one that it was released on.
	Engine int
	// Roster names its weapons, in order.
	Roster []string
	Traits []*world.Trait
	Arenas []*arena.Def
	// Goals start with the usual one.
	Goals   []contest.Goal
	Targets Targets
	// Story is what the score looks for, unless another is asked for.
	Story *contest.Story

	file    file
	lines   asset.Lines
	names   []string
	weapons map[string]func() *world.Gear
	pickups func() []*world.Pickup
}

// Targets are the balance that a version aims for in the box: the percent of its duels that each weapon wins, and of each pairing's.
type Targets struct {
	Wins     [2]float64 `toml:"wins"`
	Pairings [2]float64 `toml:"pairings"`
	// Snowball, if set, is the least ratio of the HP lost in a fight's last third to that in its first.
	Snowball float64 `toml:"snowball"`
}

type file struct {
	Engine    int      `toml:"engine"`
	Story     string   `toml:"story"`
	Mechanics string   `toml:"mechanics"`
	Features  []string `toml:"features"`
	Weapons   []string `toml:"weapons"`
	// Plain are the weapons that are there only to build on.
	Plain    []string       `toml:"plain"`
	Pickups  []string       `toml:"pickups"`
	Traits   []string       `toml:"traits"`
	Arenas   []string       `toml:"arenas"`
	Targets  Targets        `toml:"targets"`
	World    world.Rules    `toml:"world"`
	Standard world.Standard `toml:"standard"`
	// Goals are those that it has besides the knockout.
	Goals    []string      `toml:"goals"`
	Knockout knockout.Goal `toml:"knockout"`
	Race     race.Goal     `toml:"race"`
	Escape   escape.Goal   `toml:"escape"`
	Break    breaking.Goal `toml:"break"`
	// Own are weapons that it has in place of the files of package weapons.
	Own []weapons.PartTable `toml:"weapon"`
	// Pace and Power are by weapon, and then by arena.
	Pace  map[string]map[string]float64 `toml:"pace"`
	Power map[string]map[string]float64 `toml:"power"`
}

// Each version is read when it is first asked for, and each of its weapons likewise, so that a command pays only for what it uses.
var versions = sync.OnceValue(func() (all []func() *Version) {
	names, _ := files.ReadDir(".") // they are built in
	for i := range names {
		all = append(all, sync.OnceValue(func() *Version { return read(i + 1) }))
	}
	return all
})

// Latest returns the number of the newest version.
func Latest() int { return len(versions()) }

// Get returns a version from 1 to Latest, or for 0 the newest.
func Get(number int) *Version { return versions()[cmp.Or(number, Latest())-1]() }

// Newest returns the latest version.
func Newest() *Version { return Get(0) }

// All returns every version, from the first.
func All() (all []*Version) {
	for _, get := range versions() {
		all = append(all, get())
	}
	return all
}

// must stops at a mistake in one of the game's own files, which a test would have found.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named[T any](name string, items []T, nameOf func(T) string) T {
	return items[slices.IndexFunc(items, func(it T) bool { return nameOf(it) == name })]
}

func read(number int) *Version {
	v := &Version{Number: number, weapons: map[string]func() *world.Gear{}}
	f := &v.file
	v.lines = must(asset.TOML(files, fmt.Sprint(number, ".toml"), f))
	v.Engine, v.Roster, v.Goals, v.Targets, v.names = f.Engine, f.Weapons, []contest.Goal{f.Knockout}, f.Targets, slices.Concat(f.Weapons, f.Plain)
	f.Break.Block = func() *world.Gear { return v.Weapon(Unarmed) }
	for _, name := range f.Goals {
		v.Goals = append(v.Goals, named(name, []contest.Goal{f.Race, f.Escape, f.Break}, func(g contest.Goal) string { return g.About().Name }))
	}
	v.Story = named(f.Story, []*contest.Story{contest.Thriller, contest.Lively}, func(s *contest.Story) string { return s.Name })
	f.World.Mechanics = map[string]func(*world.Fight) world.Mechanics{"classic": classic.Mechanics, "standard": f.Standard.Mechanics}[f.Mechanics]
	for _, name := range f.Traits {
		v.Traits = append(v.Traits, named(name, trait.All(), func(t *world.Trait) string { return t.Name }))
	}
	for _, name := range f.Arenas {
		v.Arenas = append(v.Arenas, must(arena.Find(name)))
	}
	own := sync.OnceValue(func() []*world.Gear {
		r := v.reader(v.lines)
		all := r.PartWeapons(f.Own)
		return must(all, r.Err)
	})
	for _, name := range v.names {
		v.weapons[name] = sync.OnceValue(func() *world.Gear {
			if i := slices.IndexFunc(f.Own, func(t weapons.PartTable) bool { return t.Name == name }); i >= 0 {
				return v.tuned(own()[i])
			}
			return v.tuned(v.readWeapon(name))
		})
	}
	v.pickups = sync.OnceValue(v.readPickups)
	return v
}

func (v *Version) reader(lines asset.Lines) *weapons.Reader {
	return &weapons.Reader{
		Catalog: v, Lines: lines, Parts: slices.Concat(weapon.Parts(), classic.Parts()),
		Text:    func(text string) (string, error) { return text, nil },
		Picture: func(emoji string) (picture.Picture, error) { return picture.Emoji(emoji), nil },
	}
}

func (v *Version) readWeapon(name string) *world.Gear {
	var f struct {
		Weapons []weapons.PartTable `toml:"weapon"`
	}
	r := v.reader(must(asset.TOML(weapons.Files, name+".toml", &f)))
	all := r.PartWeapons(f.Weapons)
	return must(all, r.Err)[0]
}

func (v *Version) readPickups() (all []*world.Pickup) {
	var f struct {
		Pickups []weapons.PickupTable `toml:"pickup"`
	}
	if v.file.Pickups == nil {
		return nil
	}
	r := v.reader(must(asset.TOML(weapons.Files, weapons.PickupsFile, &f)))
	known := r.Pickups(f.Pickups)
	for _, name := range v.file.Pickups {
		all = append(all, named(name, must(known, r.Err), func(p *world.Pickup) string { return p.Name }))
	}
	return all
}

// tuned gives a weapon this version's numbers, in place of any that it has from its base.
func (v *Version) tuned(g *world.Gear) *world.Gear {
	g.Origin, g.Pace, g.Edge = g.Name, v.file.Pace[g.Name], maps.Clone(v.file.Power[g.Name])
	g.Power = cmp.Or(g.Edge[arena.Box().Name], 1)
	delete(g.Edge, arena.Box().Name)
	return g
}

// Has implements weapons.Catalog.
func (v *Version) Has(feature string) bool { return slices.Contains(v.file.Features, feature) }

// Names implements weapons.Catalog. It has the roster, and then the plain weapons.
func (v *Version) Names() []string { return v.names }

// AllTraits implements weapons.Catalog.
func (v *Version) AllTraits() []*world.Trait { return v.Traits }

// World implements weapons.Catalog.
func (v *Version) World() *world.Rules { return &v.file.World }

// Weapon implements weapons.Catalog. Runs share what it returns, so it must not be changed.
func (v *Version) Weapon(name string) *world.Gear {
	if get := v.weapons[name]; get != nil {
		return get()
	}
	return nil
}

// Weapons returns those of the roster, in order.
func (v *Version) Weapons() (all []*world.Gear) {
	for _, name := range v.Roster {
		all = append(all, v.Weapon(name))
	}
	return all
}

// Pickups returns the built-in ones.
func (v *Version) Pickups() []*world.Pickup { return v.pickups() }

// ArenaNames lists its arenas.
func (v *Version) ArenaNames() []string { return slices.Clone(v.file.Arenas) }

// GoalNames returns those of all goals. It reads no version, so it costs a command nothing.
func GoalNames() (names []string) {
	for _, g := range [...]contest.Goal{knockout.Goal{}, race.Goal{}, escape.Goal{}, breaking.Goal{}} {
		names = append(names, g.About().Name)
	}
	return names
}

// Goal returns the one with a name, in any letter case, or the usual one for no name.
func (v *Version) Goal(name string) (contest.Goal, error) {
	for _, g := range v.Goals {
		if name = asset.Fold(name); name == "" || name == g.About().Name {
			return g, nil
		}
	}
	if slices.Contains(GoalNames(), name) {
		return nil, fmt.Errorf("there is no goal %q", name)
	}
	return nil, asset.Unknown("goal", name, GoalNames())
}
