//go:build !release

package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// place gives the files that were rendered under a hidden name their own, the video last.
// It replaces only what is cut short, or what an earlier batch wrote for a video that is gone, and nobody has changed.
func (b *Batch) place(r *record, hidden string, endings []string) error {
	var moved []string
	before, wrote := b.known[r.stem], map[string]written{}
	for _, ending := range endings {
		made, err := measure(hidden + ending)
		if err != nil {
			return err
		}
		name := b.path(r.stem + ending)
		there, _ := measure(name) // what cannot be read is nobody's
		switch wrote[ending] = made; {
		case !b.has(r.stem, ending):
			moved = append(moved, ending)
		case before == r:
			wrote[ending] = r.Wrote[ending]
		case before != nil && ending != ".mp4" && (there == before.Wrote[ending] || ending == ".json" && before.released && !before.stray):
			moved = append(moved, ending)
		case there != made:
			b.Note(name + " is not this batch's, and was kept")
		}
	}
	r.Wrote = wrote
	if err := b.writeRecord(r); err != nil {
		return err
	}
	b.held[r.number], b.known[r.stem], b.seen[r.stem] = r, r, true
	for _, ending := range moved {
		if err := os.Rename(hidden+ending, b.path(r.stem+ending)); err != nil {
			return err
		}
	}
	return nil
}

func measure(path string) (written, error) {
	file, err := os.Open(path)
	if err != nil {
		return written{}, err
	}
	defer file.Close() //nolint:errcheck // only read
	sum := sha256.New()
	n, err := io.Copy(sum, file)
	return written{n, fmt.Sprintf("%x", sum.Sum(nil))}, err
}

// cutShort reports whether a file starts as ours do, and stops before its end. Made is the size that it had, or 0 if that is not known.
func cutShort(path string, made int64) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || made > 0 && info.Size() >= made {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	size := info.Size()
	read := func(at int64) []byte {
		part := make([]byte, 16)
		n, _ := file.ReadAt(part, max(at, 0)) // the end of the file is no fault
		return part[:n]
	}
	start, end := read(0), read(size-16)
	switch filepath.Ext(path) {
	case ".png":
		return size == 0 || bytes.HasPrefix(start, []byte("\x89PNG")) && !bytes.Contains(end, []byte("IEND"))
	case ".json":
		return size == 0 || bytes.HasPrefix(start, []byte("{\n  \"format\"")) && !bytes.HasSuffix(bytes.TrimSpace(end), []byte("\n}"))
	case ".mp4":
		return size == 0 || bytes.Contains(start, []byte("ftyp")) && !wholeMP4(read, size)
	}
	return size == 0
}

// wholeMP4 reports whether a file's boxes end where it does, with the samples among them.
func wholeMP4(read func(at int64) []byte, end int64) bool {
	found := 0
	for at := int64(0); at < end; {
		header := append(read(at), make([]byte, 16)...)
		size := int64(binary.BigEndian.Uint32(header))
		if kind := string(header[4:8]); kind == "moov" || kind == "mdat" {
			found++
		}
		switch size {
		case 1:
			size = int64(binary.BigEndian.Uint64(header[8:]))
		case 0: // to the end of the file, as some editors write
			size = end - at
		}
		if size < 8 || size > end-at {
			return false
		}
		at += size
	}
	return found >= 2
}
