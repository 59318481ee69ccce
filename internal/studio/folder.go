//go:build !release

package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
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
	if f.dir, err = filepath.Abs(dir); err == nil {
		err = os.MkdirAll(f.dir, 0o777)
	}
	if err == nil { // a take's paths are right only between real places
		f.dir, err = filepath.EvalSymlinks(f.dir)
	}
	if err == nil {
		f.root, err = os.OpenRoot(f.dir)
	}
	if err != nil {
		return f, fmt.Errorf("cannot keep the studio's work in %s: %w", dir, err)
	}
	return f, nil
}

func (f folder) path(name string) string {
	if filepath.IsAbs(name) || path.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(f.dir, filepath.FromSlash(name))
}

// shorten takes the folder's own path out of a message.
func (f folder) shorten(message string) string {
	return strings.NewReplacer(f.dir+string(filepath.Separator), "", filepath.ToSlash(f.dir)+"/", "").Replace(message)
}

func (f folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

func (f folder) text(name string) (string, error) {
	name, _, err := f.find(name)
	if err != nil {
		return "", err
	}
	return asset.Text(f.root.FS(), name)
}

func (f folder) makeFolder(name string) error {
	switch _, info, err := f.find(name); {
	case errors.Is(err, fs.ErrNotExist):
		return atomicfile.Explain(name, f.root.MkdirAll(name, 0o777))
	case err == nil && !info.IsDir():
		return fmt.Errorf("the studio needs a folder named %s, and a file has that name; rename the file", name)
	default:
		return err
	}
}

// write stores text, with the line endings of the file that it replaces.
func (f folder) write(name, text string) error {
	name, _, err := f.find(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = f.makeFolder(path.Dir(name))
	} else if old, _ := f.root.ReadFile(name); err == nil && bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(f.path(name), []byte(text))
}

// claim makes an empty file, or with no ending a folder, whose name is stem or that with a number. No other
// program can then get that name. None of the further endings is in use with it either.
func (f folder) claim(stem, ending string, beside ...string) (string, error) {
	if err := f.makeFolder(path.Dir(stem)); err != nil {
		return "", err
	}
	for free := range atomicfile.Stems(stem) {
		if slices.ContainsFunc(beside, func(other string) bool { return f.has(free + other) }) {
			continue
		}
		if ending != "" {
			if claimed, err := atomicfile.Claim(f.path(free + ending)); claimed || err != nil {
				return free + ending, err
			}
		} else if err := f.root.Mkdir(free, 0o777); !errors.Is(err, fs.ErrExist) {
			return free, atomicfile.Explain(free, err)
		}
	}
	panic("unreachable")
}

// unclaim frees a name whose file is still empty.
func (f folder) unclaim(name string) {
	if info, err := f.root.Stat(name); err == nil && info.Size() == 0 {
		_ = f.root.Remove(name) // an empty file does no harm
	}
}

// slug makes a short name for a file from any text.
func slug(text string) string {
	const longest = 40
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc) || r == '\ufe0f'
	})
	letters := []rune(strings.Join(parts, "-"))
	name := cmp.Or(strings.TrimRight(string(letters[:min(len(letters), longest)]), "-"), "untitled")
	if device.MatchString(name) {
		name += "-1"
	}
	return name
}

// device finds the names that Windows keeps for itself, with any ending. A folder may be copied there, so no system gets them.
var device = regexp.MustCompile(`^(con|prn|aux|nul|(com|lpt)[\d¹²³])$`)

func stemOf(name string) string   { return strings.TrimSuffix(name, path.Ext(name)) }
func endingOf(name string) string { return strings.ToLower(path.Ext(name)) }

const plainText = "text/plain; charset=utf-8"

// servedTypes are the only files that the page is given. None of them can run as a script.
var servedTypes = map[string]string{
	".mp4": "video/mp4", ".webm": "video/webm", ".mov": "video/quicktime", ".mkv": "video/x-matroska",
	".png": "image/png", ".txt": plainText, ".json": plainText,
}

func (f folder) serve(w http.ResponseWriter, r *http.Request, name string) {
	kind := servedTypes[endingOf(name)]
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

func (f folder) writeAll(all []document) (err error) {
	for _, d := range all {
		err = errors.Join(err, f.write(d.Name, d.Text))
	}
	return err
}
