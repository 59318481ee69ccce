package glyph

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eliasnaur.com/font/noto/emoji/color"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/retake-engine/retake/fmath"
)

// gopher is a private character that only the Go fonts have.
const gopher = "\uf800"

func with(t testing.TB, f *Fonts, file []byte) *Fonts {
	t.Helper()
	f, err := f.With(file)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Capitals stand for Hebrew letters, and # for an Arabic digit.
func TestDirections(t *testing.T) {
	swap := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	for text, want := range map[string]string{
		"ab AB cd":      "ab BA cd",
		"AB cd CD":      "DC cd BA",
		"AB 12 CD!":     "!DC 12 BA",
		"ab AB 12 cd":   "ab 12 BA cd",
		"ab AB 1.5% cd": "ab 1.5% BA cd",
		"ab AB 12. cd":  "ab 12 BA. cd",
		"ab 12 AB":      "ab 12 BA",
		"ab # AB":       "ab BA #",
		"\u200fab AB":   "BA ab\u200f",
	} {
		runes := []rune(swap(text, "A", "א", "B", "ב", "C", "ג", "D", "ד", "#", "٣"))
		var runs []run
		for i, level := range levels(runes) {
			runs = append(runs, run{start: i, level: level})
		}
		reorder(runs)
		got := ""
		for _, r := range runs {
			got += string([]rune(text)[r.start])
		}
		if got != want {
			t.Errorf("%q is seen as %q, want %q", text, got, want)
		}
	}
}

func TestAMissingCharacterIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"a한":         `no font has "한" (U+D55C), which is Hangul (Korean); give a font that has it with --font FILE, such as Noto Sans KR`,
		"张":          "Han (Chinese)",
		"ש":          "such as Noto Sans Hebrew from fonts.google.com/noto, or install one (on Debian and Ubuntu, fonts-noto-core)",
		"a\nक्ष":     "Devanagari",
		"\U0001fae9": "an emoji newer than Unicode 15.0",
		gopher:       "a private character",
		"\u0378":     "in no script",
	} {
		if err := builtIn.Check(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if err := builtIn.Check("Zoë\tカエル سلام\r\n👩🏽‍🚀 🐦‍🔥 🇯🇵 1️⃣\u200d"); err != nil {
		t.Error(err)
	}
}

// renamed returns a font with one of its tables under another tag.
func renamed(file []byte, from, to string) []byte {
	return bytes.Replace(file, []byte(from), []byte(to), 1)
}

func TestBadFontsAreRefused(t *testing.T) {
	for want, file := range map[string][]byte{
		"not a TTF":   []byte("hello, world"),
		"not a TTF, ": nil,
		"WOFF":        []byte("wOF2...."),
		"cut short":   goregular.TTF[:len(goregular.TTF)/2],
		"damaged":     renamed(goregular.TTF, "cmap", "cmaq"),
		"no outlines": renamed(goregular.TTF, "glyf", "glyg"),
		"vector art":  renamed(renamed(color.TTF, "CBDT", "COLR"), "CBLC", "CFF "),
	} {
		if _, err := builtIn.With(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGivenFontComesFirstAtTheSizeAskedFor(t *testing.T) {
	f := with(t, with(t, nil, goregular.TTF), gomonobold.TTF)
	if narrow, wide := f.SmoothWidth("HiH", false), f.SmoothWidth("HWH", false); narrow != wide {
		t.Errorf("the last font given is not the first tried: %g and %g", narrow, wide)
	}
	for size := 6; size < 40; size++ {
		if box := f.set("HE", Style{Size: size}).glyphs[0].bounds(); box.Min.Y != 0 || box.Max.Y != size {
			t.Errorf("size %d: capitals in %v", size, box)
		}
	}
	if err := f.Check("カエル 🐸" + gopher); err != nil {
		t.Error(err)
	}
}

func TestAGivenEmojiFontSuppliesNewerEmoji(t *testing.T) {
	const old, newer = "\U0001fae8", "\U0001fae9"
	span := func(first, last uint32) []byte {
		return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, first), last)
	}
	f := with(t, nil, bytes.Replace(color.TTF, span(0x1fae0, 0x1fae8), span(0x1fae1, 0x1fae9), 1))
	if got := f.emojiFile(newer); got == nil || !bytes.Equal(got, builtIn.emojiFile(old)) || builtIn.emojiFile(newer) != nil {
		t.Error("the newer emoji is not the given font's alone")
	}
	if line := f.Set("1 "+newer, Style{Size: 12}); len(line.Pieces) != 2 || line.Pieces[0].Emoji || !line.Pieces[1].Emoji {
		t.Errorf("a digit and an emoji are set as %+v", line.Pieces)
	}
	for _, emoji := range []string{"👩🏽‍🚀", "🇯🇵", "1️⃣", "❤️", scotland} {
		if !bytes.Equal(f.given[0].emojiFile(emoji), builtIn.emojiFile(emoji)) {
			t.Errorf("%q has another picture", emoji)
		}
	}
	for _, text := range []string{"", " ", "1", "🇦🇦", "🐸🦊", "🐸‍🦊", "\u200d"} {
		if _, err := f.Emoji(text, 8); err == nil {
			t.Errorf("%q is an emoji", text)
		}
	}
}

func TestTheSystemsBestFontIsTheOnlyOneRead(t *testing.T) {
	folder := t.TempDir()
	var paths, read []string
	for i, file := range [][]byte{[]byte("broken"), gobolditalic.TTF, gomonobold.TTF, goregular.TTF, gobold.TTF} {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i)))
		if err := os.WriteFile(paths[i], file, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		text        string
		light       bool
		first, want []string
	}{
		{"Zoë カエル سلام 🐸", false, nil, nil},
		{gopher, false, nil, []string{"listed", paths[4]}},
		{gopher, true, nil, []string{"listed", paths[3]}},
		{gopher, false, paths[1:2], paths[1:2]},
	} {
		read = nil
		f := NewFonts(&System{
			First:     c.first,
			Installed: func() []string { read = append(read, "listed"); return paths },
			Read:      func(path string) ([]byte, error) { read = append(read, path); return os.ReadFile(path) },
		}, nil)
		if line := f.Set(c.text, Style{Size: 12, Light: c.light}); line.missing != 0 || !slices.Equal(read, c.want) {
			t.Errorf("%+v: read %v", c, read)
		}
	}
}

