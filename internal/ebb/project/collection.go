package project

import (
	"fmt"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// collection is the weapons and pickups that a plan can name besides the built-in ones. The first of a name wins.
type collection struct {
	weapons []*world.Gear
	pickups []*world.Pickup
}

// maxCollections is how many files a match can list.
const maxCollections = 32

// collect reads the files of --weapons and then of a match's own list. Each can build on those after it.
func (req Request) collect(v *rules.Version, listed []string) (c collection, err error) {
	paths := listed
	if req.Weapons != "" {
		paths = append([]string{req.Weapons}, listed...)
	}
	for _, path := range slices.Backward(paths) {
		var f file
		lines, err := asset.TOML(req.Files, path, &f)
		switch {
		case err != nil:
			return c, err
		case !v.Has(weapons.Moves):
			return c, fmt.Errorf("%s: there are no collections of weapons", path)
		case f.Weapons == nil && f.Pickups == nil && len(lines.Keys("")) > 0:
			return c, fmt.Errorf("%s has no [[weapon]] or [[pickup]] tables", path)
		}
		if req.Hold != nil {
			req.Hold(path)
		}
		r := (&source{Request: req, path: path, lines: lines}).reader(v, c.weapons)
		r.Weapons(f.Weapons)
		if c.weapons, c.pickups = r.Known, append(r.Pickups(f.Pickups), c.pickups...); r.Err != nil {
			return c, r.Err
		}
	}
	return c, nil
}

// pickups returns a file's own, and then those that it names.
func (r *reader) pickups(f *file, known []*world.Pickup) []*world.Pickup {
	r.Needs(weapons.Moves, "", "pickups", f.Named != nil)
	all := r.Pickups(f.Pickups)
	if f.Named == nil {
		return all
	}
	known = slices.Concat(all, known, r.version.Pickups())
	var names []string
	for _, p := range known {
		names = append(names, asset.Fold(p.Name))
	}
	for _, name := range r.list("pickups", f.Named) {
		if i := slices.Index(names, asset.Fold(name)); i < 0 {
			r.Fail("pickups", asset.Unknown("pickup", name, names))
		} else if !slices.Contains(all, known[i]) {
			all = append(all, known[i])
		}
	}
	if len(all) > weapons.MaxPickups {
		r.Fail("pickups", fmt.Errorf("this makes %d kinds of pickup; the limit is %d", len(all), weapons.MaxPickups))
	}
	return all
}
