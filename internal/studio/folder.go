//go:build !release

package studio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
)

// folder is the project. Its names are relative to it, with slashes, and none leads out of it, even by a link.
type folder struct {
	dir  string
	root *os.Root
}

func openFolder(dir string) (f folder, err error) {
	if f.dir, err = filepath.Abs(dir); err != nil {
		return f, err
	}
	if err = os.MkdirAll(f.dir, 0o777); err == nil {
		f.root, err = os.OpenRoot(f.dir)
	}
	if err == nil {
		if err = f.root.MkdirAll(ownFolder, 0o777); err != nil {
			_ = f.root.Close()
		}
	}
	if err != nil {
		return f, fmt.Errorf("cannot keep the studio's work in %s: %w", dir, err)
	}
	return f, nil
}

func (f folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// shorten takes the folder's own path out of a message.
func (f folder) shorten(message string) string {
	return strings.NewReplacer(f.dir+string(filepath.Separator), "", filepath.ToSlash(f.dir)+"/", "").Replace(message)
}

func (f folder) text(name string) (string, error) { return asset.Text(f.root.FS(), name) }

func (f folder) write(name string, data []byte) error {
	if _, err := f.root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(f.path(name), data)
}

func readJSON[T any](f folder, name string, into *T) error {
	data, err := f.root.ReadFile(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func writeJSON[T any](f folder, name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.write(name, data)
}

// freeStem returns stem, perhaps with a number, such that no file has it with any of the endings.
func (f folder) freeStem(stem string, endings ...string) string {
	for n, free := 2, stem; ; n, free = n+1, fmt.Sprintf("%s-%d", stem, n) {
		if !slices.ContainsFunc(endings, func(ending string) bool { _, err := f.root.Lstat(free + ending); return err == nil }) {
			return free
		}
	}
}

// slug makes a short name for a file from any text.
func slug(text string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "untitled"
	}
	letters := []rune(strings.Join(words, "-"))
	return string(letters[:min(len(letters), longest)])
}

const plainText = "text/plain; charset=utf-8"

// servedTypes are the only files that the page is given. None of them can run as a script.
var servedTypes = map[string]string{
	".mp4": "video/mp4", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".txt": plainText, ".json": plainText,
}

func (f folder) serve(w http.ResponseWriter, r *http.Request, name string) {
	kind := servedTypes[strings.ToLower(path.Ext(name))]
	if info, err := f.root.Stat(name); kind == "" || err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	file, err := f.root.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close() //nolint:errcheck // it was only read
	w.Header().Set("Content-Type", kind)
	http.ServeContent(w, r, "", time.Time{}, file)
}

// confined is a run's view of the disk, without what lies outside the folder.
type confined struct {
	files  fs.FS
	folder folder
}

func (c confined) check(name string) error {
	inside, err := filepath.Rel(c.folder.dir, filepath.FromSlash(name))
	if err == nil {
		_, err = c.folder.root.Stat(inside)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a file in the studio's folder; copy it in", path.Base(name))
	}
	return err
}

func (c confined) Open(name string) (fs.File, error) {
	if err := c.check(name); err != nil {
		return nil, err
	}
	return c.files.Open(name)
}

func (c confined) Stat(name string) (fs.FileInfo, error) {
	if err := c.check(name); err != nil {
		return nil, err
	}
	return fs.Stat(c.files, name)
}
