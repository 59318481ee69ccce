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
		if got := chapterLines(chapters, slice[0]*retake.TickRate, slice[1]*retake.TickRate); got != want {
			t.Errorf("%v: got %q, want %q", slice, got, want)
		}
	}
}
