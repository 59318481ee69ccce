//go:build !release

package studio

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// missingError is for a file that the folder lacks.
type missingError string

func (e missingError) Error() string { return "there is no " + string(e) + " in the studio's folder" }
func (e missingError) Unwrap() error { return fs.ErrNotExist }

// find returns the folder's own name for a path, and refuses one that leads outside.
func (f folder) find(given string) (name string, info fs.FileInfo, err error) {
	outside := fmt.Errorf("%s is outside the studio's folder; copy it in", path.Base(given))
	if name, err = filepath.Rel(f.dir, f.path(given)); err != nil || !filepath.IsLocal(name) {
		return "", nil, outside
	}
	name = f.mendCase(filepath.ToSlash(name))
	switch info, err = f.root.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return name, nil, missingError(name)
	case err != nil && strings.Contains(err.Error(), "escapes"): // package os does not export that error
		return "", nil, outside
	case err == nil && !info.IsDir() && !info.Mode().IsRegular():
		return "", nil, fmt.Errorf("%s is not an ordinary file", name)
	}
	return name, info, err
}

// mendCase tries a name that matches nothing in other letter cases, as the game does.
func (f folder) mendCase(name string) string {
	if name == "." || f.has(name) {
		return name
	}
	dir := f.mendCase(path.Dir(name))
	listing, _ := fs.ReadDir(f.root.FS(), dir) // with none, nothing fits
	if listing = slices.DeleteFunc(listing, func(d fs.DirEntry) bool { return !strings.EqualFold(d.Name(), path.Base(name)) }); len(listing) == 1 {
		return path.Join(dir, listing[0].Name())
	}
	return path.Join(dir, path.Base(name))
}

// checkTree refuses a file or folder with anything in it that leads outside. It is for code that uses the disk itself.
func (f folder) checkTree(given string) error {
	top, _, err := f.find(given)
	if err != nil {
		return err
	}
	return fs.WalkDir(f.root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.Type().IsRegular() {
			_, _, err = f.find(name)
		}
		return err
	})
}

// confined is a run's view of the disk, without what lies outside the folder.
type confined struct {
	files  fs.FS
	folder folder
}

func (c confined) Open(name string) (fs.File, error) {
	if _, _, err := c.folder.find(name); err != nil {
		return nil, err
	}
	return c.files.Open(name)
}

func (c confined) Stat(name string) (fs.FileInfo, error) {
	if _, _, err := c.folder.find(name); err != nil {
		return nil, err
	}
	return fs.Stat(c.files, name)
}

func (c confined) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, _, err := c.folder.find(name); err != nil {
		return nil, err
	}
	return fs.ReadDir(c.files, name)
}
