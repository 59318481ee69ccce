package shots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

// Diff compares the picture b with a, or each picture in the folder b with its
// namesake in the folder a. If any differ, it explains that in the folder dir.
func Diff(ctx context.Context, a, b, dir string, slack diff.Slack) (*Report, error) {
	entries, err := pairUp(a, b, dir)
	if err != nil {
		return nil, err
	}
	if err := each(ctx, len(entries), 0, func(i int) error { return entries[i].compareFiles(a, b, slack) }); err != nil {
		return nil, err
	}
	r, out := &Report{Shots: entries}, &output{dir: dir}
	r.explain(out, wording{title: a + " and " + b, want: "A", got: "B"})
	return r, out.write(isExplanation, func(path string) bool {
		return slices.ContainsFunc(entries, func(e Entry) bool { return atomicfile.Same(path, e.Baseline) || atomicfile.Same(path, e.Path) })
	})
}

// isExplanation reports whether a file is a diff image or a page that we wrote.
func isExplanation(path string) bool {
	name := filepath.Base(path)
	return (strings.HasPrefix(name, "diff_") || name == pageName) && signed(path)
}

func (e *Entry) compareFiles(a, b string, slack diff.Slack) error {
	switch {
	case e.Baseline == "":
		e.Status, e.Failures = Missing, []Failure{{Check: baselineCheck, Message: "it is only in " + b, got: preview(e.Path)}}
	case e.Path == "":
		e.Status, e.Failures = LeftOver, []Failure{{Check: baselineCheck, Message: "it is only in " + a, want: preview(e.Baseline)}}
	default:
		want, errA := diff.Read(session.NewFiles(), filepath.ToSlash(e.Baseline))
		got, errB := diff.Read(session.NewFiles(), filepath.ToSlash(e.Path))
		if err := cmp.Or(errA, errB); err != nil {
			return err
		}
		e.compare(want, got, slack)
	}
	return nil
}

func pairUp(a, b, dir string) ([]Entry, error) {
	folderA, errA := isFolder(a)
	folderB, errB := isFolder(b)
	switch {
	case errA != nil || errB != nil:
		return nil, cmp.Or(errA, errB)
	case folderA != folderB:
		return nil, fmt.Errorf("one of %s and %s is a folder and the other is not; give two pictures or two folders", a, b)
	case !folderA:
		return []Entry{{Label: filepath.Base(b), Baseline: a, Path: b}}, nil
	}
	inA, errA := picturesIn(a, dir)
	inB, errB := picturesIn(b, dir)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(inA)), maps.Keys(inB))
	if len(names) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a PNG, JPEG or BMP file", a, b)
	}
	slices.Sort(names)
	var entries []Entry
	for _, name := range slices.Compact(names) {
		entries = append(entries, Entry{Label: name, Baseline: inA[name], Path: inB[name]})
	}
	return entries, nil
}

func isFolder(path string) (bool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	return err == nil && info.IsDir(), err
}

// picturesIn maps the name of each picture below root to its path. It leaves
// out the folder that we write to, and our own contact sheets and diff images.
func picturesIn(root, dir string) (map[string]string, error) {
	found := map[string]string{}
	return found, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case d.IsDir() && name != "." && atomicfile.Same(path, dir):
			return fs.SkipDir
		case d.IsDir() || isExplanation(path) || d.Name() == sheetName && signed(path):
		case slices.Contains([]string{".png", ".jpg", ".jpeg", ".bmp"}, strings.ToLower(filepath.Ext(name))):
			found[name] = path
		}
		return nil
	})
}
