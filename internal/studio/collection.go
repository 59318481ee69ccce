//go:build !release

package studio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

func isBuiltIn(weapon string) bool {
	return slices.Contains(rules.Newest().Names(), asset.Fold(weapon))
}

func (d document) hasWeapon(name string) bool {
	return slices.ContainsFunc(d.Values.List("weapon"), func(w tomledit.Table) bool { return asset.Fold(w.Text("name")) == asset.Fold(name) })
}

// renaming returns the edits that make all that names a weapon name another.
func (d document) renaming(old, name string) (edits []tomledit.Edit) {
	change := func(at tomledit.Edit, value string) {
		halves := strings.Split(value, "+")
		for i, half := range halves {
			if asset.Fold(half) == asset.Fold(old) {
				halves[i], at.Value = name, ""
			}
		}
		// A base is a built-in weapon if it can be.
		if at.Value != nil && (at.Key != "base" || !isBuiltIn(old)) {
			at.Value = strings.Join(halves, "+")
			edits = append(edits, at)
		}
	}
	for _, table := range []string{"fighter", "weapon", "pickup"} {
		for i, t := range d.Values.List(table) {
			for _, key := range []string{"weapon", "base"} {
				change(tomledit.Edit{Table: table, Index: i, Key: key}, t.Text(key))
			}
			for item, m := range t.List("move") {
				change(tomledit.Edit{Table: table, Index: i, Part: "move", Item: item, Key: "weapon"}, m.Text("weapon"))
			}
		}
	}
	return edits
}

// checkName refuses one that would take another weapon's place.
func (p *matchFiles) checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a weapon needs a name")
	case isBuiltIn(name):
		return fmt.Errorf("a built-in weapon has that name; try %q", "my "+asset.Fold(name))
	case p.Match.hasWeapon(name) || p.Weapons.hasWeapon(name) || slices.Contains([]string{"self", "other"}, asset.Fold(name)):
		return errors.New("another weapon has that name")
	case strings.Contains(asset.Fold(name), "+"):
		return errors.New("a + joins two weapons, so a name cannot have one")
	}
	return nil
}

// renameWeapon has all that hold a weapon follow an edit of its name. If it is being removed, they get its base.
func (e *editing) renameWeapon(d *document, one edit) error {
	w := d.Values.List("weapon")[one.Index]
	old, name := w.Text("name"), ""
	base, _, _ := strings.Cut(cmp.Or(w.Text("base"), old), "+")
	if one.Key == "" {
		if name = strings.TrimSpace(base); !slices.Contains(rules.Newest().Roster, asset.Fold(name)) {
			name = rules.Newest().Roster[0]
		}
	} else if name, _ = one.Value.(string); asset.Fold(name) != asset.Fold(old) {
		if err := e.next.checkName(name); err != nil {
			return err
		}
	}
	if old == "" {
		return nil
	}
	if one.Key != "" && w["base"] == nil && isBuiltIn(old) { // it had its base from its name
		if err := d.apply(tomledit.Edit{Table: "weapon", Index: one.Index, Key: "base", Value: old}); err != nil {
			return err
		}
	}
	if one.File == weaponsFile {
		if err := e.renameElsewhere(old, name, one.Key == ""); err != nil {
			return err
		}
		if match := &e.next.Match; match.collections() != nil && !match.hasWeapon(old) {
			if err := match.apply(match.renaming(old, name)...); err != nil {
				return err
			}
		}
	}
	return d.apply(d.renaming(old, name)...)
}

func (e *editing) renameElsewhere(old, name string, removing bool) error {
	for _, m := range e.matchesNaming(e.now.Weapons.Name) {
		edits := m.renaming(old, name)
		switch {
		case m.Name == e.now.Match.Name || m.hasWeapon(old) || edits == nil:
			continue
		case removing:
			return fmt.Errorf("%s has this weapon too; give that fighter another first", m.Name)
		}
		if err := m.apply(edits...); err != nil {
			return fmt.Errorf("%s: %w", m.Name, err)
		}
		e.others = append(e.others, m)
	}
	return nil
}

