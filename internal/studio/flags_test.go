//go:build !release

package studio

import (
	"maps"
	"testing"
)

func TestFlagsAreReadAsTheyWereWritten(t *testing.T) {
	for _, want := range []flagValues{
		{},
		{"seed": "18446744073709551615", "portrait": "true", "loudness": "-16"},
		{"channel": "Zoë's $channel #1.toml", "font": "a b.ttf\n--c.otf"},
	} {
		text := withFlags(withFlags(shortDuel, flagValues{"replay": "true"}), want)
		if got, err := flagsOf(text); err != nil || !maps.Equal(got, want) || withoutFlags(text) != shortDuel {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
	if got, err := flagsOf("#\u00a0render With:\u00a0--SEED\u00a07 --smooth \n"); !maps.Equal(got, flagValues{"seed": "7", "smooth": "true"}) {
		t.Errorf("a pasted line gives %v, %v", got, err)
	}
	for _, line := range []string{"--seed", "—seed 1", "--seed -1", "--smooth=yes", "--channel 'a", "--output x.mp4"} {
		if got, err := flagsOf(flagsLabel + " " + line); err == nil {
			t.Errorf("%q is read as %v", line, got)
		}
	}
}
