package show

import (
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/scene"
)

// The length of each scene, in seconds.
const (
	coldOpenSeconds = 1.3
	coldOpenAfter   = 0.2 // of those, after the last hit of the wild moment
	openingSeconds  = 2.5 // of a show that is not brisk
	boardSeconds    = 3.2
	championSeconds = 1.5 // and then the video's tail
	// A replay shows replayBefore seconds up to the final blow at replayRate, and replayAfter more at the knockout's own slow speed.
	replayBefore, replayRate, replayAfter = 0.8, 0.34, 0.45
)

// director is one run of a show, or of one fight with something added.
type director struct {
	show     *Show
	run      *retake.Run
	schedule schedule // nil for a lone fight
	// seeds is the first that the show may use. Each fight has the next Tries of them to itself.
	seeds uint64

	// The scene on the screen: update reports when it is over, and then is called.
	age    int
	update func() (over bool)
	draw   painter
	then   func()

	tie   *tie
	round int
	// episode is the one tie that is shown, or nil for all. So many fights before it were skipped.
	episode *tie
	skipped int
	// live is the fight in progress, and onScreen the one that shows, which may be a cold open or a replay.
	live, onScreen *bout
	fights         []FightResult
	last           *Measure
	scores         float64
	chapters       []retake.Chapter
	endedAt        int // tick

	band   *stage.Band // nil when nobody listens
	boards boards
}

// painter draws a scene, and returns the heading that goes over it.
type painter func(c *gfx.Canvas, v retake.View) stage.Heading

// bout is a fight as an inner run.
type bout struct {
	*retake.Inner
	game *stage.Game
}

func newDirector(s *Show, r *retake.Run) *director {
	d := &director{show: s, run: r, endedAt: -1, fights: []FightResult{}}
	r.Root().Name = "show"
	scene.ExposeFunc(r.Root(), "fights", func() int { return len(d.fights) }, nil)
	r.Cosmetic(func(fx *retake.Cosmetics) {
		d.band, d.boards.dust = s.Style.NewBand(r), effect.New(fx.Rand, fx.Camera)
	})
	begin := d.fight
	if s.lone == nil {
		// Seeds stay under 2^53, so that JavaScript can read them.
		d.schedule, d.seeds, begin = newSchedule(s.Plan), r.Rand().Uint64()>>12, d.open
		d.tie = d.schedule.next()
		if s.Episode > 0 {
			d.catchUp()
		}
		d.boards.note(d)
	}
	if s.ColdOpen {
		d.coldOpen(begin)
	} else {
		begin()
	}
	return d
}

func (d *director) Update(r *retake.Run) {
	if d.age++; d.update() {
		d.then()
	}
	if stop := d.show.StopAt; stop > 0 && r.Tick() == stop {
		r.End()
	}
	if d.band == nil {
		return
	}
	var mood stage.Mood
	if b := d.onScreen; b != nil {
		mood = stage.MoodOf(b.game)
		mood.Sudden = mood.Sudden && b == d.live
	}
	if d.tie != nil && d.tie.final || d.schedule != nil && d.tie == nil {
		mood.Tension = 1
	}
	d.band.Play(d.show.themeOf(d.round), d.round, mood)
	d.boards.dust.Step(1.0/retake.TickRate, 1.0/retake.TickRate)
}

func (d *director) Draw(c *gfx.Canvas, v retake.View) {
	c.SetFont(d.show.Style.Font)
	ended, heading := -1, stage.Heading{}
	if v.Mode == stage.ThumbnailMode {
		d.drawPoster(c, v)
	} else {
		heading = d.draw(c, v)
		d.drawCut(c, v)
	}
	if d.endedAt >= 0 {
		ended = v.Tick - d.endedAt
	}
	d.show.Style.DrawOverlay(c, v, heading, ended)
}

