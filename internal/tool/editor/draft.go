package editor

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/retake-engine/retake/internal/base/atomicfile"
)

// draftFolder keeps unsaved work. Each draft is a line of JSON, and then the file's bytes.
const draftFolder, draftEnding = ".retake-edit", ".draft"

// draft is a file's unsaved contents.
type draft struct {
	Name string `json:"name"`
	// Base is the digest of what was on disk when the work began, and empty for a new file.
	Base string `json:"base"`
	// Gone says that saving removes the file, as after its making was undone.
	Gone bool `json:"gone,omitempty"`
	data []byte
}

func digest(data []byte) string {
	if data == nil {
		return ""
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(data))
}

func (f *folder) draftPath(name string) string {
	return f.path(draftFolder + "/" + digest([]byte(name)) + draftEnding)
}

// openDrafts keeps other editors out of the folder, and takes up the work that the last one left.
func (f *folder) openDrafts(note func(string)) error {
	dir := f.path(draftFolder)
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is in the way: the editor keeps unsaved work in a folder of that name", dir)
	} else if err != nil && atomicfile.Write(filepath.Join(dir, ".gitignore"), []byte("*\n")) != nil {
		note(f.dir + " cannot be written to, so its files can only be looked at")
		return nil
	}
	f.lock = flock.New(filepath.Join(dir, "lock"))
	if got, unsupported := f.lock.TryLock(); !got && unsupported == nil { // some network drives have no locks
		return fmt.Errorf("another retake edit has %s open; use its page, or stop it first", f.dir)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if path.Ext(entry.Name()) != draftEnding {
			continue
		}
		kept := filepath.Join(dir, entry.Name())
		data, err := os.ReadFile(kept)
		d := &draft{}
		head, data, _ := bytes.Cut(data, []byte("\n"))
		if err != nil || json.Unmarshal(head, d) != nil || f.draftPath(d.Name) != kept || !f.mayWrite(d.Name) {
			note(kept + " holds no unsaved work that can be opened here, and is left as it is")
			continue
		}
		if !d.Gone {
			d.data = data
		}
		if f.files[d.Name] == nil {
			f.files[d.Name] = &file{}
		}
		f.files[d.Name].draft = d
		if err := f.write(d.Name, d.data, ""); err != nil { // it may have been saved since
			return err
		}
	}
	return err
}

// mayWrite reports whether a name is one of the folder's files, or a free one of our kinds with no link on the way to it.
func (f *folder) mayWrite(name string) bool {
	if file := f.files[name]; file != nil && file.stamp != nil {
		return true
	}
	if _, err := filepath.Localize(name); err != nil || kindOf(name) == "" {
		return false
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(f.path(dir)); err != nil || !info.IsDir() {
			return false
		}
	}
	_, err := os.Lstat(f.path(name))
	return errors.Is(err, fs.ErrNotExist)
}

// write changes a file's draft, which is on disk before it counts.
func (f *folder) write(name string, data []byte, author string) error {
	if f.files[name] == nil {
		f.files[name] = &file{}
	}
	file, disk := f.files[name], digest(f.onDisk(name))
	d := &draft{name, disk, data == nil, data}
	if file.draft != nil {
		d.Base = file.draft.Base
	}
	if digest(data) == disk {
		if err := os.Remove(f.draftPath(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		d = nil
	} else if err := f.keep(d); err != nil {
		return err
	}
	file.draft, file.conflict = d, d != nil && d.Base != disk
	f.touch(name, author)
	return nil
}

func (f *folder) keep(d *draft) error {
	head, err := json.Marshal(d)
	if err == nil {
		err = atomicfile.Write(f.draftPath(d.Name), slices.Concat(head, []byte("\n"), d.data))
	}
	if err != nil {
		return fmt.Errorf("the change to %s cannot be kept, so it was not made: %w", d.Name, err)
	}
	return nil
}

// save writes every draft or none, and returns their names.
func (f *folder) save() (names []string, err error) {
	var swaps []atomicfile.Swap
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		d := f.files[name].draft
		if d == nil {
			continue
		}
		before := f.onDisk(name)
		if digest(before) != d.Base || !f.mayWrite(name) {
			return nil, fmt.Errorf("%s has changed on disk, so nothing was saved; choose which version to keep", name)
		}
		names, swaps = append(names, name), append(swaps, atomicfile.Swap{Name: name, Path: f.path(name), Before: before, After: d.data})
	}
	if err := atomicfile.SwapAll(swaps); err != nil {
		return nil, err
	}
	for _, name := range names {
		file := f.files[name]
		file.stamp, _ = os.Stat(f.path(name))
		file.draft, file.conflict = nil, false
		_ = os.Remove(f.draftPath(name)) // one that is left equals its file, and goes at the next start
	}
	return names, nil
}

// keepMine lets a draft be saved over a file that has changed on disk, which it first copies. It returns the copy's name.
func (f *folder) keepMine(name string) (copied string, err error) {
	file, theirs := f.files[name], f.onDisk(name)
	if file == nil || !file.conflict {
		return "", errors.New("that file has not changed on disk")
	}
	if theirs != nil {
		if copied, err = atomicfile.ClaimLike(f.path(name)); err == nil {
			err = atomicfile.Write(copied, theirs)
		}
	}
	if err != nil {
		return "", err
	}
	file.draft.Base = digest(theirs)
	return filepath.Base(copied), f.write(name, file.draft.data, file.author)
}
