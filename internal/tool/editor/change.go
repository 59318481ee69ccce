package editor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/rewrite"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// change is one thing that a page asks for. Each operation reads the fields that it needs.
type change struct {
	Do    string `json:"do"`
	Group string `json:"group"`
	// Tab is who asks, and Seen the revision that it was looking at.
	Tab  string `json:"tab"`
	Seen int    `json:"seen"`

	File string `json:"file"`
	Name string `json:"name"`
	Text string `json:"text"`
	Data []byte `json:"data"`

	Page    int `json:"page"`
	Block   int `json:"block"`
	Set     int `json:"set"`
	Palette int `json:"palette"`
	Index   int `json:"index"`
	To      int `json:"to"`
	Frames  int `json:"frames"`
	Plane   int `json:"plane"`
	Script  int `json:"script"`
	Anim    int `json:"anim"`
	State   int `json:"state"`

	Color [3]uint8                 `json:"color"`
	Size  image.Point              `json:"size"`
	Rect  image.Rectangle          `json:"rect"`
	Loops bool                     `json:"loops"`
	Poses []platformer.PoseOutline `json:"poses"`
	Boxes []gobscript.Box          `json:"boxes"`
	Gob   platformer.Start         `json:"gob"`
}

// outcome is what a page is told of a change that was made.
type outcome struct {
	Note string `json:"note,omitempty"`
	// Warning is a note that stays.
	Warning string `json:"warning,omitempty"`
	// Made is the name of a new file.
	Made string `json:"made,omitempty"`
}

// job is a change being worked out. Nothing of it is in the drafts yet.
type job struct {
	*editor
	change
	outcome
	changes contents
	texts   map[string]*rewrite.File
}

// operation is one kind of change. What names it for undo.
type operation struct {
	what  string
	do    func(*job) error
	needs needs
}

// needs is what an operation asks of the level.
type needs int

const (
	// nothing lets it break the level, as typing does for a moment.
	nothing needs = iota
	// noHarm refuses it if it would break a level that loads.
	noHarm
	// soundLevel also refuses it while the level does not load, since it works from the outline.
	soundLevel
)

func operations() map[string]operation {
	return map[string]operation{
		"text":         {"the typing", (*job).setText, nothing},
		"take-theirs":  {"the return to the disk's version", (*job).takeTheirs, nothing},
		"pixels":       {"the drawing", onSheet((*job).paint), nothing},
		"add-block":    {"the new block", onSheet((*job).addBlock), nothing},
		"remove-block": {"the removal of a block", onSheet((*job).removeBlock), noHarm},
		"add-page":     {"the new page", onSheet((*job).addPage), nothing},
		"copy-page":    {"the copy of a page", onSheet((*job).copyPage), nothing},
		"move-page":    {"the move of a page", onSheet((*job).movePage), noHarm},
		"resize-page":  {"the new size of a page", onSheet((*job).resizePage), noHarm},
		"remove-page":  {"the removal of a page", onSheet((*job).removePage), noHarm},
		"compact":      {"the compacting", onSheet((*job).compact), noHarm},
		"import":       {"the import", onSheet((*job).importPicture), nothing},
		"color":        {"the change of a colour", onSheet((*job).setColor), noHarm},
		"replace":      {"the replacing of a colour", onSheet((*job).replaceColor), nothing},
		"cycle":        {"the change of a cycle", (*job).setCycle, noHarm},
		"new-sheet":    {"the new sprite file", (*job).newSheet, nothing},
		"cells":        {"the painting", onMap((*job).paintCells), nothing},
		"resize-map":   {"the new size of the map", (*job).resizeMap, soundLevel},
		"poses":        {"the change of an animation", (*job).setPoses, soundLevel},
		"boxes":        {"the change of a box", (*job).setBoxes, soundLevel},
		"masks":        {"the naming of a bit", (*job).nameMasks, noHarm},
		"add-anim":     {"the new animation", (*job).addAnim, soundLevel},
		"mirror-anim":  {"the mirrored animation", (*job).mirrorAnim, soundLevel},
		"add-state":    {"the new state", (*job).addState, soundLevel},
		"place":        {"the placing of a gob", (*job).place, soundLevel},
		"remove":       {"the removal of a gob", (*job).remove, soundLevel},
		"next":         {"the change of the next level", (*job).setNext, soundLevel},
		"backdrop":     {"the change of the backdrop", (*job).setBackdrop, soundLevel},
		"use":          {"the use of a behaviour", (*job).useBehaviour, soundLevel},
		"new-monster":  {"the new monster", (*job).newMonster, soundLevel},
		"new-level":    {"the new level", (*job).newLevel, nothing},
	}
}

