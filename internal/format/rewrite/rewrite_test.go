package rewrite

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func open(t *testing.T, text string) *File {
	t.Helper()
	f, err := Open(fstest.MapFS{"f": {Data: []byte(text)}}, "f")
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestOnlyTheChangedTextChanges(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			data, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
			return data
		}
	}
	for name, encode := range map[string]func(string) string{
		"UTF-8":     func(text string) string { return text },
		"marked":    func(text string) string { return "\ufeff" + text },
		"UTF-16 LE": utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": utf16(unicode.BigEndian, unicode.UseBOM),
	} {
		f := open(t, encode("one é\ntwo 2\r\nthree\r  four \nfive"))
		at := strings.Index(f.Text(), "2")
		f.Replace(at, at+1, "22\nnew")
		at = strings.Index(f.Text(), "four")
		f.Cut(at, at+len("four"))
		if got, want := string(f.Bytes()), encode("one é\ntwo 22\r\nnew\r\nthree\rfive"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if got, want := fmt.Sprint(f.Hunks()), "[{2 [two 2] [two 22 new]} {4 [  four ] []}]"; got != want {
			t.Errorf("%s: the hunks are %s, want %s", name, got, want)
		}
	}
}

func FuzzReplace(f *testing.F) {
	f.Add("a\r\nb", uint8(3), uint8(0), "\nc\n")
	f.Add("a\na\n", uint8(0), uint8(4), "")
	f.Add("", uint8(0), uint8(0), "a")
	f.Fuzz(func(t *testing.T, text string, start, length uint8, insert string) {
		file, err := Open(fstest.MapFS{"f": {Data: []byte(text)}}, "f")
		if err != nil || int(start)+int(length) > len(file.Text()) {
			return
		}
		old, from, to := file.Text(), int(start), int(start)+int(length)
		if file.Replace(from, to, insert); file.Text() != old[:from]+insert+old[to:] || (len(file.Hunks()) == 0) != (file.Text() == old) {
			t.Errorf("got %q, with the hunks %v", file.Text(), file.Hunks())
		}
	})
}
