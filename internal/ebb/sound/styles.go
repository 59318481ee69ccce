package sound

import (
	"maps"
	"slices"
	"sync"
)

// style is what a piece's seed chooses among.
type style struct {
	modes            []mode
	slowest, fastest int // beats a minute
	// trim multiplies the level of the whole tune, so that all styles are as loud.
	swing, trim float64
	// shift moves the melody, in semitones.
	shift int
	// rhythms are bars of the melody, in eighths: x starts a note, - holds it and . rests.
	rhythms          []string
	leads            []part
	backings, basses []player
	kicks            []string
	drums            []player
}

// player is a part, with the pattern that it repeats.
type player struct {
	part
	pattern string
}

// StyleNames returns those that a Tune may have, in order.
func StyleNames() []string { return slices.Sorted(maps.Keys(styles())) }

var styles = sync.OnceValue(func() map[string]*style {
	var (
		bouncy  = []string{"x.xxx-x.", "xxx-xxx.", "x-xx-xx.", "xxxxx-x-", "x--x-xxx", "x-xxxxx."}
		flowing = []string{"x--x-xx-", "x--x--x-", "x-x-x-x-", "x---xxx-", "x--xx-x-", "x-xx--x-"}
		running = []string{"xxxxx-xx", "x-xxx-xx", "xxxxxxx-", "x-x-xxxx", "xxx-xxx-", "x--xxxxx"}

		wood    = part{play: marimba, level: 0.12, pan: 0.15, rings: true, echo: 0.2}
		pipe    = part{play: flute, level: 0.056, pan: -0.15, echo: 0.2}
		breath  = part{play: flute, level: 0.043, pan: -0.15, echo: 0.2} // for long notes
		oboe    = part{play: reed, level: 0.07, pan: 0.15, echo: 0.22}
		synth   = part{play: synthLead, level: 0.075, pan: -0.12, echo: 0.3}
		chimes  = part{play: bell, level: 0.1, pan: 0.2, rings: true, echo: 0.18}
		strings = part{play: plucked(0.8, 0.9), level: 0.14, pan: 0.15, rings: true, echo: 0.25}
		blip    = part{play: synthPluck, level: 0.2, pan: 0.15, rings: true, echo: 0.35}

		guitar = part{play: plucked(0.85, 0.55), level: 0.055, pan: -0.45, rings: true, lowest: keyA3}
		oud    = part{play: plucked(0.93, 0.45), level: 0.085, pan: -0.45, rings: true, lowest: keyE3}
		arp    = part{play: synthPluck, level: 0.06, pan: -0.5, rings: true, echo: 0.4, lowest: keyA3}
		strums = []player{{guitar, "..C...C...C..CC."}, {guitar, "..C...C...C...C."}, {guitar, "13C.53C.13C.53C."}}
		picks  = []player{{oud, "1.158.5.1.153.53"}, {oud, "1.5.8.53.5.8.53."}, {oud, "15.385.31.58.53."}}
		arps   = []player{{arp, "1358135813581585"}, {arp, "1585158513531358"}, {arp, "8531853185315358"}}

		round   = part{play: bass(1000, 1.1), level: 0.078, lowest: keyE2}
		sharp   = part{play: bass(1400, 1.8), level: 0.078, lowest: keyE2}
		walking = []player{{round, "1-..5-.11-..5-8."}, {round, "1--.5--.1--.5-3-"}, {round, "1-.1-.1-1-.1-.5-"}}
		pumping = []player{{sharp, "1181118111811181"}, {sharp, "1-181-181-181-58"}, {sharp, "11.111.811.111.5"}}

		loose, steady = []string{"X.......X.....o.X.......X..x....", "X.......X.o.....", "X.....x.X......."}, []string{"X...", "X...x..."}
		claps         = player{part{play: clap, level: 0.085}, "....X..."}
		snares        = player{part{play: snare, level: 0.07}, "....X.......X..o"}
		hats          = player{part{play: hat, level: 0.04, pan: 0.35}, "ooXo"}
		shakes        = player{part{play: shaker, level: 0.03, pan: 0.5}, "xoXo"}
		sleigh        = player{part{play: sleighBells, level: 0.036, pan: 0.5}, "X.x.X.xo"}
		goblet        = []player{{part{play: doum, level: 0.07, pan: -0.1}, "X.....o.X.x....."}, {part{play: tek, level: 0.085, pan: 0.35}, "..X.ooX..o.oX.oo"}}
		gated         = player{part{play: gatedSnare, level: 0.095}, "....X..."}
	)
	return map[string]*style{
		"meadow": {[]mode{major, major, mixolydian}, 118, 136, 0.2, 1.07, 0, bouncy, []part{wood, pipe, strings}, strums, walking, loose, []player{claps, shakes}},
		"desert": {[]mode{phrygian, phrygian, minor}, 132, 150, 0, 1, -3, running, []part{oboe, strings, pipe}, picks, walking, steady, goblet},
		"night":  {[]mode{minor, dorian}, 108, 124, 0, 1.09, -3, flowing, []part{synth, chimes}, arps, pumping, steady, []player{gated, hats}},
		"snow":   {[]mode{major, lydian}, 148, 166, 0, 0.98, 3, running, []part{chimes, pipe, wood}, strums, walking, loose, []player{snares, sleigh}},
		"plain":  {[]mode{major, dorian, mixolydian}, 116, 132, 0, 1.13, 0, bouncy, []part{wood, blip, strings}, arps, walking, loose, []player{snares, hats}},
		"neon":   {[]mode{minor, minor, phrygian}, 126, 144, 0, 1.04, -3, running, []part{synth, blip}, arps, pumping, steady, []player{claps, hats}},
		"candy":  {[]mode{major, lydian}, 136, 154, 0.12, 1.02, 2, bouncy, []part{blip, chimes, wood}, strums, pumping, steady, []player{claps, shakes}},
		"ocean":  {[]mode{dorian, lydian, mixolydian}, 100, 116, 0.15, 1.15, -2, flowing, []part{breath, chimes, strings}, picks, walking, loose, []player{claps, shakes}},
	}
})
