// Package progress is what the goals share in which sides get somewhere, and nobody is knocked out:
// the record of who led, and the score and the result that follow from it.
//
// It imports only the engine's public packages, contest, world and what that imports.
package progress

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// sampleTicks is how often the standings are noted.
const sampleTicks = 12

// Measure is a goal's own part.
type Measure interface {
	contest.Contest
	world.Referee
	// Ahead returns how far a ball has come, in any unit. It ranks them.
	Ahead(ball int) float64
}

// Tracker follows a contest, and gives it those of its methods that are the same for each such goal.
type Tracker struct {
	F     *world.Fight
	Match *contest.Match
	// LeadMargin is the share of the whole that makes a lead.
	LeadMargin float64

	goal        Measure
	samples     [][]float32 // each side's share
	moments     []int       // the tick of each thing worth seeing
	leader      int
	leadChanges int
}

// Begin starts the fight, in an arena and with mechanics of the goal's own. Tune may change any of the rules.
func (t *Tracker) Begin(r *retake.Run, m *contest.Match, goal Measure, place *arena.Def, tune func(*world.Rules)) {
	own, rules := m.Match, *m.Rules
	tune(&rules)
	own.Rules, own.Arena = &rules, place
	t.Match, t.goal, t.leader = m, goal, world.Nobody
	t.F = world.New(r, &own, goal)
}