// cut starts a scene.
func (d *director) cut(update func() bool, draw painter, then func()) {
	if d.age, d.update, d.draw, d.then = 0, update, draw, then; d.run.Tick() > 0 {
		d.play(sound.Sweep)
	}
}

// hold starts a scene that lasts some seconds, and has no fight in it.
func (d *director) hold(seconds float64, draw painter, then func()) {
	d.onScreen = nil
	d.cut(func() bool { return d.age >= world.Ticks(seconds) }, draw, then)
}

// watch starts a scene that shows a fight.
func (d *director) watch(b *bout, update func() bool, then func()) {
	d.onScreen = b
	d.cut(update, func(c *gfx.Canvas, v retake.View) stage.Heading {
		c.Use(gfx.Layer{Screen: true})
		b.Draw(c, v)
		return b.game.Heading()
	}, then)
}

func (d *director) play(e *sound.Effect) {
	d.run.Audio().Play(e.Sound, audio.Options{Volume: e.Volume})
}

func (d *director) seconds() float64 { return float64(d.age) / retake.TickRate }

// coming returns the next fight's stage and seed.
func (d *director) coming() (*stage.Stage, pick) {
	s := d.show
	if s.lone != nil {
		seed := d.run.Seed()
		if !s.ColdOpen {
			return s.lone, pick{seed: seed}
		}
		return s.lone, s.picks.once(pickKey{first: seed}, func() pick { return s.best(d.run, s.field, seed, 1, 0) })
	}
	m, tries := s.match(d.tie), s.tries()
	key := pickKey{first: d.seeds + uint64(len(d.fights)*tries), fighters: fmt.Sprint(d.tie.round, d.tie.fighters), wounds: d.tie.wounds, hits: d.tie.hits}
	p := pick{seed: key.first}
	if s.Plan.Fit > 0 {
		p = d.hurry(m, key)
	} else if tries > 1 || s.ColdOpen { // else there is nothing to learn in advance
		p = s.picks.once(key, func() pick { return s.best(d.run, m, key.first, tries, 0) })
	}
	st := stage.New(m, s.themeOf(d.tie.round), s.Style)
	st.InShow = true
	return st, p
}

func (d *director) begin(st *stage.Stage, seed uint64) *bout {
	b := &bout{}
	b.Inner = d.run.Inner(retake.InnerOptions{Name: st.Match.Label(), Seed: seed, New: func(r *retake.Run) retake.Game {
		b.game = st.Start(r)
		return b.game
	}})
	return b
}

// coldOpen shows a moment of the first fight. One of a later fight would tell who gets that far.
func (d *director) coldOpen(then func()) {
	st, p := d.coming()
	b := d.begin(st, p.seed)
	b.Skip(p.highlight)
	d.watch(b, func() bool {
		b.Step(1)
		return d.age >= world.Ticks(coldOpenSeconds) || contest.Winner(b.game) != world.Nobody
	}, func() {
		b.Close()
		then()
	})
}

func (d *director) open() {
	if !d.show.brisk() {
		d.hold(openingSeconds, d.drawPoster, d.board)
		return
	}
	if d.episode == nil {
		d.chapter()
	}
	d.fight()
}

// board shows how things stand, and what comes next.
func (d *director) board() {
	then := d.fight
	switch {
	case d.episodeIsOver():
		// The video's tail stays on the board, which tells of the next episode.
		d.hold(nextFrom+0.8, d.drawBoard, func() {
			d.update = func() bool { return false }
			d.end()
		})
		return
	case d.tie == nil:
		then = d.crown
	case d.tie.final && d.show.pace.final > 0 && (slices.Max(d.tie.wins) == 0 || d.show.Plan.Format == project.Series):
		then = func() {
			d.hold(d.show.pace.final, d.drawFinal, d.fight)
			d.play(sound.Gong)
		}
	}
	if d.tie != nil {
		if d.round = d.tie.round; d.episode == nil {
			d.chapter()
		}
	}
	d.hold(d.show.pace.board, d.drawBoard, then)
}

