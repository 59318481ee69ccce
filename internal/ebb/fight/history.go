package fight

import "slices"

// leadMargin is the share of full HP that makes a lead.
const leadMargin = 0.08

// history follows a fight, for its result and its score. The rules never read it.
type history struct {
	parries, leadChanges int
	knockout             string // what took the last fallen fighter's last HP
	lastFallen           int
	standings            standings
	leader               int   // a team
	hits                 []int // the tick of each
	changes              []change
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

func newStandings(m *Match) standings {
	s := standings{make([]int, len(m.Entrants)), make([]int, len(m.Teams)), make([]int, len(m.Teams))}
	for i := range m.Entrants {
		s.full[m.Entrants[i].Team] += m.Entrants[i].HP
	}
	return s
}

func (s *standings) apply(m *Match, c change) {
	s.have[m.Entrants[c.fighter].Team] += c.hp - s.hp[c.fighter]
	s.hp[c.fighter] = c.hp
}

// share returns how much of its full HP a team has.
func (s *standings) share(team int) float64 { return float64(s.have[team]) / float64(s.full[team]) }

// lead returns how far a team's share of HP is ahead of the best of the others.
func (s *standings) lead(team int) float64 {
	rival := Nobody
	for other := range s.have {
		if other != team && (rival == Nobody || s.have[other]*s.full[rival] > s.have[rival]*s.full[other]) {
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

func (h *history) begin(f *Fight) {
	h.leader, h.standings = Nobody, newStandings(f.Match)
	h.changes, h.hits = make([]change, 0, 256), make([]int, 0, 128)
	f.NoteHP()
}

func (h *history) noteHit(f *Fight) {
	h.hits = append(h.hits, f.Run.Tick())
	f.NoteHP()
}

// NoteHP records the fighters' HP, after something other than a blow has changed it.
func (f *Fight) NoteHP() {
	h := &f.history
	for i, b := range f.Fighters {
		if b.HP != h.standings.hp[i] {
			c := change{tick: f.Run.Tick(), fighter: i, hp: b.HP}
			h.standings.apply(f.Match, c)
			h.changes = append(h.changes, c)
		}
	}
	// A moment counts even if nothing changed in it, so the first fighter's HP closes each.
	h.changes = append(h.changes, change{f.Run.Tick(), 0, f.Fighters[0].HP, true})
	if team := h.standings.best(); team != h.leader && h.standings.lead(team) >= leadMargin-1e-9 {
		if h.leader != Nobody {
			h.leadChanges++
			f.Run.Event("lead_change", nil)
		}
		h.leader = team
	}
}

// replay calls visit with the standings after each moment.
func (f *Fight) replay(visit func(tick int, s *standings)) {
	s := newStandings(f.Match)
	for _, c := range f.history.changes {
		if s.apply(f.Match, c); c.last {
			visit(c.tick, &s)
		}
	}
}

// Course is how a fight went, in more detail than a take needs.
type Course struct {
	// Timeline has a tick and then each fighter's HP, for each change.
	Timeline [][]int `json:"timeline"`
	// Thirds is the HP lost in each third of the fight.
	Thirds [3]int `json:"thirds"`
	// Lulls is the share of the fight that is in gaps of over 2 s between hits.
	Lulls float64 `json:"lulls"`
}

func (f *Fight) course() *Course {
	const lull = 2 // seconds
	c, length := &Course{}, max(f.decided, 1)
	var before []int
	f.replay(func(tick int, s *standings) {
		if slices.Equal(before, s.hp) {
			return
		}
		for i, hp := range before {
			c.Thirds[min(3*tick/length, 2)] += max(hp-s.hp[i], 0)
		}
		c.Timeline = append(c.Timeline, append([]int{tick}, s.hp...))
		before = c.Timeline[len(c.Timeline)-1][1:]
	})
	f.gaps(func(ticks int) {
		if ticks > Ticks(lull) {
			c.Lulls += float64(ticks) / float64(length)
		}
	})
	return c
}

// gaps calls visit with the ticks before the first hit, between each two, and after the last.
func (f *Fight) gaps(visit func(ticks int)) {
	last := 0
	for _, tick := range f.history.hits {
		visit(tick - last)
		last = tick
	}
	visit(f.decided - last)
}

// Wildest returns the tick that starts the stretch of some ticks in which the most happens. It looks
// only where the end is still open: well before the final blow, while every team that is left has a fair share of its HP.
func (f *Fight) Wildest(ticks int) (start int) {
	const margin, open = 2, 0.15 // seconds; share of HP
	type moment struct{ tick, lost int }
	var moments []moment
	first, most, over := 0, -1, false
	f.replay(func(tick int, s *standings) {
		lost, best := 0, s.best()
		for team, have := range s.have {
			lost += s.full[team] - have
		}
		if over = over || tick > f.decided-Ticks(margin) || s.share(best)-s.lead(best) < open; over {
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
