package session

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"github.com/retake-engine/retake/internal/base/slashpath"
	"github.com/retake-engine/retake/internal/engine/take"
)

const maxFileBytes = take.MaxBytes

// Files is the disk as a run sees it: a file is read once and then never
// changes. Unlike most fs.FS it takes absolute names and ones with "..". A name
// that matches nothing is tried in other letter cases, as it would be on Windows.
type Files struct {
	mu          sync.Mutex
	entries     map[string]*entry
	systemFonts sync.Map // of names
	held        sync.Map // of the names of text files that a take is to hold whole
	// listed is where the take's files are now.
	listed []string
}

type entry struct {
	name     string
	data     []byte
	listing  []fs.DirEntry
	isDir    bool
	err      error
	shared   unique.Handle[string] // keeps a font's data shared with other sessions
	embedded bool                  // it came from a take, not from the disk
}

// NewFiles returns a view of the disk in which nothing has been read yet.
func NewFiles() *Files { return &Files{entries: map[string]*entry{}} }

// Open implements fs.FS.
func (f *Files) Open(name string) (fs.File, error) {
	e := f.load(name)
	if e.err != nil {
		return nil, e.err
	}
	return &openFile{Reader: bytes.NewReader(e.data), entry: e}, nil
}

// Stat implements fs.StatFS without reading a regular file, so that a caller can refuse a huge one.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	f.mu.Lock()
	_, known := f.entries[slashpath.Clean(name)]
	f.mu.Unlock()
	if info, err := os.Stat(onDisk(name)); !known && err == nil && info.Mode().IsRegular() {
		return info, nil
	}
	e := f.load(name)
	if e.err != nil {
		return nil, e.err
	}
	return e, nil
}

// ReadDir implements fs.ReadDirFS.
func (f *Files) ReadDir(name string) ([]fs.DirEntry, error) {
	e := f.load(name)
	if e.err == nil && !e.isDir {
		return nil, fmt.Errorf("%s: this is a file, not a folder", name)
	}
	return slices.Clone(e.listing), e.err
}

// Asked returns the path of everything that was asked of the disk, found or not, sorted.
func (f *Files) Asked() []string {
	var paths []string
	for _, e := range f.all() {
		if !e.embedded {
			paths = append(paths, onDisk(e.name))
		}
	}
	return paths
}

func (f *Files) all() []*entry {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Values(f.entries), func(a, b *entry) int { return strings.Compare(a.name, b.name) })
}

func (f *Files) hold(name string) { f.held.Store(slashpath.Clean(name), true) }

func (f *Files) embed(name, text string) {
	f.entries[name] = &entry{name: name, data: []byte(text), embedded: true}
}

func (f *Files) load(name string) *entry {
	name = slashpath.Clean(name)
	f.mu.Lock()
	defer f.mu.Unlock()
	e := f.entries[name]
	if e == nil {
		e = &entry{name: name}
		e.err = e.read(onDisk(name))
		f.entries[name] = e
	}
	if e.err != nil && filepath.IsAbs(name) {
		return cmp.Or(f.moved(name), e)
	}
	return e
}

// moved finds a file that a document names from the root, after its folder has moved with the take.
// That is the take's file whose path ends most like it.
func (f *Files) moved(name string) (found *entry) {
	most := len(path.Base(name)) - 1
	for _, listed := range f.listed {
		for tail := listed; len(tail) > most; _, tail, _ = strings.Cut(tail, "/") {
			if e := f.entries[listed]; strings.HasSuffix(name, "/"+tail) && e != nil {
				found, most = e, len(tail)
			}
		}
	}
	return found
}

func (e *entry) read(diskPath string) error {
	info, err := os.Stat(diskPath)
	if err != nil {
		return err
	}
	if e.isDir = info.IsDir(); e.isDir {
		e.listing, err = os.ReadDir(diskPath)
		return err
	}
	tooBig := &fs.PathError{Op: "read", Path: e.name, Err: fmt.Errorf("the file is larger than the limit of %d MB", maxFileBytes>>20)}
	if info.Size() > maxFileBytes {
		return tooBig
	}
	file, err := os.Open(diskPath)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if n, err := data.ReadFrom(io.LimitReader(file, maxFileBytes+1)); err != nil {
		return err
	} else if n > maxFileBytes {
		return tooBig
	}
	e.data = data.Bytes()
	e.shareFont()
	return nil
}

// onDisk returns the system's path for a name, mending its letter case if exactly one file fits.
func onDisk(name string) string {
	p := filepath.Clean(filepath.FromSlash(name))
	if _, err := os.Lstat(p); err == nil || filepath.Dir(p) == p {
		return p
	}
	dir := onDisk(filepath.Dir(p))
	listing, _ := os.ReadDir(dir)
	listing = slices.DeleteFunc(listing, func(d fs.DirEntry) bool { return !strings.EqualFold(d.Name(), filepath.Base(p)) })
	if len(listing) != 1 {
		return p
	}
	return filepath.Join(dir, listing[0].Name())
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func (e *entry) Name() string       { return path.Base(e.name) }
func (e *entry) Size() int64        { return int64(len(e.data)) }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.isDir }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openFile struct {
	*bytes.Reader
	entry *entry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFile) Close() error               { return nil }
