package project

import (
	"maps"
	"testing"
)

func TestTheStudiosLineIsReadAsItWasWritten(t *testing.T) {
	for line, want := range map[string]map[string]string{
		"# Render with:": {},
		"# Render with: --loudness -16 --portrait --seed 18446744073709551615":           {"seed": "18446744073709551615", "portrait": "true", "loudness": "-16"},
		`# Render with: --channel 'Zoë'\''s $a #1.toml' --font "a b.ttf" --font=--c.otf`: {"channel": "Zoë's $a #1.toml", "font": "a b.ttf\n--c.otf"},
		"#\u00a0render With:\u00a0--SEED\u00a07 --smooth ":                               {"seed": "7", "smooth": "true"},
	} {
		if got, err := StudioFlags(line + "\ntitle = 'a'\n"); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", line, got, err, want)
		}
	}
	for _, line := range []string{"--seed", "—seed 1", "--seed -1", "--smooth=yes", "--channel 'a", "--output x.mp4"} {
		if got, err := StudioFlags("# Render with: " + line); err == nil {
			t.Errorf("%q is read as %v", line, got)
		}
	}
}
