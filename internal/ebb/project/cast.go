package project

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/rules"
)

//go:embed casts
var casts embed.FS

// CastNames returns the names of the built-in casts.
func CastNames() []string { return []string{"countries", "animals", "foods"} }

// Member is one fighter of a cast.
type Member struct {
	Name, Face string
	// Weapon is empty if the cast gives it none.
	Weapon string
}

func castFile(files fs.FS, cast string) (_ fs.FS, path string) {
	if slices.Contains(CastNames(), cast) {
		return casts, "casts/" + cast + ".toml"
	}
	return files, cast
}

// Members lists a cast: a built-in one, or the fighters of a match file.
func Members(files fs.FS, cast string) ([]Member, error) {
	var f file
	files, path := castFile(files, cast)
	_, err := asset.TOML(files, path, &f)
	return f.members(), err
}

var allMembers = sync.OnceValue(func() (all []Member) {
	for _, cast := range CastNames() {
		members, _ := Members(nil, cast) // it is built in, and a test reads it
		all = append(all, members...)
	}
	return all
})

// inCast reports whether a built-in cast has a name with that face, so that it is no name of the user's own.
func inCast(name, face string) bool {
	return slices.Contains(allMembers(), Member{Name: name, Face: strings.TrimSpace(face)})
}

func (f *file) members() (all []Member) {
	for _, t := range f.Fighters {
		all = append(all, Member{t.Name, t.Face, t.Weapon})
	}
	return all
}

// ReadCast makes a fight between those of a cast whom a tie names, as draw reads it.
func ReadCast(cast, tie string, req Request) (*Plan, error) {
	files, path := castFile(req.Files, cast)
	var drawn []draft
	req.adapt = func(f *file, v *rules.Version) (err error) {
		if drawn, err = draw(f.members(), tie, spareWeapons(v, req.Goal, f)); err != nil {
			return fmt.Errorf("--tie: %w", err)
		}
		all := f.Fighters
		f.Fighters = nil
		for _, d := range drawn {
			t := all[d.Member]
			if t.Weapon = d.Weapon; tie != "" { // which is one fight, each for itself, whatever else the file is used for
				t.Team, f.Title, f.showKeys, f.Goals = label{}, "", showKeys{}, nil
			}
			f.Fighters = append(f.Fighters, t)
		}
		return nil
	}
	p, err := read(files, path, req)
	for i := 0; err == nil && i < len(p.Entries); i++ {
		p.Entries[i].Member = drawn[i].Member
	}
	return p, err
}

// spareWeapons returns those for fighters that have none.
func spareWeapons(v *rules.Version, goal string, f *file) []string {
	if needsWeapons(v, goal, f) {
		return v.Roster
	}
	return []string{rules.Unarmed}
}

// draft is a member of a cast, numbered from 0, with the weapon that it fights with.
type draft struct {
	Member int
	Weapon string
}

// draw reads a tie such as "brazil:spear,12:bow", which names each by its name or its number from 1, perhaps
// with a weapon. An empty one means all. Whoever has no weapon gets the next spare one.
func draw(cast []Member, tie string, spare []string) (drawn []draft, err error) {
	add := func(member int, weapon string) {
		drawn = append(drawn, draft{member, cmp.Or(weapon, cast[member].Weapon, spare[len(drawn)%len(spare)])})
	}
	if tie == "" {
		for i := range cast {
			add(i, "")
		}
		return drawn, nil
	}
	for part := range strings.SplitSeq(strings.NewReplacer("，", ",", "、", ",", "：", ":").Replace(tie), ",") {
		who, weapon, _ := strings.Cut(part, ":")
		i, err := findMember(cast, who)
		if err != nil {
			return nil, err
		}
		add(i, strings.TrimSpace(weapon))
	}
	if len(drawn) < MinFighters {
		return nil, errors.New("name two fighters or more, such as brazil:spear,japan:bow")
	}
	return drawn, nil
}

func findMember(cast []Member, who string) (int, error) {
	if n, err := strconv.Atoi(asset.Fold(who)); err == nil && n >= 1 && n <= len(cast) {
		return n - 1, nil
	}
	var names []string
	for _, m := range cast {
		names = append(names, m.Name)
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(who)) })
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return asset.Fold(name) == asset.Fold(who) })
	}
	if i < 0 {
		return 0, asset.Unknown("fighter", who, names)
	}
	return i, nil
}
