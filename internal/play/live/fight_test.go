package live_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/play/live"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/session"
)

// fight is a paused game of ebb under rules 1, which has physics, cosmetics and sound to get wrong.
type fight struct {
	*player.Player
	host   *live.Host
	client *live.Client
	balls  []string
}

func newFight(t testing.TB, seed uint64) *fight {
	t.Helper()
	s, err := session.Open(ebb.Spec(), session.Config{Seed: &seed, Options: map[string]string{"matchup": "sword,dagger", "rules": "1"}})
	if err != nil {
		t.Fatal(err)
	}
	f := &fight{}
	if f.Player, err = player.New(s); err != nil {
		t.Fatal(err)
	}
	f.Pause()
	f.host = live.NewHost(f.Player, live.Options{})
	f.client = f.host.Connect(live.Editor)
	for _, match := range regexp.MustCompile(`"id":"(\d+)","name":"[^"]*","type":"ball"`).FindAllStringSubmatch(f.do("", "watch", "unwatch", ""), 2) {
		f.balls = append(f.balls, match[1])
	}
	return f
}

// do carries out commands, with a picture drawn after each, and returns the replies.
func (f *fight) do(lines ...string) (replies string) {
	for _, line := range lines {
		f.client.Do(line)
		f.host.Frame(context.Background(), time.Time{})
	}
	over, end := context.WithCancel(context.Background())
	end()
	for reply, ok := f.client.Next(over); ok; reply, ok = f.client.Next(over) {
		replies += string(reply.Data) + "\n"
	}
	return replies
}

// A fight that wanders back and forth between its edits must end as one that went straight on.
func TestSeekingLeavesNoTrace(t *testing.T) {
	for seed := range uint64(3) {
		straight, wanderer, random := newFight(t, seed), newFight(t, seed), rand.New(rand.NewPCG(seed, 0))
		tick := 0
		for _, edit := range []string{"set ID velocity 200, -90", "disable ID", "enable ID", "set ID hp 30", "set ID position.x 240"} {
			tick += 1 + random.IntN(200)
			commands := []string{fmt.Sprint("seek ", tick), strings.Replace(edit, "ID", straight.balls[0], 1)}
			if replies := straight.do(commands...); strings.Contains(replies, "message") {
				t.Fatal(replies)
			}
			wanderer.do(append(commands, fmt.Sprint("seek ", random.IntN(tick)), "step 3", fmt.Sprint("seek ", tick+random.IntN(300)), "back 2")...)
		}
		end := fmt.Sprint("seek ", tick+100)
		want := straight.do(end)
		if got := wanderer.do(end); got != want || !bytes.Equal(straight.Picture().Pix, wanderer.Picture().Pix) {
			t.Errorf("seed %d: the state or the picture differs:\n%s%s", seed, got, want)
		}
		if straight.do("restart"); straight.do(end) == want {
			t.Errorf("seed %d: the edits changed nothing", seed)
		}
	}
}

func TestABounceOffAWallIsAnOverlap(t *testing.T) {
	f := newFight(t, 1)
	ball := f.balls[0]
	got := f.do("disable "+f.balls[1], "set "+ball+" velocity -400, 0", "break overlap "+ball, "step 60")
	if !strings.Contains(got, `"reason":"overlap `+ball+`"}`) {
		t.Errorf("got %s", got)
	}
}

// BenchmarkSeek compares a seek back to the end of a minute's fight with simulating that minute.
func BenchmarkSeek(b *testing.B) {
	const minute = 60 * loop.TickRate
	f := newFight(b, 1)
	for tick := 0; tick < minute; tick += 2 * loop.TickRate { // heal both, so that the fight lasts
		f.do(fmt.Sprint("seek ", tick), "set "+f.balls[0]+" hp 999", "set "+f.balls[1]+" hp 999")
	}
	s := f.Session().WithScript(f.Run().Script())
	simulate := func(mode loop.Mode) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				if run, err := s.Start(mode); err != nil || run.StepTo(minute) != nil || run.Ended() {
					b.Fatal("the fight did not last", err)
				}
			}
		}
	}
	b.Run("rules only", simulate(loop.Mode{Bare: true}))
	b.Run("with cosmetics and cues", simulate(loop.Mode{}))
	b.Run("seek", func(b *testing.B) {
		for b.Loop() {
			f.Seek(b.Context(), minute+1)
			f.Seek(b.Context(), minute)
		}
	})
}