func (e *editor) carryOut(c change) (out outcome, err error) {
	e.refresh()
	defer e.update()
	switch c.Do {
	case "undo":
		return out, cross(e.folder, c.Do, &e.history.undo, &e.history.redo, c.Tab)
	case "redo":
		return out, cross(e.folder, c.Do, &e.history.redo, &e.history.undo, c.Tab)
	case "save":
		return e.saveAll()
	case "open":
		e.show(e.levelFor(c.File))
		return out, nil
	case "keep-mine":
		copied, err := e.keepMine(c.File)
		if copied != "." {
			out.Warning = "The version from the disk is now in " + copied + "."
		}
		return out, err
	}
	op, known := operations()[c.Do]
	switch {
	case !known:
		return out, asset.Unknown("change", c.Do, slices.Sorted(maps.Keys(operations())))
	case op.needs == soundLevel && e.problem != nil:
		return out, fmt.Errorf("first mend this, under Behaviour: %w", e.problem)
	case op.needs == soundLevel && e.level == nil:
		return out, errors.New("no level is open; make one with New level")
	}
	j := &job{editor: e, change: c, changes: contents{}, texts: map[string]*rewrite.File{}}
	if err := op.do(j); err != nil {
		return out, err
	}
	if err := j.check(op.needs); err != nil || len(j.changes) == 0 {
		return j.outcome, err
	}
	if err := e.history.do(e.folder, j.changes, op.what, c.Group, c.Tab); err != nil {
		return out, err
	}
	if c.Do == "new-level" {
		e.show(j.Made)
	}
	return j.outcome, nil
}

func (e *editor) show(level string) {
	if level != e.current {
		e.current, e.level, e.outline = level, nil, nil
	}
}

// check gathers the changes, and leaves out those that change nothing.
func (j *job) check(n needs) error {
	for name, text := range j.texts {
		j.changes[name] = text.Bytes()
	}
	for name, data := range j.changes {
		if old := j.read(name); (old == nil) == (data == nil) && bytes.Equal(old, data) {
			delete(j.changes, name)
		} else if file := j.files[name]; file != nil && file.version > j.Seen && file.author != j.Tab {
			return fmt.Errorf("%s was changed elsewhere just before this, so this change was not made", name)
		}
	}
	if n == nothing || j.problem != nil || j.level == nil {
		return nil
	}
	if _, err := j.load(j.changes); err != nil {
		return fmt.Errorf("that would break the level: %w", err)
	}
	return nil
}

func (e *editor) saveAll() (out outcome, err error) {
	names, err := e.save()
	out.Note = "Saved " + cmp.Or(strings.Join(names, ", "), "already")
	for _, name := range names {
		if f, err := spr.Read(e.view(nil), name); err == nil {
			for number, p := range e.pagesOf(name, f) {
				if blocks := p.Unreachables(); len(blocks) > 0 {
					out.Warning += fmt.Sprintf("Page %d of %s passes tile 1,023 from block %x on. A map cannot use those tiles, and a DS would show rubbish. ", number, name, blocks[0])
				}
			}
		}
	}
	return out, err
}

// openText is a platformer.Opener.
func (j *job) openText(spelt string) (_ *rewrite.File, err error) {
	name := j.name(spelt)
	if j.texts[name] == nil {
		file, err := rewrite.Open(j.view(j.changes), name)
		if err != nil {
			return nil, err
		}
		j.texts[name] = file
	}
	return j.texts[name], nil
}

func (j *job) takeTheirs() error {
	if j.files[j.File] == nil {
		return fmt.Errorf("there is no file %.80q", j.File)
	}
	j.changes[j.File] = j.onDisk(j.File)
	return nil
}

// newName returns the name for a new file beside the level, from what was typed.
func (j *job) newName(ending string) (string, error) {
	stem := strings.TrimSpace(j.Name)
	if kindOf(stem) != "" {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	if _, err := filepath.Localize(stem); err != nil || stem[0] == '.' || strings.ContainsAny(stem, `/\:*?"“”<>|`) || strings.ContainsFunc(stem, unicode.IsControl) {
		return "", fmt.Errorf(`%.40q cannot name a file; leave out / \ : * ? " < > |, and start with a letter`, j.Name)
	}
	name := path.Join(path.Dir(j.current), stem+ending)
	if j.exists(j.name(name)) {
		return "", fmt.Errorf("there is already a file %s", j.name(name))
	}
	return name, nil
}

// within checks a number that a page gives for one of some things.
func within(what string, number, count int) error {
	if number < 0 || number >= count {
		return fmt.Errorf("there is no %s %d", what, number)
	}
	return nil
}
