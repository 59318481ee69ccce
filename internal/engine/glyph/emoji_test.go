package glyph

import (
	"bytes"
	"image"
	"regexp"
	"strings"
	"testing"

	"eliasnaur.com/font/noto/emoji/color"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

func TestKindsOfEmoji(t *testing.T) {
	seen := map[int]string{}
	for _, e := range []string{"🐸", "🗡️", "👍", "👍🏽", "👩🏽‍🚀", "👨‍👩‍👧‍👦", "🏳️‍🌈", "❤️‍🔥", "🇯🇵", "🇧🇷", scotland, "1️⃣", "#️⃣", "©️", "🫎"} {
		glyph := findEmoji(e)
		if _, err := builtIn.Emoji(e, 16); err != nil {
			t.Error(err)
		} else if bare := strings.ReplaceAll(e, "\ufe0f", ""); findEmoji(bare) != glyph || findEmoji(e+"\ufe0f") != glyph {
			t.Errorf("%q depends on U+FE0F", e)
		} else if twin, ok := seen[glyph]; ok {
			t.Errorf("%q looks like %q", e, twin)
		}
		seen[glyph] = e
	}
}

// A general font reader and shaper must find the same picture, for every
// character in the font and for every sequence that it joins.
func TestEveryEmojiMatchesAShaper(t *testing.T) {
	testenv.Heavy(t)
	face, err := font.ParseTTF(bytes.NewReader(color.TTF))
	if err != nil {
		t.Fatal(err)
	}
	runes, texts := map[int]rune{}, []string{}
	for all := face.Cmap.Iter(); all.Next(); {
		r, glyph := all.Char()
		runes[int(glyph)] = r
		if art, ok := face.GlyphData(glyph).(font.GlyphBitmap); ok && len(art.Data) > 0 && r > 0x7f {
			texts = append(texts, string(r))
		}
	}
	sub := fontTable("GSUB").follow(8).follow(2).follow(6)
	for glyph, first := range runes {
		if index, ok := covered(sub.follow(2), glyph); ok {
			set := sub.follow(6 + 2*index)
			for i := range set.u16(0) {
				text, entry := string(first), set.follow(2+2*i)
				for j := range entry.u16(2) - 1 {
					text += string(runes[entry.u16(4+2*j)])
				}
				texts = append(texts, text)
			}
		}
	}
	if len(texts) < 3655 { // the count of Unicode 15.0
		t.Errorf("only %d emoji", len(texts))
	}
	toneAfterJoiner := regexp.MustCompile("\u200d[🏻-🏿]")
	shaper := harfbuzz.NewFont(face)
	for _, text := range texts {
		shaped := harfbuzz.NewBuffer()
		shaped.AddRunes([]rune(text), 0, -1)
		shaped.GuessSegmentProperties()
		shaped.Shape(shaper, nil)
		glyph := shaped.Info[0].Glyph
		if runes := []rune(text); len(runes) == 1 { // alone, half a flag is shaped as an unknown flag
			glyph, _ = face.NominalGlyph(runes[0])
		}
		want, _ := face.GlyphData(glyph).(font.GlyphBitmap)
		if got := pictureOf(findEmoji(text)); got == nil || !bytes.Equal(got, want.Data) {
			t.Errorf("%+q has another picture", text)
		}
		// The font also joins some sequences that are no emoji, with a skin tone after a joiner.
		if len([]rune(text)) > 1 && !toneAfterJoiner.MatchString(text) && len(graphemes([]rune("🐸"+text+text))) != 3 {
			t.Errorf("%+q does not stay whole beside other emoji", text)
		}
	}
}

func BenchmarkFirstEmoji(b *testing.B) {
	for b.Loop() {
		art, err := decodeArt(builtIn.emojiFile("👩🏽‍🚀"))
		if err != nil {
			b.Fatal(err)
		}
		art.Shrink(image.Pt(24, 24))
	}
}
