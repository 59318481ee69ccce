package knockout

import (
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// history follows a fight, for its result and its score. The rules never read it.
type history struct {
	leadChanges int
	knockout    string // what took the last fallen fighter's last HP
	lastFallen  int
	fallen      []int // balls, in order
	standings   standings
	leader      int   // a team
	hits        []int // the tick of each
	changes     []change
}

// change is a new HP of one fighter.
type change struct {
	tick, fighter, hp int
	// last marks the end of a moment, in which several may have changed at once.
	last bool
}

// standings is the HP of each fighter and team.
type standings struct {
	hp         []int // by fighter
	have, full []int // by team
}

func newStandings(m *contest.Match) standings {
	s := standings{make([]int, len(m.Entrants)), make([]int, len(m.Teams)), make([]int, len(m.Teams))}
	for i := range m.Entrants {
		s.full[m.Entrants[i].Team] += m.Entrants[i].HP
	}
	return s
}

func (s *standings) apply(m *contest.Match, c change) {
	s.have[m.Entrants[c.fighter].Team] += c.hp - s.hp[c.fighter]
	s.hp[c.fighter] = c.hp
}

// share returns how much of its full HP a team has.
func (s *standings) share(team int) float64 { return float64(s.have[team]) / float64(s.full[team]) }

// lead returns how far a team's share of HP is ahead of the best of the others.
func (s *standings) lead(team int) float64 {
	rival := world.Nobody
	for other := range s.have {
		if other != team && (rival == world.Nobody || s.have[other]*s.full[rival] > s.have[rival]*s.full[other]) {
			rival = other
		}
	}
	return s.share(team) - s.share(rival)
}

func (s *standings) best() (team int) {
	for other := range s.have {
		if s.have[other]*s.full[team] > s.have[team]*s.full[other] {
			team = other
		}
	}
	return team
}

// NoteHP implements world.Referee.
func (k *knockout) NoteHP(hit bool) {
	h := &k.history
	if hit {
		h.hits = append(h.hits, k.f.Run.Tick())
	}
	for i, b := range k.f.Entrants() {
		if b.HP != h.standings.hp[i] {
			c := change{tick: k.f.Run.Tick(), fighter: i, hp: b.HP}
			h.standings.apply(k.match, c)
			h.changes = append(h.changes, c)
		}
	}
	// A moment counts even if nothing changed in it, so the first fighter's HP closes each.
	h.changes = append(h.changes, change{k.f.Run.Tick(), 0, k.f.Balls[0].HP, true})
	if team := h.standings.best(); team != h.leader && h.standings.lead(team) >= contest.LeadMargin-1e-9 {
		if h.leader != world.Nobody {
			h.leadChanges++
			k.f.Run.Event("lead_change", nil)
		}
		h.leader = team
	}
}

// replay calls visit with the standings after each moment.
func (k *knockout) replay(visit func(tick int, s *standings)) {
	s := newStandings(k.match)
	for _, c := range k.history.changes {
		if s.apply(k.match, c); c.last {
			visit(c.tick, &s)
		}
	}
}

func (k *knockout) course() *contest.Course {
	const lull = 2 // seconds
	c, length := &contest.Course{}, max(k.f.Decided(), 1)
	var before []int
	k.replay(func(tick int, s *standings) {
		if slices.Equal(before, s.hp) {
			return
		}
		for i, hp := range before {
			c.Thirds[min(3*tick/length, 2)] += max(hp-s.hp[i], 0)
		}
		c.Timeline = append(c.Timeline, append([]int{tick}, s.hp...))
		before = c.Timeline[len(c.Timeline)-1][1:]
	})
	k.gaps(func(ticks int) {
		if ticks > world.Ticks(lull) {
			c.Lulls += float64(ticks) / float64(length)
		}
	})
	return c
}

// gaps calls visit with the ticks before the first hit, between each two, and after the last.
func (k *knockout) gaps(visit func(ticks int)) {
	last := 0
	for _, tick := range k.history.hits {
		visit(tick - last)
		last = tick
	}
	visit(k.f.Decided() - last)
}

// Highlight implements contest.Contest. It looks only where the end is still open:
// well before the final blow, while every team that is left has a fair share of its HP.
func (k *knockout) Highlight(ticks int) (start int) {
	const margin, open = 2, 0.15 // seconds; share of HP
	type moment struct{ tick, lost int }
	var moments []moment
	first, most, over := 0, -1, false
	k.replay(func(tick int, s *standings) {
		lost, best := 0, s.best()
		for team, have := range s.have {
			lost += s.full[team] - have
		}
		if over = over || tick > k.f.Decided()-world.Ticks(margin) || s.share(best)-s.lead(best) < open; over {
			return
		}
		for moments = append(moments, moment{tick, lost}); moments[first].tick < tick-ticks; {
			first++
		}
		// Each hit counts, and so does each HP.
		if wild := len(moments) - first + lost - moments[max(first-1, 0)].lost; wild > most {
			start, most = max(tick-ticks, 0), wild
		}
	})
	return start
}
