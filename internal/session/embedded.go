package session

import (
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// SourceFolder returns the folder of a Go file that is named as the runtime names it, or "" if it is not on this machine.
// A build with -trimpath has only the package's path, so ever less of that is tried from the working folder.
func SourceFolder(file string) string {
	for tail := file; tail != ""; _, tail, _ = strings.Cut(tail, "/") {
		if _, err := os.Stat(filepath.FromSlash(tail)); err == nil {
			return path.Dir(tail)
		} else if filepath.IsAbs(file) {
			break
		}
	}
	return ""
}

// embedded returns the game's own files, from its source folder if they are being worked on.
func (s *Session) embedded() fs.FS {
	s.source = NewFiles()
	built, ok := s.blank.Embedded.(embed.FS)
	if !ok || !s.config.Playing || s.config.Source == "" {
		return s.blank.Embedded
	}
	top, _ := built.ReadDir(".")
	folder := sourceFiles{s.source, s.config.Source, nil}
	for _, e := range top {
		if _, err := os.Stat(filepath.Join(folder.dir, e.Name())); err != nil {
			return built // another package's, or another program's folder
		}
		folder.top = append(folder.top, e.Name())
	}
	return folder
}

// sourceFiles is the part of a folder that a game embeds.
type sourceFiles struct {
	files *Files
	dir   string
	top   []string
}

func (f sourceFiles) locate(name string) (string, error) {
	if first, _, _ := strings.Cut(name, "/"); name != "." && !slices.Contains(f.top, first) || !fs.ValidPath(name) {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist} // as it will be in a release
	}
	return path.Join(f.dir, name), nil
}

// Open implements fs.FS.
func (f sourceFiles) Open(name string) (fs.File, error) {
	name, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	return f.files.Open(name)
}

// ReadDir implements fs.ReadDirFS.
func (f sourceFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	full, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	all, err := f.files.ReadDir(full)
	return slices.DeleteFunc(all, func(e fs.DirEntry) bool { return name == "." && !slices.Contains(f.top, e.Name()) }), err
}

// Watched returns the path of every file whose change calls for a reload.
func (s *Session) Watched() []string { return append(s.files.Asked(), s.source.Asked()...) }

// InSource returns the path of a file that the game's code names from its own folder.
func (s *Session) InSource(name string) string {
	return asset.Resolve(path.Join(s.config.Source, "main.go"), name)
}
