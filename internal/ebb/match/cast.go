package match

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
)

//go:embed casts
var casts embed.FS

// CastNames returns the names of the built-in casts.
func CastNames() []string { return []string{"countries", "animals", "foods"} }

// Member is one fighter of a cast.
type Member struct {
	Name, Face string
	// Armed reports that the cast gives it a weapon.
	Armed bool
}

func castFile(files fs.FS, cast string) (_ fs.FS, path string, builtIn bool) {
	if slices.Contains(CastNames(), cast) {
		return casts, "casts/" + cast + ".toml", true
	}
	return files, cast, false
}

// Members lists a cast: a built-in one, or the fighters of a match file.
func Members(files fs.FS, cast string) (members []Member, err error) {
	var f file
	files, path, _ := castFile(files, cast)
	_, err = asset.TOML(files, path, &f)
	for _, t := range f.Fighters {
		members = append(members, Member{t.Name, t.Face, t.Weapon != ""})
	}
	return members, err
}

// ReadCast makes a fight between some of a cast. A tie such as "brazil:spear,12:bow" names each by its name or
// its number from 1, perhaps with a weapon; an empty one means all. Whoever has no weapon gets the next built-in one.
func ReadCast(files fs.FS, cast, tie string, req Request) (*Plan, error) {
	files, path, builtIn := castFile(files, cast)
	if req.Rules == 1 {
		return nil, errors.New("--cast needs rules 2, and this run has rules 1")
	}
	// A cast plays by rules 2 for good, unless later ones are asked for.
	req.Rules = cmp.Or(req.Rules, 2)
	req.adapt = func(f *file) (err error) {
		if tie != "" {
			if f.Fighters, err = pick(f.Fighters, tie); err != nil {
				return fmt.Errorf("--tie: %w", err)
			}
			// A tie is one fight, each for itself, whatever else the file is used for.
			f.Title, f.showKeys = "", showKeys{}
		}
		weapons := Versions()[req.Rules-1].Weapons
		for i := range f.Fighters {
			t := &f.Fighters[i]
			if t.Weapon = cmp.Or(t.Weapon, weapons[i%len(weapons)].Name); builtIn {
				t.Name = req.Words.Say(t.Name)
			}
		}
		return nil
	}
	return Read(files, path, req)
}

func pick(all []fighterTable, tie string) (picked []fighterTable, err error) {
	var names []string
	for _, t := range all {
		names = append(names, t.Name)
	}
	for part := range strings.SplitSeq(tie, ",") {
		who, weapon, _ := strings.Cut(part, ":")
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(who)) })
		if i < 0 {
			i = slices.IndexFunc(names, func(name string) bool { return asset.Fold(name) == asset.Fold(who) })
		}
		if n, err := strconv.Atoi(asset.Fold(who)); err == nil && n >= 1 && n <= len(all) {
			i = n - 1
		}
		if i < 0 {
			return nil, asset.Unknown("fighter", who, names)
		}
		t := all[i]
		t.Weapon, t.Team = cmp.Or(strings.TrimSpace(weapon), t.Weapon), label{}
		picked = append(picked, t)
	}
	if len(picked) < MinFighters {
		return nil, errors.New("name two fighters or more, such as brazil:spear,japan:bow")
	}
	return picked, nil
}