// listCollection has the match list its collection once it needs something from there.
func (e *editing) listCollection() error {
	match := &e.next.Match
	needed := slices.ContainsFunc(e.next.Weapons.Values.List("weapon"), func(w tomledit.Table) bool {
		name := w.Text("name")
		return name != "" && !isBuiltIn(name) && !match.hasWeapon(name) && match.renaming(name, name) != nil
	})
	named, _ := match.Values["pickups"].([]any)
	needed = needed || slices.ContainsFunc(e.next.Weapons.Values.List("pickup"), func(p tomledit.Table) bool { return slices.Contains(named, any(p.Text("name"))) })
	if !needed || match.collections() != nil {
		return nil
	}
	return match.apply(tomledit.Edit{Key: "weapons", Value: []any{pathFrom(path.Dir(match.Name), e.next.Weapons.Name)}})
}

// pastedWeapons returns the tables in a text, such as a chat's answer, each with a name that is free.
func (e *editing) pastedWeapons(text string) (d document, err error) {
	const label = "the text"
	if _, err := asset.TOML(fstest.MapFS{label: {Data: []byte(text)}}, label, &map[string]any{}); err != nil {
		return d, err
	}
	if d = newDocument("", tomledit.Tables(text, "weapon", "pickup")); d.Values.List("weapon") == nil {
		return d, errors.New("this text has no [[weapon]] in it; copy all of it, from that line on")
	}
	for i, w := range d.Values.List("weapon") {
		old := w.Text("name")
		stem := strings.ReplaceAll(cmp.Or(old, "weapon"), "+", " ")
		if isBuiltIn(old) {
			stem = "my " + old
		}
		name := stem
		for n := 2; e.next.checkName(name) != nil || name != old && d.hasWeapon(name); n++ {
			name = fmt.Sprint(stem, " ", n)
		}
		if name == old {
			continue
		}
		edits := append(d.renaming(old, name), tomledit.Edit{Table: "weapon", Index: i, Key: "name", Value: name})
		if builtIn := rules.Newest().Weapon(asset.Fold(old)); builtIn != nil && w["base"] == nil && (w["move"] == nil || builtIn.Base == builtIn) {
			edits = append(edits, tomledit.Edit{Table: "weapon", Index: i, Key: "base", Value: old})
		}
		if old == "" {
			edits = edits[len(edits)-1:]
		}
		if err := d.apply(edits...); err != nil {
			return d, err
		}
	}
	return d, nil
}

// paste refuses a weapon with a mistake, which would stop every match that lists the collection.
func (e *editing) paste(text string, holder int) error {
	added, err := e.pastedWeapons(text)
	if err != nil {
		return err
	}
	d, err := e.open(weaponsFile)
	if err != nil {
		return err
	}
	if err := d.apply(tomledit.Edit{Table: "weapon", Value: map[string]any{}}, tomledit.Edit{Table: "weapon", Index: len(d.Values.List("weapon"))}); err != nil {
		return err // it has a mistake, or is written so that no table can follow
	}
	ids := maps.Clone(d.IDs)
	*d = newDocument(d.Name, strings.TrimLeft(strings.TrimRight(d.Text, "\n")+"\n\n"+added.Text, "\n"))
	for d.IDs = ids; len(ids["weapon"]) < len(d.Values.List("weapon")); {
		ids["weapon"] = append(slices.Clip(ids["weapon"]), e.history.newID())
	}
	request := project.Request{Files: withText{e.folder.root.FS(), d.Name, d.Text}, Weapons: d.Name, Pictures: picture.Blank()}
	if _, err := project.Parse(ebb.DefaultMatchup, request); err != nil {
		return errors.New(e.next.locate(err.Error()).Message)
	}
	if holder == 0 {
		return nil
	}
	return e.apply(edit{tomledit.Edit{Table: "fighter", Key: "weapon", Value: added.Values.List("weapon")[0].Text("name")}, matchFile, holder, 0})
}
