package main

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// The acts of a show.
const (
	live = iota
	replay
	results
)

// Lengths in ticks.
const (
	cheerTicks   = 150 // from the podium's filling to the replay
	replayBefore = 100 // of the race, before the winner crosses
	replaySlow   = 24  // the slowest part, on each side of that
	replayAfter  = 50
	resultTicks  = 240
)

const replayZoom = 1.9

// show plays a race, its finish again in slow motion, and the result.
type show struct {
	Act   int
	Since int // ticks since the act began

	options retake.InnerOptions
	inner   *retake.Inner
	playing *race // the game in inner
	first   *race // the live race, which knows the result
}

func newShow(r *retake.Run) retake.Game {
	s := &show{}
	s.options = retake.InnerOptions{Name: "race", Seed: r.Rand().Uint64(), New: func(r *retake.Run) retake.Game {
		s.playing = newRace(r)
		return s.playing
	}}
	s.inner = r.Inner(s.options)
	s.first = s.playing
	return s
}

func (s *show) Update(r *retake.Run) {
	s.Since++
	switch s.Act {
	case live:
		s.playLive(r)
	case replay:
		s.playReplay(r)
	case results:
		if s.Since == resultTicks {
			r.End()
		}
	}
}

func (s *show) playLive(r *retake.Run) {
	const start = countdown * retake.TickRate
	if t := r.Tick(); t < start && t%(start/3) == 0 {
		r.Audio().Play(marimba, audio.Options{Volume: 0.8})
	} else if t == start {
		r.Audio().Play(marimba, audio.Options{Volume: 0.9, Pitch: 2})
		r.Audio().Music(music, audio.MusicOptions{Volume: 0.62})
	}
	s.inner.Step(1)
	if g := s.first; g.Finished >= podium && s.inner.Tick() > g.order[podium-1].finished+cheerTicks {
		s.inner.Close()
		s.inner = r.Inner(s.options) // the same seed gives the same race
		s.inner.Skip(g.order[0].finished - replayBefore)
		s.Act, s.Since = replay, 0
		r.Audio().Music(music, audio.MusicOptions{Volume: 0.4})
	}
}

func (s *show) playReplay(r *retake.Run) {
	switch past := s.inner.Tick() - s.first.order[0].finished; {
	case past > replayAfter:
		s.Act, s.Since = results, 0
		r.Audio().Duck(1, 3)
		r.Audio().Play(fanfare, audio.Options{Volume: 0.85})
		r.Cosmetic(func(fx *retake.Cosmetics) { confetti(fx, fmath.V(middle, 240), gfx.Layer{Order: 1, Screen: true}) })
	case past > -replaySlow && past < replaySlow:
		s.inner.Step(0.25)
	default:
		s.inner.Step(0.5)
	}
}

func (s *show) Draw(c *gfx.Canvas, v retake.View) {
	c.Use(gfx.Layer{Screen: true})
	if s.Act != live {
		v.Zoom, v.Camera = replayZoom, s.closeUp().Sub(s.playing.run.Camera().Visible().Center())
	}
	s.inner.Draw(c, v)
	seconds := float64(s.Since) / retake.TickRate
	switch {
	case s.Act == replay:
		drawReplay(c, s.first, seconds)
	case s.Act == results:
		drawResults(c, s.first, seconds)
	case seconds < countdown:
		drawCountdown(c, seconds)
	default:
		drawRanking(c, s.first, s.inner.Tick())
	}
}

// closeUp returns the middle of the replay's picture, which follows the winner to the line.
func (s *show) closeUp() fmath.Vec {
	at := s.playing.marbles[s.first.order[0].body.Owner()].body.Position()
	return fmath.V(fmath.Lerp(middle, at.X, 0.5), min(fmath.Lerp(at.Y, s.first.finish, 0.3), s.first.finish))
}

func (s *show) Report() retake.Report { return s.first.Report() }
