package emoji

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"eliasnaur.com/font/noto/emoji/color"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

func TestKindsOfEmoji(t *testing.T) {
	seen := map[int]string{}
	for _, e := range []string{"🐸", "🗡️", "👍", "👍🏽", "👩🏽‍🚀", "👨‍👩‍👧‍👦", "🏳️‍🌈", "❤️‍🔥", "🇯🇵", "🇧🇷", scotland, "1️⃣", "#️⃣", "©️", "🫎"} {
		glyph := find(e)
		if _, err := Sprite(e, 16); err != nil {
			t.Error(err)
		} else if bare := strings.ReplaceAll(e, "\ufe0f", ""); find(bare) != glyph || find(e+"\ufe0f") != glyph {
			t.Errorf("%q depends on U+FE0F", e)
		} else if twin, ok := seen[glyph]; ok {
			t.Errorf("%q looks like %q", e, twin)
		}
		seen[glyph] = e
	}
}

func TestErrorsNameTheText(t *testing.T) {
	for _, text := range []string{"", " ", "a", "frog", "1", "1\ufe0f", "é", "蛙", "🐸🦊", "🐸 ", "🐸‍🦊", "🐸🏽", "🇦🇦", "🇯🇵🇧🇷", "\u200d", "\ufe0f", "\xff", "\U000e0067", "\U0001fae9"} {
		if _, err := Sprite(text, 16); !strings.Contains(fmt.Sprint(err), fmt.Sprintf("%q is not an emoji", text)) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, size := range []int{0, -1, maxSize + 1} {
		if _, err := Sprite("🐸", size); !strings.Contains(fmt.Sprint(err), fmt.Sprint("the size is ", size)) {
			t.Errorf("size %d: %v", size, err)
		}
	}
}

func TestArtFillsItsLongerSideAndIsCentred(t *testing.T) {
	var group sync.WaitGroup
	for _, e := range []string{"🐸", "🌷", "🇯🇵", "🕯️", "➖"} {
		group.Go(func() {
			c := gfx.NewCanvas(40, 40)
			c.Sprite(Must(e, 32), fmath.V(4, 4), gfx.SpriteOptions{Flash: 1})
			frame := c.End()
			for i := 0; i < len(frame.Pix); i += 4 {
				frame.Pix[i+3] = frame.Pix[i]
			}
			ink := inkBounds(frame)
			off := ink.Min.Add(ink.Max).Sub(image.Pt(40, 40))
			if max(ink.Dx(), ink.Dy()) != 32 || max(off.X, -off.X, off.Y, -off.Y) > 1 {
				t.Errorf("%s covers %v", e, ink)
			}
		})
	}
	group.Wait()
	if n := testing.AllocsPerRun(5, func() { Must("🐸", 32) }); n != 0 {
		t.Errorf("a cached sprite costs %v allocations", n)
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
		if got := pictureOf(find(text)); got == nil || !bytes.Equal(got, want.Data) {
			t.Errorf("%+q has another picture", text)
		}
	}
}

func FuzzSprite(f *testing.F) {
	for _, seed := range []string{"🐸", "👩🏽‍🚀", scotland, "1️⃣", "ab"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Sprite(text, 8); err == nil && s.Size() != image.Pt(8, 8) {
			t.Errorf("%q is %v", text, s.Size())
		}
	})
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		art, err := load("👩🏽‍🚀")
		if err != nil {
			b.Fatal(err)
		}
		art.Shrink(24, 24)
	}
}
