//go:build !release

package studio

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestEveryTemplateLoadsAndSpeaksTheChannelsLanguage(t *testing.T) {
	s := start(t)
	must(t, s.folder.write("channel.toml", "language = 'russian'\n"))
	for _, template := range templates() {
		for _, top := range append(template.Tops, anyOf(template.Tops)) {
			template.Tops = []string{top}
			text, err := template.fill(anyOf(template.Lineups))
			must(t, err)
			must(t, s.folder.write(duel.Name, "channel = 'channel.toml'\n"+text))
			g, err := s.gameOf(s.read(duel.Name))
			must(t, err)
			d := g.show.Describe()
			if all := d.Title + d.Text + strings.Join(d.Tags, ""); strings.ContainsAny(strings.ToLower(all), "aeiou") {
				t.Errorf("%s has English in %q", template.Name, all)
			}
		}
	}
}

func TestEitherSideCanWinEachLineup(t *testing.T) {
	testenv.Heavy(t)
	const runs = 40
	s := start(t)
	for _, template := range templates() {
		for _, lineup := range template.Lineups {
			if !strings.Contains(lineup[0], "weapon") {
				continue // those that are drawn are checked as they are made
			}
			text, err := template.fill(lineup)
			must(t, err)
			must(t, s.folder.write(duel.Name, text))
			g, err := s.gameOf(s.read(duel.Name))
			must(t, err)
			wins := 0
			must(t, capture.Simulate(t.Context(), g.source, capture.SimOptions{Runs: runs}, func(run capture.Outcome) error {
				winner, err := g.winner(run)
				wins += winner
				return err
			}))
			if wins < runs*3/10 || wins > runs*7/10 {
				t.Errorf("the second side of %v wins %d of %d", lineup, wins, runs)
			}
		}
	}
}
