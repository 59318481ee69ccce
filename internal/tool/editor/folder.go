package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/session"
)

// maxEntries bounds the files and folders that are looked at.
const maxEntries = 10_000

// kind is what a file is, by its name. The editor changes these, and the objects of a Tiled map.
type kind string

const (
	scriptKind kind = "script"
	sheetKind  kind = "sheet"
	mapKind    kind = "map"
)

func kindOf(name string) kind {
	return map[string]kind{".cmd": scriptKind, ".spr": sheetKind, ".map": mapKind}[strings.ToLower(path.Ext(name))]
}

// folder is the files below one folder, as they are being edited. Names have slashes, and start there.
type folder struct {
	dir   string
	lock  *flock.Flock
	files map[string]*file
	// used has the files that a level has asked for. Of the other kinds, only those are watched.
	used map[string]bool
	// revision counts the changes.
	revision int
}

type file struct {
	stamp fs.FileInfo // nil if it is not on disk
	draft *draft      // nil if it has no unsaved work
	// version is the revision of its last change, and author the tab that made that.
	version int
	author  string
	// conflict says that it has changed on disk under its draft.
	conflict bool

	statements []gobscript.Statement
	parsedAt   int
}

// contents has files' bytes, by name. Nil means that there is no such file.
type contents map[string][]byte

func (c contents) with(name, text string) contents {
	more := contents{name: []byte(text)}
	maps.Copy(more, c)
	return more
}

func openFolder(dir string, note func(string)) (*folder, error) {
	f := &folder{dir: dir, files: map[string]*file{}, used: map[string]bool{}}
	if err := f.look(); err != nil {
		return nil, err
	}
	if err := f.openDrafts(note); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) close() {
	if f.lock != nil {
		_ = f.lock.Unlock()
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// look notices what has changed on disk. Links are not listed, so nothing outside the folder is ever written.
func (f *folder) look() error {
	stamps, count := map[string]fs.FileInfo{}, 0
	err := fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch count++; {
		case name == ".":
			return err
		case count > maxEntries:
			return fmt.Errorf("%s holds more than %d files; give the game a folder of its own", f.dir, maxEntries)
		case entry.IsDir() && (err != nil || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "."):
			stamps[name], _ = entry.Info() // nil, if it has just gone
		}
		return nil
	})
	if err != nil {
		return err
	}
	for name := range stamps {
		if f.files[name] == nil {
			f.files[name] = &file{}
		}
	}
	for name, file := range f.files {
		old, now := file.stamp, stamps[name]
		if file.stamp = now; old == nil && now == nil || old != nil && now != nil && old.Size() == now.Size() && old.ModTime().Equal(now.ModTime()) {
			continue
		}
		if file.draft != nil {
			file.conflict = file.draft.Base != digest(f.onDisk(name))
			f.revision++
		} else if kindOf(name) != "" || f.used[name] || old == nil {
			f.touch(name, "")
		}
	}
	return nil
}

func (f *folder) touch(name, author string) {
	f.revision++
	f.files[name].version, f.files[name].author = f.revision, author
}

func (f *folder) exists(name string) bool {
	file := f.files[name]
	return file != nil && (file.draft == nil && file.stamp != nil || file.draft != nil && file.draft.data != nil)
}

// names returns the files of some kinds, in order.
func (f *folder) names(kinds ...kind) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.files)), func(name string) bool {
		return !f.exists(name) || !slices.Contains(kinds, kindOf(name))
	})
}

// name returns a file's own name, for one that a script may spell in another letter case.
func (f *folder) name(spelt string) string {
	if spelt = path.Clean(spelt); f.files[spelt] != nil {
		return spelt
	}
	for name := range f.files {
		if strings.EqualFold(name, spelt) && f.exists(name) {
			return name
		}
	}
	return spelt
}

// onDisk returns nil for a file that cannot be read.
func (f *folder) onDisk(name string) []byte {
	data, err := fs.ReadFile(session.NewFiles(), filepath.ToSlash(f.path(name)))
	if err != nil {
		return nil
	}
	return data
}

func (f *folder) read(name string) []byte {
	if file := f.files[name]; file != nil && file.draft != nil {
		return file.draft.data
	}
	return f.onDisk(name)
}

// view is the disk with the drafts, and then some changes, in place of their files.
type view struct {
	*folder
	changes contents
	disk    *session.Files
}

func (f *folder) view(changes contents) fs.FS { return view{f, changes, session.NewFiles()} }

func (v view) Open(spelt string) (fs.File, error) {
	name := v.name(spelt)
	v.used[name] = true
	data, changed := v.changes[name]
	if file := v.files[name]; !changed && file != nil && file.draft != nil {
		data, changed = file.draft.data, true
	}
	full := spelt
	if !filepath.IsAbs(filepath.FromSlash(spelt)) {
		full = filepath.ToSlash(v.path(name))
	}
	if changed && data != nil {
		v.disk.Assume(contents{full: data})
	}
	opened, err := v.disk.Open(full)
	if changed && data == nil || errors.Is(err, fs.ErrNotExist) {
		return nil, &fs.PathError{Op: "open", Path: spelt, Err: fs.ErrNotExist}
	}
	return opened, err
}
