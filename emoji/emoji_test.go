package emoji

import (
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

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
			var ink image.Rectangle
			for i := 0; i < len(frame.Pix); i += 4 {
				if x, y := i%frame.Stride/4, i/frame.Stride; frame.Pix[i] != 0 {
					ink = ink.Union(image.Rect(x, y, x+1, y+1))
				}
			}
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

func FuzzSprite(f *testing.F) {
	for _, seed := range []string{"🐸", "👩🏽‍🚀", "1️⃣", "ab"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Sprite(text, 8); err == nil && s.Size() != image.Pt(8, 8) {
			t.Errorf("%q is %v", text, s.Size())
		}
	})
}
