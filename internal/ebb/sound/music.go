package sound

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

// Piece is music in three layers of one length, which loop together without a seam. Drive
// and Climax are faded in over the Tune as a fight builds. All sit under the effects at a volume of 0.8.
type Piece struct{ Tune, Drive, Climax *audio.Sound }

// MusicSudden takes over in sudden death.
var MusicSudden = piece("music_sudden_death", 180, sudden)

// Tune stands for one piece: the name of a style, and any number.
type Tune struct {
	Style string
	Seed  uint64
}

// Piece composes it. The same Tune always gives the same music.
func (t Tune) Piece() Piece {
	c := compose(t)
	layer := func(suffix string, write func(*score)) *audio.Sound {
		return piece("music_"+t.Style+suffix, c.bpm, func(s *score) {
			s.swing = c.style.swing
			write(s)
		})
	}
	return Piece{layer("", c.arrange), layer("_drive", func(s *score) { drive(s, c.chords) }), layer("_climax", func(s *score) { climax(s, c.chords) })}
}

// arrange gives the melody and the chords to players that the seed picks.
func (c *composition) arrange(s *score) {
	rng, st := fmath.NewRand(c.seed, 2), c.style
	lead := pick(rng, st.leads)
	s.trim = st.trim
	for _, n := range c.melody {
		s.note(&lead, n.at*eighth, c.key(n.degree), n.length*eighth, stress(n.at*eighth))
	}
	back, low := pick(rng, st.backings), pick(rng, st.basses)
	s.accompany(&back.part, 0, c.chords, back.pattern)
	s.accompany(&low.part, 0, c.chords, low.pattern)
	s.accompany(&part{play: pad, level: 0.018, lowest: keyG3}, chorusBar, c.chords[chorusBar:], "C-------C-------")
	s.beat(&part{play: kick, level: 0.12}, 0, pieceBars, pick(rng, st.kicks))
	for _, d := range st.drums {
		s.beat(&d.part, 0, pieceBars, d.pattern)
	}
	s.halves(&part{play: snare, level: 0.07}, pick(rng, []string{"..........xo.xxX", "........x.xx.Xxx", "..........o..oxx", "........o.xo.xx."}))
}

// drive doubles the pulse.
func drive(s *score, chords []chord) {
	s.beat(&part{play: kick, level: 0.1}, 0, pieceBars, "x...X...")
	s.beat(&part{play: hat, level: 0.055, pan: -0.3}, 0, pieceBars, "o.Xo")
	s.beat(&part{play: snare, level: 0.07}, 0, pieceBars, "....X.......X..o")
	s.accompany(&part{play: bass(1700, 2), level: 0.06, lowest: keyE2}, 0, chords, "..8...8...8...88")
}

// climax adds brass, a racing arpeggio and cymbals.
func climax(s *score, chords []chord) {
	s.accompany(&part{play: brass, level: 0.047, pan: 0.3, lowest: keyD4}, 0, chords, "C-.C-.C-..C-.C-.")
	s.accompany(&part{play: synthPluck, level: 0.06, pan: -0.35, rings: true, lowest: keyD4 + 7}, 0, chords, "1358531358135853")
	s.beat(&part{play: crash, level: 0.055}, 0, pieceBars, "X...............................")
	s.beat(&part{play: snare, level: 0.06, pan: 0.2}, 0, pieceBars, "..o...o...o...oo..o...o.ooxxxxXX")
}

func sudden(s *score) {
	const alarm = "B5 - A#5 - B5 - A#5 - | B5 - A#5 - E5 - . . | C6 - B5 - C6 - B5 - | B5 - G5 - E5 - . . | "
	chords := chordsOf("Em Em F Em Em Em F F Em Em F Em G G F F")
	s.line(&part{play: synthLead, level: 0.06, pan: 0.15, echo: 0.25}, 0, eighth, alarm+alarm+alarm+alarm)
	s.accompany(&part{play: bass(1500, 2), level: 0.085, lowest: keyE2}, 0, chords, "1.118.1.1.118.18")
	s.accompany(&part{play: brass, level: 0.03, pan: -0.35, lowest: keyG3}, 0, chords, "C-....C-....C-..")
	s.beat(&part{play: kick, level: 0.13}, 0, pieceBars, "X...")
	drum := &part{play: snare, level: 0.08}
	s.beat(drum, 0, pieceBars, "....X..o")
	s.beat(&part{play: hat, level: 0.045, pan: 0.35}, 0, pieceBars, "xoXo")
	s.halves(drum, "........xxxxXXXX")
}

// MIDI keys from which parts voice their chords.
const (
	keyE2 = 40
	keyE3 = 52
	keyG3 = 55
	keyA3 = 57
	keyD4 = 62
)

const (
	chorusBar = pieceBars / 2
	eighth    = 2 // steps
)

// halves marks each half of a piece with a cymbal at its start and a fill at its end.
func (s *score) halves(drum *part, fill string) {
	cymbal := &part{play: crash, level: 0.045}
	for _, bar := range []int{0, chorusBar} {
		s.beat(cymbal, bar, 1, "X...............")
		s.beat(drum, bar+chorusBar-1, 1, fill)
	}
}
