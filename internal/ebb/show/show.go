// Package show makes a whole video of a plan: one fight, perhaps with a cold open
// and a replay, or a tournament of many. Each fight of a show is a run inside the show's own.
//
// It imports only the engine's public packages, and the rest of the game.
package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// Show is all that the runs of one video share.
type Show struct {
	Plan  *project.Plan
	Style *stage.Style
	// Theme is that of every round for which the plan names none.
	Theme theme.Theme
	// Story is what seeds are picked for, or nil for the usual.
	Story *contest.Story
	// ColdOpen starts with a wild moment, and Replay shows the knockout again.
	ColdOpen, Replay bool
	// Measured adds the course of a lone fight, or of a show's last, to the result.
	Measured bool
	Channel  *project.Channel
	// Recorded says that a take is being repeated, which no limit may refuse.
	Recorded bool
	// Episode, if it is not 0, is the one tie to show, counted from 1.
	Episode int
	// StopAt, if it is not 0, is the tick at which a show of many fights breaks off.
	StopAt int
	// Abandoned may be closed to end the trying of seeds. Its runs are of no use from then on.
	Abandoned <-chan struct{}

	// field is the match of all against all, which gives each fighter its name and colour.
	field  *contest.Match
	sides  [][]int // the entries of each
	pace   pace
	lone   *stage.Stage  // of the plan's one fight, if it is no show
	themes []theme.Theme // as the channel dresses them
	picks  picks
}

// Complete fills in a game's Spec for the show.
func (s *Show) Complete(spec *retake.Spec) error {
	p := s.Plan
	s.field, s.themes = p.Match(p.Entries, p.Arena), slices.Clone(p.Themes)
	s.sides, s.pace = p.Sides(), usualPace
	if err := s.checkEpisode(); err != nil {
		return err
	}
	if len(s.themes) == 0 {
		s.themes = append(s.themes, s.Theme)
	}
	for i, t := range s.themes {
		s.themes[i] = s.Channel.Dress(t)
	}
	if p.Format == project.Gauntlet && p.Title == "" && len(s.sides) > 2 {
		s.field.Title = p.Words.Against(s.side(0).Name, fmt.Sprint(len(s.sides)-1))
	}
	s.Style.Lay(s.episodeName())
	spec.Rules, spec.Engine = p.Rules.Number, p.Rules.Engine
	spec.Width, spec.Height = s.Style.Size.X, s.Style.Size.Y
	spec.New = s.start
	s.field.Story, s.field.Measured = cmp.Or(s.Story, s.field.Story), s.Measured
	if p.Format == project.Fight {
		s.lone = stage.New(s.field, s.themeOf(0), s.Style)
		s.lone.InShow, spec.Label = s.ColdOpen || s.Replay, s.field.Label()
		return nil
	}
	if p.Fit > 0 {
		if err := s.fit(); err != nil {
			return err
		}
	} else if err := s.checkLength(); err != nil && !s.Recorded && s.Episode == 0 {
		return err
	}
	// The story picks the seeds of its fights.
	if i := slices.IndexFunc(spec.Options, func(o retake.Option) bool { return o.Name == "story" }); s.tries() > 1 {
		spec.Options[i].Cosmetic = false
	}
	if spec.Label, spec.Longest = s.field.Title, longest; s.Episode > 0 {
		spec.Label += fmt.Sprint(" ", s.Episode)
	}
	return nil
}

// longest is the limit on any run, in seconds.
const longest = 12 * 3600

// mostFights returns how many it can have.
func (s *Show) mostFights() int {
	if p := s.Plan; p.Format != project.Series {
		return newSchedule(p).ties() * (2*p.FirstTo - 1)
	}
	return len(s.sides)*(s.Plan.FirstTo-1) + 1
}

// checkLength refuses a show that may not end in time. It allows each fight the time until sudden death, and most take half of that.
func (s *Show) checkLength() error {
	p, fights := s.Plan, s.mostFights()
	const shortest = 40 // seconds, with the scenes round it
	usual := *p
	usual.SuddenDeath = 0
	each := max(min(s.field.SuddenDeath, usual.Match(p.Entries, p.Arena).SuddenDeath), shortest)
	if seconds := float64(fights) * each; seconds > longest {
		return fmt.Errorf("this %s can have %d fights, which could take %.0f hours, and the limit is %d; give it fewer fighters, or a lower first_to",
			p.Format, fights, math.Ceil(seconds/3600), longest/3600)
	}
	return nil
}

