// Package rewrite changes parts of a text file and keeps every other byte: its
// encoding, its byte-order mark and the ending of each line.
//
// It imports only asset.
package rewrite

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/retake-engine/retake/asset"
)

// File is a text file being changed, in memory.
type File struct {
	Name     string
	encoding encoding.Encoding
	mark     string // any byte-order marks
	original []line
	lines    []line
}

type line struct {
	text   string
	ending string // empty for the last line only
	number int    // in the original, from 1; 0 for a new line
}

// Open reads a file as [asset.Text] does.
func Open(fsys fs.FS, name string) (*File, error) {
	want, err := asset.Text(fsys, name)
	if err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	for _, e := range []encoding.Encoding{
		encoding.Nop, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		decoded, err := e.NewDecoder().String(string(data))
		text := strings.TrimLeft(decoded, "\ufeff")
		f := &File{Name: name, encoding: e, mark: decoded[:len(decoded)-len(text)], original: split(text)}
		if f.lines = f.original; err == nil && f.Text() == want && slices.Equal(f.Bytes(), data) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("%s cannot be changed without damage to its text; save it as UTF-8", name)
}

func split(text string) (lines []line) {
	for {
		i := strings.IndexAny(text, "\r\n")
		if i < 0 {
			return append(lines, line{text, "", len(lines) + 1})
		}
		ending := text[i : i+1]
		if strings.HasPrefix(text[i:], "\r\n") {
			ending = "\r\n"
		}
		lines, text = append(lines, line{text[:i], ending, len(lines) + 1}), text[i+len(ending):]
	}
}

// Text returns the text as it is now, with "\n" between its lines.
func (f *File) Text() string { return strings.Join(texts(f.lines), "\n") }

func texts(lines []line) []string {
	all := make([]string, len(lines))
	for i, l := range lines {
		all[i] = l.text
	}
	return all
}

// Bytes returns the file as it would be on disk.
func (f *File) Bytes() []byte {
	text := []byte(f.mark)
	for _, l := range f.lines {
		text = append(append(text, l.text...), l.ending...)
	}
	data, _ := f.encoding.NewEncoder().Bytes(text) // each of these can hold any text
	return data
}

// Replace puts text in place of the bytes of Text from one offset up to another.
func (f *File) Replace(from, to int, text string) {
	old := f.Text()
	now := strings.Split(old[:from]+text+old[to:], "\n")
	head, tail, most := 0, 0, min(len(now), len(f.lines))
	for head < most && now[head] == f.lines[head].text {
		head++
	}
	for head+tail < most && now[len(now)-1-tail] == f.lines[len(f.lines)-1-tail].text {
		tail++
	}
	ending := cmp.Or(f.lines[min(head, len(f.lines)-1)].ending, f.original[0].ending, "\n")
	lines := slices.Clone(f.lines[:head])
	for _, text := range now[head : len(now)-tail] {
		lines = append(lines, line{text: text})
	}
	f.lines = append(lines, f.lines[len(f.lines)-tail:]...)
	for i := range f.lines {
		f.lines[i].ending = cmp.Or(f.lines[i].ending, ending)
	}
	f.lines[len(f.lines)-1].ending = ""
}

// Cut removes some text, and with it a line on which nothing else stands.
func (f *File) Cut(from, to int) {
	text := f.Text()
	before, after := strings.TrimRight(text[:from], " \t"), strings.TrimLeft(text[to:], " \t")
	if before == "" || strings.HasSuffix(before, "\n") {
		if rest, alone := strings.CutPrefix(after, "\n"); alone {
			from, after = len(before), rest
		}
	} else if after == "" || after[0] == '\n' {
		from = len(before)
	}
	f.Replace(from, len(text)-len(after), "")
}

// Hunk is a stretch of lines that has changed.
type Hunk struct {
	// Line is where it starts in the original, from 1.
	Line int      `json:"line"`
	Old  []string `json:"old"`
	New  []string `json:"new"`
}

// Hunks lists all that has changed, from the top.
func (f *File) Hunks() (hunks []Hunk) {
	done, added := 0, []string{}
	for _, l := range append(slices.Clone(f.lines), line{number: len(f.original) + 1}) {
		if l.number == 0 {
			added = append(added, l.text)
			continue
		}
		if removed := texts(f.original[done : l.number-1]); !slices.Equal(removed, added) {
			hunks = append(hunks, Hunk{done + 1, removed, added})
		}
		done, added = l.number, []string{}
	}
	return hunks
}
