package sound

import "github.com/retake-engine/retake/audio"

// Piece is music in three layers of one length, which loop together without a seam. Drive
// and Climax are faded in over the Tune as a fight builds. All sit under the effects at a volume of 0.8.
type Piece struct{ Tune, Drive, Climax *audio.Sound }

// The music. Each piece is a verse and a chorus of eight bars.
var (
	MusicMeadow = layered("music_meadow", 128, 0.2, meadow, meadowVerse+meadowChorus) // bright and bouncy
	MusicDesert = layered("music_desert", 144, 0, desert, desertVerse+desertChorus)   // driving, in E Phrygian
	MusicNight  = layered("music_night", 120, 0, night, nightChords)                  // synthwave
	MusicSnow   = layered("music_snow", 160, 0, snow, snowVerse+snowChorus)           // quick, on bells
	// MusicSudden takes over in sudden death.
	MusicSudden = piece("music_sudden_death", 180, sudden)
)

// The chords of each piece, one to a bar.
const (
	meadowVerse, meadowChorus = "C G Am F C G F G ", "F G Em Am F G C G"
	desertVerse, desertChorus = "Em Em F Em Em Dm F Em ", "Am G F Em Am Dm F F"
	nightChords               = "Am F C G Am F C G Dm F Am G Dm F G Em"
	snowVerse, snowChorus     = "D Bm G A D F#m G A ", "G A F#m Bm G D Em A"
)

func layered(name string, bpm, swing float64, tune func(*score), chords string) Piece {
	layer := func(name string, compose func(*score)) *audio.Sound {
		return piece(name, bpm, func(s *score) {
			s.swing = swing
			compose(s)
		})
	}
	return Piece{
		layer(name, tune),
		layer(name+"_drive", func(s *score) { drive(s, chords) }),
		layer(name+"_climax", func(s *score) { climax(s, chords) }),
	}
}

// drive doubles the pulse.
func drive(s *score, chords string) {
	s.beat(&part{play: kick, level: 0.1}, 0, pieceBars, "x...X...")
	s.beat(&part{play: hat, level: 0.055, pan: -0.3}, 0, pieceBars, "o.Xo")
	s.beat(&part{play: snare, level: 0.07}, 0, pieceBars, "....X.......X..o")
	s.accompany(&part{play: bass(1700, 2), level: 0.06, lowest: keyE2}, 0, chords, "..8...8...8...88")
}

// climax adds brass, a racing arpeggio and cymbals.
func climax(s *score, chords string) {
	s.accompany(&part{play: brass, level: 0.047, pan: 0.3, lowest: keyD4}, 0, chords, "C-.C-.C-..C-.C-.")
	s.accompany(&part{play: synthPluck, level: 0.06, pan: -0.35, rings: true, lowest: keyD4 + 7}, 0, chords, "1358531358135853")
	s.beat(&part{play: crash, level: 0.055}, 0, pieceBars, "X...............................")
	s.beat(&part{play: snare, level: 0.06, pan: 0.2}, 0, pieceBars, "..o...o...o...oo..o...o.ooxxxxXX")
}