func (s *Show) start(r *retake.Run) retake.Game {
	if s.lone != nil && !s.lone.InShow {
		// A fight with nothing added is the run itself, and so has that fight's own state hash.
		return &plain{Game: s.lone.Start(r), show: s}
	}
	return newDirector(s, r)
}

// plain is one fight, under the channel's overlay.
type plain struct {
	*stage.Game
	show *Show
}

func (p *plain) Draw(c *gfx.Canvas, v retake.View) {
	p.Game.Draw(c, v)
	ended := -1
	if f := p.Fight(); f.Run.Ended() {
		ended = v.Tick - f.Decided() - world.Ticks(f.Rules.KnockoutSeconds)
	}
	p.show.Style.DrawOverlay(c, v, p.Heading(), ended)
}

func (p *plain) Describe() retake.Description { return p.show.Describe() }

// Field returns the match of all against all, once the show is Complete.
func (s *Show) Field() *contest.Match { return s.field }

// side returns one of the plan's fighters or teams, as the field has it.
func (s *Show) side(fighter int) *world.Team { return &s.field.Teams[fighter] }

func (s *Show) entrant(fighter int) *world.Entrant {
	return &s.field.Entrants[s.side(fighter).Members[0]]
}

func (s *Show) themeOf(round int) *theme.Theme { return &s.themes[round%len(s.themes)] }

func (s *Show) brisk() bool { return s.Plan.Rules.Has(rules.BriskShows) }

// billed returns the field as a poster shows it. In a gauntlet that is one against all of the others.
func (s *Show) billed() *contest.Match {
	if s.Plan.Format != project.Gauntlet || len(s.field.Teams) == 2 {
		return s.field
	}
	m, others := *s.field, world.Team{Color: theme.Slate}
	for _, t := range m.Teams[1:] {
		others.Members = append(others.Members, t.Members...)
	}
	m.Teams = []world.Team{m.Teams[0], others}
	return &m
}

// match returns a fight of a tie.
func (s *Show) match(t *tie) *contest.Match {
	p, place := s.Plan, s.Plan.Arena
	if len(p.Arenas) > 0 {
		place = p.Arenas[t.round%len(p.Arenas)]
	}
	var entries []project.Entry
	for seat, side := range t.fighters {
		for _, i := range s.sides[side] {
			e := p.Entries[i]
			// Each keeps its colour all through, as far as there are enough. A flag brings its own.
			if len(s.sides) <= len(theme.TeamColors()) && !e.Face.Fills() {
				e.Color = cmp.Or(e.Color, s.side(side).Color)
			}
			e.Crowned = seat == 0 && t.streak > 0
			entries = append(entries, e)
		}
	}
	entries[0].Wounds, entries[0].Hits = t.wounds, t.hits
	goal := p.Goal
	if len(p.Goals) > 0 {
		goal = p.Goals[t.round%len(p.Goals)]
	}
	m := p.MatchFor(goal, entries, place)
	m.Places = t.places
	m.Story, m.Measured, m.IgnoreOdds, m.Title = cmp.Or(s.Story, m.Story), s.Measured, true, t.name
	switch both := s.joined(p.Title, t.name); {
	case len(t.fighters) == 2 && slices.Max(t.wins) > 0:
		m.Title += fmt.Sprintf("  %d–%d", t.wins[0], t.wins[1])
	case t.streak > 1 && s.Style.Holds(s.joined(m.Teams[0].Name, p.Words.Count(words.Streak, t.streak)), s.Style.Heading):
		m.Title = s.joined(m.Teams[0].Name, p.Words.Count(words.Streak, t.streak))
	case s.Episode > 0:
		m.Title = s.episodeName()
	case p.Title != "" && s.Style.Holds(both, s.Style.Heading):
		m.Title = both
	case t.round == 0: // the show opens on this, so it must say what it is
		m.Title = s.field.Title
	}
	return m
}

// faces returns a ball for each of a side's fighters.
func (s *Show) faces(side int) (all []*world.Entrant) {
	for _, ball := range s.side(side).Members {
		if e := &s.field.Entrants[ball]; e.Copy == 0 {
			all = append(all, e)
		}
	}
	return all
}

// joined puts a colon between a title and more words, unless the title ends in a mark of its own.
func (s *Show) joined(title, more string) string {
	if strings.TrimRight(title, "?!？！؟:.…") != title {
		return s.Plan.Words.Sentence(" ", title, more)
	}
	return s.Plan.Words.Sentence(": ", title, more)
}
