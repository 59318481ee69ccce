package shots

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

const (
	shotPrefix = "screenshot_"
	sheetName  = "contact-sheet.png"
	pageName   = "report.html"
)

func shotName(label string) string { return shotPrefix + label + ".png" }

func encode(img image.Image) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, img) // it fails only on an empty picture, which no caller has
	return b.Bytes()
}

// signature is what a file that we wrote holds near its start. It includes the
// file's name, so a copy that someone keeps under another name is theirs.
func signature(name string) string { return "written by Retake as " + name + ";" }

// sign adds the signature to a PNG file, as a comment after its header.
func sign(file []byte, name string) []byte {
	const headerEnd = 33
	body := []byte("tEXtComment\x00" + signature(name))
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, body...), crc32.ChecksumIEEE(body))
	return slices.Concat(file[:headerEnd], chunk, file[headerEnd:])
}

// head returns the start of a regular file, or nothing.
func head(path string) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close() //nolint:errcheck // only read
	const enough = 512
	data, _ := io.ReadAll(io.LimitReader(f, enough))
	return data
}

func signed(path string) bool {
	return bytes.Contains(head(path), []byte(signature(filepath.Base(path))))
}

// list returns the names in a folder, sorted. One that does not exist has none.
func list(dir string) ([]string, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s: this is a file, not a folder", dir)
	}
	entries, err := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names, err
}

// baselineLabel returns the label of a file that looks like a baseline.
func baselineLabel(path string) (string, bool) {
	label := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), shotPrefix), ".png")
	return label, shotName(label) == filepath.Base(path) && checkLabel(label) == nil && bytes.HasPrefix(head(path), []byte(diff.Signature))
}

// output is the files for one folder, gathered so that nothing is touched until all are ready.
type output struct {
	dir   string
	files []outputFile
}

type outputFile struct {
	name string
	data []byte
}

// addPNG adds a picture and returns its path. A name that is taken gets a number.
func (o *output) addPNG(name string, file []byte) string {
	stem := strings.TrimSuffix(name, ".png")
	for n := 2; slices.ContainsFunc(o.files, func(f outputFile) bool { return strings.EqualFold(f.name, name) }); n++ {
		name = fmt.Sprintf("%s-%d.png", stem, n)
	}
	return o.add(name, sign(file, name))
}

func (o *output) add(name string, data []byte) string {
	o.files = append(o.files, outputFile{name, data})
	return filepath.Join(o.dir, name)
}

// write stores the files, and removes those of an earlier run that stale picks.
// It refuses to replace one that isInput.
func (o *output) write(stale, isInput func(path string) bool) error {
	old, err := list(o.dir)
	if err != nil {
		return err
	}
	for _, f := range o.files {
		if path := filepath.Join(o.dir, f.name); isInput(path) {
			return fmt.Errorf("cannot write %s: it is one of the files being read; choose another folder with -o", path)
		}
	}
	// Removal comes first: where case is ignored, an old name may lead to a new file.
	for _, name := range old {
		path := filepath.Join(o.dir, name)
		if !slices.ContainsFunc(o.files, func(f outputFile) bool { return f.name == name }) && stale(path) && !isInput(path) {
			if err := os.Remove(path); err != nil {
				return atomicfile.Explain(path, err)
			}
		}
	}
	for _, f := range o.files {
		if err := store(filepath.Join(o.dir, f.name), f.data); err != nil {
			return err
		}
	}
	return nil
}

func store(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return atomicfile.Explain(path, err)
	}
	return atomicfile.Write(path, data)
}

// sameFolder reports whether two paths lead to one folder, even one that is yet to be made.
func sameFolder(a, b string) bool {
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return atomicfile.Same(a, b) || errA == nil && errB == nil && absA == absB
}