func TestChineseIsNotSetInTwoFonts(t *testing.T) {
	const name = "opentype/noto/NotoSansCJK-Bold.ttc"
	file := notoFont(t, name)
	f := NewFonts(&System{Installed: func() []string { return []string{"/usr/share/fonts/" + name} }, Read: func(string) ([]byte, error) { return file, nil }}, nil)
	if runs := f.split([]rune("王张小"), false); len(runs) != 1 || runs[0].face.parsed().Describe().Family != "Noto Sans CJK SC" {
		t.Errorf("got %+v", runs)
	}
}

func TestAFontWithBrokenRulesDrawsABox(t *testing.T) {
	f := with(t, nil, renamed(*heavyArabicFace.file, "GDEF", "GDEG")) // its rules for marks name sets that are gone
	if got := f.SmoothWidth("مُحَمَّد", false); got <= 0 || got > boxAdvance {
		t.Errorf("it is %g wide", got)
	}
}

func FuzzDamagedFont(f *testing.F) {
	f.Add(uint32(24), uint32(0xffffff99), uint32(300), uint32(55)) // a table of 4 GB
	f.Fuzz(func(_ *testing.T, at1, value1, at2, value2 uint32) {
		file := slices.Clone(*heavyArabicFace.file)
		binary.BigEndian.PutUint32(file[int(at1)%(len(file)-4):], value1)
		binary.BigEndian.PutUint32(file[int(at2*977)%(len(file)-4):], value2)
		if fonts, err := builtIn.With(file); err == nil {
			const text = "مُحَمَّد عبد الله (12) لا"
			for _, p := range slices.Concat(fonts.Set(text, Style{Size: 12}).Pieces, fonts.SetSmooth(text, false, fmath.V(9, 9), fmath.Vec{}).Pieces) {
				p.Paint()
			}
		}
	})
}