func (d *director) fight() {
	st, p := d.coming()
	b := d.begin(st, p.seed)
	d.live = b
	d.run.Event("fight", nil)
	d.watch(b, func() bool {
		b.Step(1)
		return b.Ended()
	}, func() {
		if d.show.Replay && d.isLast(b) {
			d.replay(st, p.seed)
		} else {
			d.card(p.seed)
		}
	})
}

// isLast reports whether a fight that has ended is the last of the video, or one of a final.
func (d *director) isLast(b *bout) bool {
	if d.tie == nil {
		return true
	}
	winner := contest.Winner(b.game)
	takesTie := d.tie.wins[winner]+1 == d.show.Plan.FirstTo
	if d.tie.final && d.show.Plan.Fit == 0 { // a show that must fit has time for one replay
		return true
	}
	switch s := d.schedule.(type) {
	case *league:
		takesTie = takesTie && (d.episode != nil || d.tie == s.last())
	case *ladder:
		takesTie = takesTie && (d.episode != nil || s.played+1 == s.ties())
	case *knockout:
		takesTie = takesTie && (d.episode != nil || d.tie.final)
	case *gauntlet:
		return winner != 0 || d.tie.final
	}
	return takesTie
}

// replay holds the live fight before its winner's card, and shows the final blow again.
func (d *director) replay(st *stage.Stage, seed uint64) {
	f, b := d.live.game.Fight(), d.begin(st, seed)
	b.game.CloseUp(d.live.game.Decider())
	b.Skip(max(f.Decided()-world.Ticks(replayBefore), 0))
	d.run.Event("replay", nil)
	d.watch(b, func() bool {
		if b.Tick() <= f.Decided() {
			b.Step(replayRate)
		} else {
			b.Step(1)
		}
		return b.Tick() >= f.Decided()+world.Ticks(replayAfter)
	}, func() {
		b.Close()
		d.watch(d.live, nil, nil)
		d.card(seed)
	})
}

// card lets the live fight go on, which shows its winner.
func (d *director) card(seed uint64) {
	b, since := d.live, d.age
	if d.schedule == nil {
		d.end()
	}
	d.update = func() bool {
		b.Step(1)
		return d.schedule != nil && d.age-since >= world.Ticks(d.show.pace.card)
	}
	d.then = func() {
		d.record(b.game, b.Outcome(), seed)
		b.Close()
		d.live = nil
		d.board()
	}
}

func (d *director) record(game *stage.Game, outcome retake.Outcome, seed uint64) {
	m, result, winner := game.Fight().Match, outcome.Report.Result.(contest.Result), contest.Winner(game)
	d.fights = append(d.fights, FightResult{d.tie.fighters, d.tie.fighters[winner], seed, outcome.StateHash, m.Arena.Name})
	if d.show.Measured {
		d.last = &Measure{Result: result}
		for _, e := range m.Entrants {
			d.last.Sides, d.last.Full = append(d.last.Sides, d.tie.fighters[e.Team]), append(d.last.Full, e.HP)
		}
	}
	d.scores += outcome.Report.Score
	d.boards.note(d)
	d.schedule.record(d.tie, winner, game)
	d.tie = d.schedule.next()
}

func (d *director) crown() {
	d.onScreen = nil
	d.cut(func() bool {
		if d.age == world.Ticks(championSeconds) {
			d.end()
		}
		if d.age%retake.TickRate == 1 && d.age < 4*retake.TickRate {
			d.boards.dust.Confetti(fmath.R(0, 0, d.size().X, d.size().Y*0.8), d.show.side(d.schedule.champion()).Color, theme.White, theme.Star)
		}
		return false
	}, d.drawChampion, nil)
	d.run.Event("champion", nil)
	d.run.Audio().Duck(0.75, 3)
	d.play(sound.Victory)
}

func (d *director) end() {
	d.endedAt = d.run.Tick()
	d.run.End()
}
