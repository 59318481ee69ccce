package glyph

import (
	"encoding/binary"
	"slices"
	"sort"
	"unicode/utf8"

	"eliasnaur.com/font/noto/emoji/color"
)

// table is a part of a font, from some offset on. The emoji font is compiled in and
// the tests read every glyph, so nothing here validates it. Looking up in place
// touches a few pages of its 10 MB, where a general parser would copy it whole.
type table []byte

func (t table) u16(at int) int { return int(binary.BigEndian.Uint16(t[at:])) }
func (t table) u32(at int) int { return int(binary.BigEndian.Uint32(t[at:])) }

// follow returns the table that the 16-bit offset at that place points to.
func (t table) follow(at int) table { return t[t.u16(at):] }

func fontTable(tag string) table {
	font := table(color.TTF)
	for i := range font.u16(4) {
		if entry := font[12+16*i:]; string(entry[:4]) == tag {
			return font[entry.u32(8):]
		}
	}
	return nil
}

// glyphOf returns a character's glyph, or 0.
func glyphOf(r rune) int {
	const segmentedCoverage = 12
	cmap := fontTable("cmap")
	for i := range cmap.u16(2) {
		sub := cmap[cmap.u32(8+8*i):]
		if sub.u16(0) != segmentedCoverage {
			continue
		}
		groups, n := sub[16:], sub.u32(12)
		g := sort.Search(n, func(g int) bool { return groups.u32(12*g+4) >= int(r) })
		if g < n && groups.u32(12*g) <= int(r) {
			return groups.u32(12*g+8) + int(r) - groups.u32(12*g)
		}
	}
	return 0
}

// ligature returns the one glyph that stands for the whole sequence, or 0. All
// real sequences are in the first lookup; the others only supply a stand-in for
// unknown flags.
func ligature(glyphs []int) int {
	sub := fontTable("GSUB").follow(8).follow(2).follow(6)
	index, ok := covered(sub.follow(2), glyphs[0])
	if !ok {
		return 0
	}
	set := sub.follow(6 + 2*index)
	var rest []int
	for i := range set.u16(0) {
		entry := set.follow(2 + 2*i)
		rest = rest[:0]
		for j := range entry.u16(2) - 1 {
			rest = append(rest, entry.u16(4+2*j))
		}
		if slices.Equal(rest, glyphs[1:]) {
			return entry.u16(0)
		}
	}
	return 0
}

// covered returns a glyph's place in a coverage table, which lists glyphs or ranges of them.
func covered(coverage table, glyph int) (int, bool) {
	isList := coverage.u16(0) == 1
	for i := range coverage.u16(2) {
		if isList {
			if coverage.u16(4+2*i) == glyph {
				return i, true
			}
		} else if r := coverage[4+6*i:]; r.u16(0) <= glyph && glyph <= r.u16(2) {
			return r.u16(4) + glyph - r.u16(0), true
		}
	}
	return 0, false
}

// pictureOf returns a glyph's PNG file, or nil.
func pictureOf(glyph int) []byte {
	const metricsBytes = 5
	index := fontTable("CBLC")
	ranges := index[index.u32(8):]
	for i := range index.u32(16) {
		r := ranges[8*i:]
		if glyph < r.u16(0) || glyph > r.u16(2) {
			continue
		}
		sub := ranges[r.u32(4):]
		offsets := sub[8+4*(glyph-r.u16(0)):]
		if offsets.u32(0) == offsets.u32(4) {
			return nil
		}
		data := fontTable("CBDT")[sub.u32(4)+offsets.u32(0)+metricsBytes:]
		return data[4:][:data.u32(0)]
	}
	return nil
}

// findEmoji returns the glyph of exactly one emoji, or 0.
func findEmoji(emoji string) int {
	var glyphs []int
	var last rune
	for _, r := range emoji {
		if r != textStyle && r != emojiStyle {
			glyphs, last = append(glyphs, glyphOf(r)), r
		}
	}
	switch {
	case len(glyphs) > 1:
		return ligature(glyphs)
	case last < utf8.RuneSelf: // the font has digits only to build keycaps from
		return 0
	default:
		return glyphs[0]
	}
}
