//go:build !release

package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// change is what one action on the page does to a project. It is stored unless what it changes differs from the revision that it names.
type change struct {
	ref
	// Texts replace whole files.
	Texts    map[file]string `json:"texts"`
	Edits    []edit          `json:"edits"`
	Language *string         `json:"language"`
	// Paste has weapons for the collection. The fighter with the id Holder, if any has it, gets the first.
	Paste  string `json:"paste"`
	Holder int    `json:"holder"`
	// After is made on the result. A page that is closing cannot wait to learn that revision.
	After *change `json:"after"`
}

// edit names a fighter or a weapon by its id. With, if it is not 0, is that of another to swap it with.
type edit struct {
	tomledit.Edit
	File file `json:"file"`
	ID   int  `json:"id"`
	With int  `json:"with"`
}

type edited struct {
	opened
	// Made is the revision that the change made, and Merged says that it has others' changes too.
	Made   string `json:"made"`
	Merged bool   `json:"merged"`
}

// edit stores a change even if the game refuses the result, so that half-done work survives.
func (s *studio) edit(ctx context.Context, c change) (e edited, err error) {
	if e.Made, e.Merged, err = s.store(c); err != nil {
		return e, err
	}
	if c.After != nil {
		c.After.ref = ref{c.Name, e.Made}
		return s.edit(ctx, *c.After)
	}
	e.opened, err = s.open(ctx, c.ref)
	e.Merged = e.Merged || e.Revision != e.Made
	return e, err
}

// editing is a change on its way.
type editing struct {
	*studio
	// seen is what the page saw, now what the folder has, and next what it is to have.
	seen, now, next *matchFiles
	// others are further matches that must change with it.
	others []document
}

func (s *studio) store(c change) (made string, merged bool, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	e := editing{studio: s, seen: s.history.version(c.ref), now: s.read(c.Name)}
	if e.now.unread != nil {
		return "", false, e.now.unread
	} else if e.seen == nil {
		return "", false, errChanged
	}
	e.next = new(*e.now)
	if err = e.make(c); err == nil {
		err = e.write()
	}
	if err != nil && e.next.Channel.Name != e.now.Channel.Name {
		s.folder.unclaim(e.next.Channel.Name)
	}
	return s.read(c.Name).Revision, e.seen.Revision != e.now.Revision, err
}

func (e *editing) make(c change) error {
	for f, text := range c.Texts {
		d, err := e.open(f)
		if err != nil {
			return err
		} else if text != d.Text && e.seen.file(f).Text != d.Text {
			return errChanged
		}
		*d = newDocument(d.Name, text)
	}
	for _, one := range c.Edits {
		if err := e.apply(one); err != nil {
			return err
		}
	}
	if c.Language != nil {
		d, err := e.open(channelFile)
		if err == nil {
			err = d.setLanguage(*c.Language)
		}
		return err
	}
	if c.Paste != "" {
		if err := e.paste(c.Paste, c.Holder); err != nil {
			return err
		}
	}
	if c.Texts != nil {
		return nil
	}
	return e.listCollection()
}

// open returns a file to change. A match with no channel gets a new one.
func (e *editing) open(f file) (d *document, err error) {
	switch d = e.next.file(f); {
	case e.seen.file(f).Name != e.now.file(f).Name && e.seen.file(f).Name != "":
		return nil, errChanged
	case d.Name == "":
		if d.Name, err = e.folder.claim("channel", ".toml"); err != nil {
			return nil, err
		}
		return d, e.next.Match.apply(options{"channel": d.Name}.keys(path.Dir(e.now.Match.Name), "channel")...)
	case !isTOML(d.Name):
		return nil, fmt.Errorf("%q is not a %s file", d.Name, f)
	}
	if _, err := e.folder.text(d.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return d, nil
}

// target returns what an edit changes, as a file has it. A move has no id, so the others of its list must be in their places too.
func (one edit) target(d *document) (value, setting string) {
	table := d.Values
	if i := slices.Index(d.IDs[one.Table], one.ID); i >= 0 && i < len(table.List(one.Table)) {
		table = table.List(one.Table)[i]
	}
	if items := table.List(one.Part); one.Item >= 0 && one.Item < len(items) {
		for _, item := range items {
			setting += fmt.Sprintln(item["when"], item["do"])
		}
		table = items[one.Item]
	}
	if one.Key == "" {
		return tomledit.Format(table), setting
	}
	return tomledit.Format(table[one.Key]), setting
}

func (e *editing) apply(one edit) error {
	d, err := e.open(one.File)
	if err != nil {
		return err
	}
	_, adds := one.Value.(map[string]any)
	adds = adds && one.Key == ""
	whole, ids := one.Key == "" && one.Part == "", slices.Clone(d.IDs[one.Table])
	if one.Table != "" && (!whole || !adds) {
		one.Index = slices.Index(ids, one.ID)
	}
	other := slices.Index(ids, one.With)
	was, wasAmong := one.target(e.seen.file(one.File))
	is, isAmong := one.target(e.now.file(one.File))
	switch {
	case one.Index < 0 && whole && one.With == 0:
		return nil // it has been removed already
	case one.Index < 0 || one.With != 0 && other < 0:
		return fmt.Errorf("that %s has been removed", one.Table)
	case adds || one.With != 0:
	case wasAmong != isAmong || was != is && is != tomledit.Format(one.Value):
		return errChanged
	}
	if one.Table == "weapon" && one.Part == "" && !adds && one.With == 0 && (whole || one.Key == "name") {
		if err := e.renameWeapon(d, one); err != nil {
			return err
		}
	}
	switch {
	case !whole:
	case adds:
		ids = append(ids, e.history.newID())
	case one.With != 0:
		one.Value, ids[one.Index], ids[other] = float64(other), one.With, one.ID
	default:
		one.Value, ids = nil, slices.Delete(ids, one.Index, one.Index+1)
	}
	if d.IDs = maps.Clone(d.IDs); whole && d.IDs != nil {
		d.IDs[one.Table] = ids
	}
	// A seed means a fight only under its rules.
	if one.Key == "seed" && one.Value != nil && d.Values["rules"] == nil && !project.StudioLine.MatchString(d.Text) {
		return d.apply(tomledit.Edit{Key: "rules", Value: rules.Latest()}, one.Edit)
	}
	return d.apply(one.Edit)
}

// write lets no request see some of the files changed and others not.
func (e *editing) write() error {
	e.reading.Lock()
	defer e.reading.Unlock()
	for _, f := range allFiles {
		d, old := e.next.file(f), e.now.file(f)
		if d.Text != old.Text || d.Name != old.Name {
			if err := e.folder.write(d.Name, d.Text); err != nil {
				return err
			}
		}
		if d.IDs != nil && d.Values != nil {
			e.history.keep(*d)
		}
	}
	return e.folder.writeAll(e.others)
}
