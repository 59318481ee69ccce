package render

import (
	"testing"

	"github.com/retake-engine/retake"
)

func TestChaptersAreWhatYouTubeReads(t *testing.T) {
	at := func(seconds int, name string) retake.Chapter {
		return retake.Chapter{Tick: seconds * retake.TickRate, Name: name}
	}
	chapters := []retake.Chapter{at(3, "a"), at(40, "b"), at(75, "short"), at(80, "c"), at(3700, "d"), at(3730, "end")}
	for slice, want := range map[[2]int]string{
		{0, 3735}:  "0:00 a\n0:40 b\n1:20 c\n1:01:40 d",
		{35, 3735}: "0:00 b\n0:45 c\n1:01:05 d",
		{0, 85}:    "",
	} {
		if got := chaptersWithin(100, chapters, slice[0]*retake.TickRate, slice[1]*retake.TickRate); got != want {
			t.Errorf("%v: got %q, want %q", slice, got, want)
		}
	}
}

func TestManyChaptersAreJoinedToFit(t *testing.T) {
	var chapters []retake.Chapter
	for i := range 153 {
		chapters = append(chapters, retake.Chapter{Tick: 16 * i * retake.TickRate, Name: "Round 1: Ashford Town vs Cedar United"})
	}
	if got := chaptersWithin(4800, chapters, 0, 2500*retake.TickRate); len(got) > 4800 || len(got) < 2400 {
		t.Errorf("they take %d bytes", len(got))
	}
}
