//go:build !release

package studio

import (
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestEveryKindOfTakeReopensAsTheSameVideo(t *testing.T) {
	testenv.Heavy(t)
	const moment = " --from 0.4 --to 0.45 --scale 1 -o "
	s := start(t)
	for name, text := range map[string]string{
		"mine/cast.toml":    "title = 'All'\n" + shortDuel + "[[fighter]]\nname = 'Me'\nface = 'me.jpg'\nzoom = 2\nteam = 1\n",
		"mine/channel.toml": "logo = 'me.jpg'\nmusic = 'song.wav'\n[words]\nbrazil = 'Brasil'\n",
		"mine/me.jpg":       string(photo(t)), "mine/song.wav": string(song()), "mine/bold.ttf": string(gobold.TTF),
		"mine/sounds/hit.wav": string(song()),
	} {
		must(t, s.folder.write(name, text))
	}
	for _, flags := range []string{
		"--matchup bow,saw --seed 5 --theme snow",
		"--cast countries --tie 1:saw,brazil --channel mine/channel.toml --arena ring --portrait",
		"--cast mine/cast.toml --tie me:bow,1 --smooth",
		"--match duel.toml --music mine/song.wav --sounds mine/sounds --font mine/bold.ttf --loudness -20 --cold-open",
	} {
		runIn(t, s.folder.dir, "ebb render "+flags+moment+"out/first.mp4")
		again, err := s.reopen(t.Context(), ref{Name: "out/first.json"})
		if must(t, err); again.Problem != nil || again.Note != "" {
			t.Fatalf("%s reopens with %+v and %q", flags, again.Problem, again.Note)
		}
		line := again.Command[len(again.Command)-1].Line
		if runIn(t, s.folder.dir, line+moment+"out/again.mp4"); textOf(t, s, "out/first.mp4") != textOf(t, s, "out/again.mp4") {
			t.Errorf("%s is not %s, with:\n%s", line, flags, again.Match.Text)
		}
		must(t, s.folder.root.RemoveAll("out"))
	}

	runIn(t, s.folder.dir, "ebb render --cast mine/cast.toml"+moment+"out/first.mp4")
	must(t, s.folder.write("mine/me.jpg", string(photo(t))+" "))
	if again, err := s.reopen(t.Context(), ref{Name: "out/first.json"}); !strings.Contains(again.Note, "mine/me.jpg has changed") {
		t.Errorf("a changed photo gives %q, %v", again.Note, err)
	}
}

func TestACopyThatForksItsChannelSaysSoAndPassesOnTheOriginal(t *testing.T) {
	s := start(t)
	must(t, s.folder.write("channel.toml", "handle = '@old'\n"))
	runIn(t, s.folder.dir, "ebb render --match duel.toml --channel channel.toml --to 0.05 --scale 1 -o videos/a.mp4")
	must(t, s.folder.write("channel.toml", "handle = '@new'\n"))
	again, err := s.reopen(t.Context(), ref{Name: "videos/a.json"})
	if must(t, err); !strings.Contains(again.Note, "channel.toml has changed") || again.Channel.Values["handle"] != "@old" {
		t.Errorf("the copy has %q, and the note %q", again.Channel.Text, again.Note)
	}
	next, err := s.create(t.Context(), creation{"Cup", again.Match.Name})
	if must(t, err); next.Channel.Name != "channel.toml" {
		t.Errorf("a new match has %s", next.Channel.Name)
	}
}