// Spread returns places for some balls in a room, in rows from its bottom, and dealt out at random.
func Spread(rng *fmath.Rand, count int, room fmath.Rect) (places []fmath.Vec) {
	size := room.Size()
	columns := min(int(math.Ceil(math.Sqrt(float64(count)*size.X/size.Y))), count)
	rows := (count + columns - 1) / columns
	for i := range count {
		across := min(columns, count-i/columns*columns)
		places = append(places, fmath.V(fmath.Lerp(room.Min.X, room.Max.X, (float64(i%columns)+0.5)/float64(across)), fmath.Lerp(room.Max.Y, room.Min.Y, (float64(i/columns)+0.5)/float64(rows))))
	}
	rng.Shuffle(count, func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places
}

// Fight implements contest.Contest.
func (t *Tracker) Fight() *world.Fight { return t.F }

// Focus implements contest.Contest.
func (*Tracker) Focus() fmath.Vec { return arena.Center() }

// TimeLeft implements contest.Contest.
func (*Tracker) TimeLeft() (float64, bool) { return 0, false }

// Decider implements contest.Contest.
func (t *Tracker) Decider() int { return t.F.Winner }

// Weigh implements world.Referee. Blows only push.
func (*Tracker) Weigh(*world.Ball, float64) float64 { return 0 }

// NoteHP implements world.Referee.
func (*Tracker) NoteHP(bool) {}

// Moment notes that something worth seeing has happened.
func (t *Tracker) Moment() { t.moments = append(t.moments, t.F.Run.Tick()) }

// Follow is called in each tick until it is decided.
func (t *Tracker) Follow() {
	if t.F.Every(sampleTicks) {
		t.sample()
	}
}

// Decide ends it.
func (t *Tracker) Decide(winner *world.Ball) {
	t.sample()
	t.F.Decide(winner)
}

func (t *Tracker) sample() {
	shares := make([]float32, len(t.Match.Teams))
	for side := range shares {
		shares[side] = float32(t.goal.Standing(side).Share())
	}
	t.samples = append(t.samples, shares)
	if best := slices.Index(shares, slices.Max(shares)); best != t.leader && lead(shares, best) >= t.LeadMargin {
		if t.leader != world.Nobody {
			t.leadChanges++
			t.Moment()
			t.F.Run.Event("lead_change", nil)
		}
		t.leader = best
	}
}

// lead returns how far a side is ahead of the best of the others.
func lead(shares []float32, side int) float64 {
	var rival float32
	for other, share := range shares {
		if other != side {
			rival = max(rival, share)
		}
	}
	return float64(shares[side] - rival)
}

// Tension implements contest.Contest.
func (t *Tracker) Tension() float64 {
	if t.F.Winner != world.Nobody || len(t.samples) == 0 {
		return 0
	}
	return float64(slices.Max(t.samples[len(t.samples)-1]))
}

// Ranking implements contest.Contest.
func (t *Tracker) Ranking() []int {
	balls := make([]int, len(t.Match.Entrants))
	for i := range balls {
		balls[i] = i
	}
	ahead := func(ball int) float64 {
		if ball == t.F.Winner {
			return math.Inf(1)
		}
		return t.goal.Ahead(ball)
	}
	slices.SortStableFunc(balls, func(a, b int) int { return cmp.Compare(ahead(b), ahead(a)) })
	return balls
}

// Margin implements contest.Contest. It is the winner's lead, in hundredths of the whole.
func (t *Tracker) Margin() int {
	return max(fmath.Round(100*lead(t.samples[len(t.samples)-1], contest.Winner(t.goal))), 1)
}

// Highlight implements contest.Contest. It looks only at the first two thirds.
func (t *Tracker) Highlight(ticks int) (start int) {
	first, most := 0, 0
	for i, tick := range t.moments {
		if 3*tick > 2*t.F.Decided() {
			break
		}
		for t.moments[first] < tick-ticks {
			first++
		}
		if i+1-first >= most {
			start, most = max(tick-ticks, 0), i+1-first
		}
	}
	return start
}

func seconds(ticks int) float64 { return float64(ticks) / retake.TickRate }

func (t *Tracker) facts() contest.Facts {
	const stormSeconds = 5
	side, end := contest.Winner(t.goal), t.F.Decided()
	f := contest.Facts{Seconds: seconds(t.F.Run.Tick()), LeadChanges: t.leadChanges, Underdog: 1, Left: math.Abs(lead(t.samples[len(t.samples)-1], side))}
	for i, shares := range t.samples {
		ahead := lead(shares, side)
		if ahead < 0 {
			f.Behind += 1 / float64(len(t.samples))
		}
		if 2*i >= len(t.samples) {
			f.Comeback = max(f.Comeback, -ahead)
		}
	}
	// A lead counts for as much in a story as one of the same size does in a knockout.
	scale := contest.LeadMargin / t.LeadMargin
	f.Left, f.Comeback = min(f.Left*scale, 1), min(f.Comeback*scale, 1)
	if left, timed := t.goal.TimeLeft(); timed { // the clock is the rival
		f.Left = left / f.Seconds
	}
	last := 0
	for i, tick := range append(slices.Clip(t.moments), end) {
		if f.Lull, last = max(f.Lull, seconds(tick-last)), tick; i == 0 {
			f.Opening = seconds(tick)
		}
		if tick > end-world.Ticks(stormSeconds) {
			f.Storm += 1.0 / stormSeconds
		}
	}
	return f
}

// course has, for each ball, its HP times the share that its side still has to go.
func (t *Tracker) course() *contest.Course {
	c := &contest.Course{}
	for i, shares := range t.samples {
		row := []int{i * sampleTicks}
		for _, e := range t.Match.Entrants {
			row = append(row, fmath.Round(float64(e.HP)*float64(1-shares[e.Team])))
		}
		c.Timeline = append(c.Timeline, row)
	}
	return c
}

// Report implements contest.Contest.
func (t *Tracker) Report() retake.Report {
	r := contest.Result{Winner: t.F.Winner, Parries: t.F.Parries, LeadChanges: t.leadChanges, SuddenDeath: t.F.SuddenDeath(), Ranking: t.Ranking()}
	for _, b := range t.F.Entrants() {
		r.HP, r.Hits = append(r.HP, b.HP), append(r.Hits, b.Hits)
	}
	if t.Match.Measured {
		r.Course = t.course()
	}
	if t.F.Winner == world.Nobody {
		return retake.Report{Result: r, Verdict: "undecided"}
	}
	facts, story, verdict := t.facts(), t.Match.Story, contest.Verdict(t.goal)
	if t.Match.Measured {
		r.Course.Facts = facts
	}
	score := story.Score(facts, 1/cmp.Or(t.Match.Haste, 1))
	if t.goal.Ending().Lost {
		r.Winner, verdict, score = world.Nobody, "the clock wins", 0
	}
	why := []string{fmt.Sprintf("a lead of %.1f%%, lead changes: %d", 100*lead(t.samples[len(t.samples)-1], contest.Winner(t.goal)), facts.LeadChanges)}
	if left, timed := t.goal.TimeLeft(); timed {
		why[0] = fmt.Sprintf("%.1f s left", left)
	}
	if story.Explain != nil {
		why = append(why, story.Explain(facts))
	}
	return retake.Report{Score: score, Result: r, Verdict: verdict, Why: strings.Join(why, ", ")}
}

// Hasten returns a count of steps as a match's haste leaves it.
func Hasten(m *contest.Match, count, least int) int {
	return max(fmath.Round(float64(count)/cmp.Or(m.Haste, 1)), least)
}
