package show

import (
	"fmt"
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// pace is the length of the scenes round a fight, in seconds. A final of 0 has no scene of its own.
type pace struct{ card, board, final float64 }

var usualPace, quickPace = pace{1.7, boardSeconds, 2.6}, pace{0.7, 1.3, 0}

const (
	shortestFight = 3 // seconds, with its slow motion
	usualTail     = 2 // seconds
	// fitTries is how many seeds a fight that must be short is picked from, at least.
	fitTries = 24
)

func (s *Show) tries() int {
	if s.Plan.Fit > 0 {
		return max(s.Plan.Tries, fitTries)
	}
	return s.Plan.Tries
}

// spare returns the seconds that each of some last fights may take, if so many seconds are gone.
func (s *Show) spare(fights int, gone float64) float64 {
	left := s.Plan.Fit - gone - championSeconds - usualTail - 0.1
	if s.Replay {
		left -= replayBefore/replayRate + replayAfter + 0.1
	}
	return (left-s.pace.final)/float64(fights) - s.pace.card - s.pace.board
}

// fit quickens the scenes if the fights need their time, and refuses a show that still cannot end soon enough.
func (s *Show) fit() error {
	const ample = 25 // seconds for a fight
	fights, opening := s.mostFights(), 0.0
	if s.ColdOpen {
		opening = coldOpenSeconds
	}
	if s.spare(fights, opening) < ample {
		s.pace = quickPace
	}
	if short := shortestFight - s.spare(fights, opening); short > 0 {
		return fmt.Errorf("this %s can have %d fights, so it cannot fit %v s; give it fewer fighters or a lower first_to, or write fit = %v",
			s.Plan.Format, fights, s.Plan.Fit, math.Ceil(s.Plan.Fit+mul(short, float64(fights))))
	}
	return nil
}

// hurry picks a seed with which the next fight ends in time. It hastens the match as much as that takes.
func (d *director) hurry(m *contest.Match, key pickKey) pick {
	// A usual fight takes half of the time to sudden death, and the aim is to use most of what is spare.
	const aim, attempts = 0.8, 6
	s, gone := d.show, float64(d.run.Tick())/retake.TickRate
	if s.ColdOpen && len(d.fights) == 0 {
		gone = coldOpenSeconds
	}
	seconds := s.spare(s.mostFights()-len(d.fights), gone)
	m.Haste, key.ticks = max(m.SuddenDeath/2/(aim*seconds), 1), min(world.Ticks(seconds), world.Ticks(2*m.SuddenDeath))
	for range attempts {
		key.haste = m.Haste
		if p := s.picks.once(key, func() pick { return s.best(d.run, m, key.first, s.tries(), key.ticks) }); p.ends {
			return p
		}
		m.Haste *= 3
	}
	d.run.Fail(fmt.Errorf("%s does not end within %.1f s, so the show cannot fit %v s; raise fit, or give them weapons that hurt", m.Label(), seconds, s.Plan.Fit))
	return pick{seed: key.first}
}
