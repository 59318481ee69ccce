package show

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/stage"
)

// Episodes returns how many videos its ties make.
func (s *Show) Episodes() (int, error) {
	switch p := s.Plan; {
	case !slices.Contains([]project.Format{project.League, project.Knockout, project.Ladder}, p.Format):
		return 0, errors.New(`episodes are the ties of a match file with format = "league", "knockout" or "ladder"`)
	case !p.Rules.Has(rules.Seasons):
		return 0, fmt.Errorf("rules %d has no episodes", p.Rules.Number)
	case p.Fit > 0:
		return 0, errors.New("fit is for a show that is one video; leave it out for episodes")
	}
	return newSchedule(s.Plan).ties(), nil
}

func (s *Show) checkEpisode() error {
	if s.Episode == 0 {
		return nil
	}
	count, err := s.Episodes()
	if err == nil && s.Episode > count {
		err = fmt.Errorf("--episode %d: this %s has %d", s.Episode, s.Plan.Format, count)
	}
	return err
}

// episodeName returns the title, with the episode's number if there is one.
func (s *Show) episodeName() string {
	if s.Episode == 0 {
		return s.field.Title
	}
	return fmt.Sprint(s.field.Title, " #", s.Episode)
}

// DescribeEpisode is Describe, given the sides that meet in it. It tells nothing of any other episode.
func (s *Show) DescribeEpisode(sides []int) retake.Description {
	d := s.describe(sides)
	d.Title = s.Plan.Words.Sentence(": ", s.episodeName(), s.shortBilling(sides[0], sides[1], utf8.RuneCountInString(s.episodeName())+2))
	return d
}

// catchUp plays the ties before the episode's own, unseen.
func (d *director) catchUp() {
	for range d.show.Episode - 1 {
		for t := d.tie; d.tie == t; {
			st, p := d.coming()
			var game *stage.Game
			outcome := d.run.Try(retake.InnerOptions{Name: st.Match.Label(), Seed: p.seed, New: func(r *retake.Run) retake.Game {
				game = stage.Unseen(r, st.Match)
				return game
			}}, 0)
			if !outcome.Ended || contest.Winner(game) < 0 {
				d.run.Fail(fmt.Errorf("%s, before this episode, does not end", st.Match.Label()))
				return
			}
			d.record(game, outcome, p.seed)
		}
	}
	d.episode, d.round, d.skipped, d.scores = d.tie, d.tie.round, len(d.fights), 0
}

// episodeIsOver reports whether its tie is. The last of a cup or a league goes on to the champion.
func (d *director) episodeIsOver() bool {
	return d.episode != nil && d.tie != d.episode && (d.tie != nil || d.show.Plan.Format == project.Ladder)
}