func sudden(s *score) {
	const (
		chords = "Em Em F Em Em Em F F Em Em F Em G G F F"
		alarm  = "B5 - A#5 - B5 - A#5 - | B5 - A#5 - E5 - . . | C6 - B5 - C6 - B5 - | B5 - G5 - E5 - . . | "
	)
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

func meadow(s *score) {
	const (
		verseChords  = meadowVerse
		chorusChords = meadowChorus
		verse        = `E5 . G5 E5 C6 - G5 . | D5 . G5 D5 B5 - G5 . | C6 B5 A5 E5 - A5 C6 . | A5 - G5 F5 - A5 G5 . |
			E5 . G5 E5 C6 - G5 E5 | D5 G5 B5 D6 - C6 B5 G5 | A5 . C6 A5 F5 - G5 A5 | G5 - D5 E5 F5 E5 D5 . | `
		chorus = `A5 - - C6 - - A5 G5 | B5 - - D6 - - B5 G5 | G5 - E5 G5 B5 - A5 G5 | A5 - - - E5 - . . |
			F5 - A5 - C6 - A5 C6 | D6 - B5 - G5 - A5 B5 | C6 - G5 E5 C6 - D6 E6 | D6 - - B5 G5 F5 E5 D5`
	)
	s.line(&part{play: marimba, level: 0.11, pan: 0.15, rings: true, echo: 0.2}, 0, eighth, verse+chorus)
	s.line(&part{play: flute, level: 0.04, pan: -0.25}, chorusBar*barSteps, eighth, chorus)
	s.accompany(&part{play: plucked(0.85, 0.55), level: 0.055, pan: -0.45, rings: true, lowest: keyA3}, 0, verseChords+chorusChords, "..C...C...C..CC.")
	s.accompany(&part{play: bass(1100, 1.2), level: 0.08, lowest: keyE2}, 0, verseChords+chorusChords, "1-..5-.11-..5-8.")
	s.beat(&part{play: kick, level: 0.13}, 0, pieceBars, "X.......X.....o.X.......X..x....")
	s.beat(&part{play: clap, level: 0.085}, 0, pieceBars, "....X...")
	s.beat(&part{play: shaker, level: 0.03, pan: 0.5}, 0, pieceBars, "xoXo")
	s.halves(&part{play: snare, level: 0.07}, "..........xo.xxX")
}

func desert(s *score) {
	const (
		verseChords  = desertVerse
		chorusChords = desertChorus
		tune         = `E5 - F5 E5 G5 - F5 E5 | B4 - - - . B4 C5 D5 | F5 - G5 F5 A5 - G5 F5 | E5 - - - . . D5 E5 |
			E5 - F5 G5 B5 - A5 G5 | A5 - F5 D5 F5 - E5 D5 | C5 D5 E5 F5 A5 G5 F5 D5 | E5 - - - . . . . |
			A5 - . B5 C6 - B5 A5 | B5 - . A5 G5 - A5 B5 | A5 - . G5 F5 - G5 A5 | G5 F5 E5 - - - . . |
			A5 - C6 - B5 A5 G5 A5 | F5 - A5 - G5 F5 E5 F5 | C5 - F5 - A5 - G5 F5 | G5 F5 E5 F5 E5 D5 C5 D5`
	)
	s.line(&part{play: reed, level: 0.07, pan: 0.15, echo: 0.22}, 0, eighth, tune)
	s.accompany(&part{play: plucked(0.93, 0.45), level: 0.085, pan: -0.45, rings: true, lowest: keyE3}, 0, verseChords+chorusChords, "1.158.5.1.153.53")
	s.accompany(&part{play: pad, level: 0.018, lowest: keyG3}, chorusBar, chorusChords, "C-------C-------")
	s.accompany(&part{play: bass(1000, 1), level: 0.075, lowest: keyE2}, 0, verseChords+chorusChords, "1-.1-.1-1-.1-.5-")
	s.beat(&part{play: kick, level: 0.1}, 0, pieceBars, "X...x...")
	s.beat(&part{play: doum, level: 0.07, pan: -0.1}, 0, pieceBars, "X.....o.X.x.....")
	rim := &part{play: tek, level: 0.085, pan: 0.35}
	s.beat(rim, 0, pieceBars, "..X.ooX..o.oX.oo")
	s.beat(&part{play: sleighBells, level: 0.022, pan: -0.6}, 0, pieceBars, "..x.")
	s.beat(&part{play: clap, level: 0.06}, chorusBar, chorusBar, "....X...")
	s.halves(rim, "........x.xx.Xxx")
}

func night(s *score) {
	const (
		chords = nightChords
		tune   = `E5 - - A4 - C5 E5 - | F5 - - E5 - - C5 - | E5 - - G4 - C5 E5 G5 | D5 - - - - . . . |
			E5 - - A4 - C5 E5 - | A5 - - G5 - - F5 - | E5 - G5 - E5 - C5 - | D5 - - B4 - - . . |
			F5 - - A5 - - D5 - | A5 - - C6 - - A5 - | E5 - - A5 - - B5 C6 | B5 - - G5 - - D5 - |
			F5 - - A5 - - D5 - | C6 - - A5 - - F5 - | G5 - - B5 - - D5 - | E5 - - . G5 - B4 -`
	)
	s.line(&part{play: synthLead, level: 0.075, pan: -0.12, echo: 0.3}, 0, eighth, tune)
	s.accompany(&part{play: pad, level: 0.028, lowest: keyG3}, 0, chords, "C---C---C---C---")
	s.accompany(&part{play: synthPluck, level: 0.045, pan: -0.5, rings: true, echo: 0.4, lowest: keyA3}, 0, chords, "1358135813581585")
	s.accompany(&part{play: bass(1400, 1.8), level: 0.075, lowest: keyE2}, 0, chords, "1181118111811181")
	s.beat(&part{play: kick, level: 0.13}, 0, pieceBars, "X...")
	drum := &part{play: gatedSnare, level: 0.095}
	s.beat(drum, 0, pieceBars, "....X...")
	s.beat(&part{play: hat, level: 0.04, pan: 0.35}, 0, pieceBars, "ooXo")
	s.halves(drum, "..........o..oxx")
}

func snow(s *score) {
	const (
		verseChords  = snowVerse
		chorusChords = snowChorus
		tune         = `F#5 A5 D6 A5 F#6 - E6 D6 | B5 - D6 B5 F#5 - . F#5 | G5 B5 D6 B5 G6 - F#6 E6 | E6 - C#6 A5 E6 - . . |
			F#5 A5 D6 A5 F#6 - E6 D6 | C#6 - A5 C#6 F#6 - E6 C#6 | D6 B5 G5 B5 D6 E6 F#6 D6 | E6 - - - A5 - . . |
			B5 - B5 D6 G6 - D6 - | C#6 - C#6 E6 A6 - E6 - | F#6 - E6 C#6 A5 - C#6 - | D6 - C#6 D6 B5 - . . |
			B5 D6 G6 F#6 E6 D6 B5 D6 | A5 D6 F#6 E6 D6 A5 F#5 A5 | G5 B5 E6 D6 B5 - G5 B5 | A5 - C#6 - E6 - C#6 A5`
	)
	s.line(&part{play: bell, level: 0.075, pan: 0.2, rings: true, echo: 0.18}, 0, eighth, tune)
	strings := &part{play: plucked(0.7, 0.36), level: 0.045, pan: -0.45, rings: true, lowest: keyD4}
	s.accompany(strings, 0, verseChords, "..C...C...C...C.")
	s.accompany(strings, chorusBar, chorusChords, "13C.53C.13C.53C.")
	s.accompany(&part{play: pad, level: 0.016, lowest: keyG3}, 0, verseChords+chorusChords, "C-------C-------")
	s.accompany(&part{play: bass(850, 0.9), level: 0.08, lowest: keyE2}, 0, verseChords+chorusChords, "1--.5--.1--.5-3-")
	s.beat(&part{play: kick, level: 0.12}, 0, pieceBars, "X.......X.o.....")
	drum := &part{play: snare, level: 0.07}
	s.beat(drum, 0, pieceBars, "....X.......X..o")
	s.beat(&part{play: sleighBells, level: 0.036, pan: 0.5}, 0, pieceBars, "X.x.X.xo")
	s.halves(drum, "........o.xo.xx.")
}
