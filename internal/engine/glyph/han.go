package glyph

import (
	"slices"
	"strings"
	"unicode"

	scripts "github.com/go-text/typesetting/language"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/language"
)

// forms names the way in which a language writes Han characters, as the Noto fonts do.
type forms string

const japaneseForms, simplifiedForms, traditionalForms, koreanForms forms = "jp", "sc", "tc", "kr"

// families has words from the names of the other fonts that systems have for each.
var families = map[forms][]string{
	japaneseForms:    {"hiragino sans", "yu gothic", "meiryo"},
	simplifiedForms:  {"yahei", "simhei", "simsun", "wenquanyi"},
	traditionalForms: {"jhenghei", "mingliu"},
	koreanForms:      {"malgun", "sd gothic", "nanum"},
}

// suits reports whether a font's family, in lower case, has these forms.
func (s forms) suits(family string) bool {
	return slices.Contains(strings.Fields(family), string(s)) || slices.ContainsFunc(families[s], func(word string) bool { return strings.Contains(family, word) })
}

func isHan(r rune) bool { return r >= 0x2e80 && unicode.Is(unicode.Han, r) }

// In returns the fonts with one language's forms of Han characters. If the language writes none, a sample of the text decides.
func (f *Fonts) In(tag language.Tag, sample string) *Fonts {
	script, _ := tag.Script()
	wanted := map[string]forms{"Jpan": japaneseForms, "Hans": simplifiedForms, "Hant": traditionalForms, "Kore": koreanForms}[script.String()]
	if wanted == "" && !strings.ContainsFunc(sample, isHan) {
		return f
	} else if wanted == "" {
		wanted = guessForms(sample)
	}
	f = f.orBuiltIn()
	return &Fonts{given: f.given, system: f.system, missing: f.missing, watcher: f.watcher, forms: wanted}
}

// guessForms goes by the characters that Japan's usual set lacks, and by whether China's has them.
func guessForms(sample string) forms {
	found, japan, china := japaneseForms, japanese.ShiftJIS.NewEncoder(), simplifiedchinese.HZGB2312.NewEncoder()
	for _, r := range sample {
		if _, lacks := japan.String(string(r)); lacks == nil || !isHan(r) {
			continue
		} else if _, lacks := china.String(string(r)); lacks == nil {
			return simplifiedForms
		} else if !strings.ContainsFunc(sample, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
			found = traditionalForms
		}
	}
	return found
}

// avoidsBuiltIn reports whether the built-in font would give a character the wrong form.
func (f *Fonts) avoidsBuiltIn(r rune) bool {
	return f.forms != "" && f.forms != japaneseForms && f.system != nil && isHan(r)
}

// unifyHan sets all of a line's Chinese characters in one font, if the Japanese one lacks any.
func (p *picker) unifyHan() {
	i := slices.IndexFunc(p.picked, func(r run) bool {
		return r.script == scripts.Han && hasScript(p.runes[r.start]) && r.face != nil && !r.face.plain()
	})
	if i < 0 {
		return
	}
	for j := range p.picked {
		if r := &p.picked[j]; r.face == &japaneseFace && p.picked[i].face.has(p.runes[r.start:r.end]) {
			r.face = p.picked[i].face
		}
	}
}
