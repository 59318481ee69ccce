package glyph

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/text/language"
)

func facesOf(f *Fonts, text string, light bool) (faces []*face) {
	shared.Lock()
	defer shared.Unlock()
	for _, r := range f.orBuiltIn().split([]rune(text), light) {
		faces = append(faces, r.face)
	}
	return faces
}

func TestALanguageChoosesTheFormsOfHanCharacters(t *testing.T) {
	const name = "opentype/noto/NotoSansCJK-Bold.ttc"
	notoFont(t, name)
	f := NewFonts(&System{Installed: func() []string { return []string{"/usr/share/fonts/" + name} }, Read: os.ReadFile}, nil)
	for _, c := range []struct{ code, sample, want string }{
		{"zh", "", "Noto Sans CJK SC"}, {"zh-TW", "", "Noto Sans CJK TC"}, {"ko", "", "Noto Sans CJK KR"}, {"ja", "门", "Noto Sans JP"},
		{"und", "直角 门神", "Noto Sans CJK SC"}, {"und", "說話", "Noto Sans CJK TC"}, {"en", "直角", "Noto Sans JP"},
	} {
		if got := facesOf(f.In(language.Make(c.code), c.sample), "直角", false)[0].parsed().Describe().Family; got != c.want {
			t.Errorf("%s with %q has %s", c.code, c.sample, got)
		}
	}
}

func TestASelectorAloneGivesAColourEmoji(t *testing.T) {
	for _, sign := range []string{"☀", "♥", "⚠", "▶"} {
		if facesOf(nil, sign+"\ufe0f", false)[0] != nil || facesOf(nil, sign, false)[0] == nil {
			t.Errorf("%s is in colour without U+FE0F, or is not with it", sign)
		}
	}
}

func TestAnIsolatedNameStaysInItsPlace(t *testing.T) {
	runes := []rune("\u2068نمر\u2069 vs \u2068Eagle 2\u2069")
	shared.Lock()
	defer shared.Unlock()
	seen := ""
	for _, r := range builtIn.split(runes, false) {
		seen += string(slices.DeleteFunc(slices.Clone(runes[r.start:r.end]), invisible))
	}
	if seen != "نمر vs Eagle 2" {
		t.Errorf("from the left it has %q", seen)
	}
}

func TestAVariableFontHasTheWeightOfTheText(t *testing.T) {
	file, err := os.ReadFile("testdata/bars.ttf") // whose default weight is 100
	if err != nil {
		t.Fatal(err)
	}
	f := with(t, nil, file)
	stem := func(of *face) float64 {
		id, _ := of.parsed().NominalGlyph('I')
		return of.outline(id, 0).bounds().Size().X
	}
	heavy, light := facesOf(f, "I", false)[0], facesOf(f, "I", true)[0]
	if heavy.weight != bold || light.weight != regular || stem(heavy) < 1.3*stem(light) || stem(light) < 1.3*stem(f.given[0]) {
		t.Errorf("its stems are %v, %v and %v wide", stem(f.given[0]), stem(light), stem(heavy))
	}
}
