package glyph

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"

	"github.com/retake-engine/retake/internal/engine/raster"
)

// run is a stretch of a line in one face, script and direction, or one emoji.
// With neither a face nor art, no font has its characters.
type run struct {
	start, end int
	level      int
	script     language.Script
	face       *face
	art        *raster.Bitmap
}

func (r *run) rightToLeft() bool { return r.level%2 == 1 }

func (r *run) missing() bool { return r.face == nil && r.art == nil }

// tidy returns the characters of a line composed, with one kind of space and no control characters.
func tidy(text string) []rune {
	var runes []rune
	for _, r := range norm.NFC.String(text) {
		switch {
		case r == '\t':
			runes = append(runes, slices.Repeat([]rune{' '}, tabSpaces)...)
		case unicode.IsControl(r):
		case unicode.IsSpace(r) && r != '\u3000': // but for the ideographic space
			runes = append(runes, ' ')
		default:
			runes = append(runes, r)
		}
	}
	return runes
}

// isPlain reports whether the plain faces have all of a line, and no given font has any of it.
// Such a line has no emoji and runs from left to right, whatever marks it holds.
func (f *Fonts) isPlain(runes []rune) bool {
	for i, r := range runes {
		if r == emojiStyle || f.avoidsBuiltIn(r) {
			return false
		} else if invisible(r) {
			continue
		}
		if plain, _ := findFace(r, false); plain == nil && pixelPictures()[r] == nil || r != ' ' && f.givenFace(runes[i:i+1]) != nil {
			return false
		}
	}
	return true
}

func (f *Fonts) givenFace(cluster []rune) *face {
	for _, given := range f.given {
		if !given.color && given.has(cluster) {
			return given
		}
	}
	return nil
}

// graphemes returns a run for each of what a reader takes for one character.
func graphemes(runes []rune) []run {
	var all []run
	var s segmenter.Segmenter
	s.Init(runes)
	for each := s.GraphemeIterator(); each.Next(); {
		g := each.Grapheme()
		// go-text splits a joined emoji that directly follows another emoji.
		if n := len(all) - 1; n >= 0 && runes[g.Offset-1] == joiner && mayBeEmoji(runes[all[n].start]) && mayBeEmoji(g.Text[0]) {
			all[n].end += len(g.Text)
		} else {
			all = append(all, run{start: g.Offset, end: g.Offset + len(g.Text)})
		}
	}
	return all
}

// split divides a line into runs, from the left.
func (f *Fonts) split(runes []rune, light bool) []run {
	clusters := f.clusters(runes, light)
	var runs []run
	for _, c := range clusters {
		if n := len(runs) - 1; n >= 0 && c.face != nil && runs[n].face == c.face && runs[n].level == c.level && runs[n].script == c.script {
			runs[n].end = c.end
		} else {
			runs = append(runs, c)
		}
	}
	reorder(runs)
	return runs
}

// clusters returns a run for each character of a line, in the order of reading.
func (f *Fonts) clusters(runes []rune, light bool) []run {
	p := picker{Fonts: f, runes: runes, light: light, plain: f.isPlain(runes)}
	depth := make([]int, len(runes))
	if !p.plain {
		depth = levels(runes)
	}
	script := language.Common // signs take that of the letters before them, or else of the first
	if i := slices.IndexFunc(runes, hasScript); i >= 0 {
		script = language.LookupScript(runes[i])
	}
	for _, g := range graphemes(runes) {
		if hasScript(runes[g.start]) {
			script = language.LookupScript(runes[g.start])
		}
		g.level, g.script = depth[g.start], script
		if p.pick(&g); !g.missing() || g.end-g.start == 1 {
			p.picked = append(p.picked, g)
			continue
		}
		for i := g.start; i < g.end; i++ { // no font has it whole, so show its parts
			part := run{start: i, end: i + 1, level: g.level, script: script}
			p.pick(&part)
			p.picked = append(p.picked, part)
		}
	}
	if f.forms == "" {
		p.unifyHan()
	}
	for i, r := range p.picked {
		if r.face != nil && r.face.varies {
			p.picked[i].face = r.face.at(f.weight(light))
		}
	}
	return p.picked
}

func hasScript(r rune) bool {
	script := language.LookupScript(r)
	return script.Strong() && script != language.Unknown
}

// picker chooses the fonts of one line.
type picker struct {
	*Fonts
	runes  []rune
	light  bool
	plain  bool
	picked []run
}

func (p *picker) pick(r *run) {
	cluster := p.runes[r.start:r.end]
	if !p.plain {
		r.face = p.givenFace(cluster)
	}
	if r.face == nil && p.avoidsBuiltIn(cluster[0]) {
		r.face = p.installed(cluster)
	}
	for _, builtIn := range builtInFaces(p.light) {
		if r.face == nil && builtIn.has(cluster) {
			r.face = builtIn
		}
	}
	wantsColor := slices.Contains(cluster, emojiStyle) || isPictograph(cluster[0]) && !slices.Contains(cluster, textStyle)
	if !p.plain && (wantsColor || r.face == nil) && p.emojiFile(string(cluster)) != nil {
		if art, err := p.art(string(cluster)); err == nil {
			r.face, r.art = nil, art
		}
	}
	if !r.missing() || p.plain || p.system == nil {
		return
	}
	// A sign that several scripts share stays in the font of its sentence.
	if n := len(p.picked) - 1; n >= 0 && !hasScript(cluster[0]) && p.picked[n].face != nil && p.picked[n].face.has(cluster) {
		r.face = p.picked[n].face
		return
	}
	r.face = p.installed(cluster)
}

// installed returns the system's best font for a character, or nil.
func (p *picker) installed(cluster []rune) *face {
	for found := range p.system.covering(cluster, search{light: p.light, forms: cmp.Or(p.forms, simplifiedForms)}) {
		return found
	}
	return nil
}
