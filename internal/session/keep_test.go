package session_test

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

func TestARecordingIsReplacedOnlyByMoreOfItself(t *testing.T) {
	t.Chdir(t.TempDir())
	notes := ""
	s := testgame.Open(t, testgame.Spec(func(*testgame.Game, *retake.Run) {}, nil), session.Config{Note: func(message string) { notes = message }})
	played := func(jumpAt, ticks int) *loop.Run {
		run := testgame.Start(t, s, loop.Mode{})
		testgame.Must(t, run.StepTo(jumpAt))
		testgame.Must(t, run.Send(take.Input{Action: "jump", Down: new(true)}))
		testgame.Must(t, run.StepTo(ticks))
		return run
	}
	for i, c := range []struct {
		run  *loop.Run
		want string
	}{
		{played(5, 10), "a.json"},
		{played(5, 20), "a.json"},
		{played(5, 15), "a.take.json"},
		{played(6, 30), "a.take-2.json"},
		{testgame.Start(t, s, loop.Mode{}), "a.take-3.json"},
	} {
		if got := save(t, s, c.run, "a.json"); got != c.want || got != "a.json" && !strings.HasSuffix(notes, "recorded inputs or edits, so the take is "+got) {
			t.Errorf("save %d went to %s, want %s; the last note is %q", i+1, got, c.want, notes)
		}
	}
	if _, err := s.Create("a.json"); err == nil || !strings.Contains(err.Error(), "recorded inputs") {
		t.Errorf("another output may replace the recording: %v", err)
	}
	write(t, "newer.json", `{"format": 1, "engine": 99, "edits": [{"tick": 1}]}`)
	if got := save(t, s, played(1, 2), "newer.json"); got != "newer.take.json" {
		t.Errorf("a recording from a newer build was replaced: %s", got)
	}
}
