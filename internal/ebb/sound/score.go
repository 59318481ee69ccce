package sound

import (
	"math"
	"strings"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
)

const (
	barSteps  = 16 // a step is a sixteenth note
	pieceBars = 16
	echoSteps = 3
)

// part is one player in a piece.
type part struct {
	play       instrument
	level, pan float64 // level is an amplitude
	rings      bool    // its notes die away by themselves, so their length does not matter
	echo       float64 // the level of a repeat on the other side, as a share of the note's
	lowest     int     // the key from which it voices chords

	built map[[2]int]*audio.Sound // by key and steps
}

// score collects the notes of a piece.
type score struct {
	step  float64 // seconds
	swing float64 // how late every second step comes, as a share of a step
	trim  float64 // multiplies every level
	notes []audio.Note
}

func newScore(bpm float64) *score {
	return &score{step: 15 / bpm, trim: 1, notes: make([]audio.Note, 0, 64)}
}

// piece returns looping music that compose writes when it is first heard.
func piece(name string, bpm float64, compose func(s *score)) *audio.Sound {
	return audio.Sequence(name, pieceBars*barSteps*15/bpm, func() []audio.Note {
		s := newScore(bpm)
		compose(s)
		return s.notes
	})
}

// note plays a MIDI key from the step at.
func (s *score) note(p *part, at, key, steps int, accent float64) {
	if p.rings {
		steps = 0
	}
	sound := p.built[[2]int{key, steps}]
	if sound == nil {
		play, seconds := p.play, fmath.Mul(float64(steps), s.step)
		sound = audio.Synth("note", 1, func(int) audio.Clip { return play(440*fmath.Pow(2, float64(key-69)/12), seconds) })
		if p.built == nil {
			p.built = map[[2]int]*audio.Sound{}
		}
		p.built[[2]int{key, steps}] = sound
	}
	add := func(at int, level, pan float64) {
		late := fmath.Mul(float64(at%2), s.swing)
		s.notes = append(s.notes, audio.Note{Sound: sound, At: (float64(at) + late) * s.step, Volume: math.Sqrt(level * s.trim), Pan: pan})
	}
	add(at, p.level*accent, p.pan)
	if p.echo > 0 {
		add(at+echoSteps, p.level*accent*p.echo, math.Copysign(0.8, -p.pan))
	}
}

// pitchClass reads a name such as "F#" from the start of text, and returns the rest.
func pitchClass(text string) (semitones int, rest string) {
	semitones = strings.IndexByte("C D EF G A B", text[0])
	if rest, sharp := strings.CutPrefix(text[1:], "#"); sharp {
		return semitones + 1, rest
	}
	return semitones, text[1:]
}

// keyOf returns the MIDI key of a note such as "F#5".
func keyOf(note string) int {
	semitones, octave := pitchClass(note)
	return 12*int(octave[0]-'0'+1) + semitones
}

// chord is a triad: its root as a pitch class, and the semitones from there to its third.
type chord struct{ root, third int }

// chordsOf reads names such as "C Am".
func chordsOf(names string) (chords []chord) {
	for name := range strings.FieldsSeq(names) {
		root, quality := pitchClass(name)
		chords = append(chords, chord{root, 4 - len(quality)})
	}
	return chords
}

// line plays a tune from the step at. Each word lasts some steps, and is a note
// such as "F#5", "-" to hold the last one, or "." to rest. Bar lines are ignored.
func (s *score) line(p *part, at, steps int, tune string) {
	words := strings.Fields(strings.ReplaceAll(tune, "|", ""))
	for i, word := range words {
		if word == "-" || word == "." {
			continue
		}
		length := 1
		for i+length < len(words) && words[i+length] == "-" {
			length++
		}
		s.note(p, at+i*steps, keyOf(word), length*steps, stress(at+i*steps))
	}
}

// stress leans on the beats.
func stress(step int) float64 { return [...]float64{1, 0.72, 0.86, 0.72}[step%4] }

// beat repeats a drum pattern for some bars. Each letter is a step: X is loud, x plain and o soft.
func (s *score) beat(p *part, bar, bars int, pattern string) {
	for step := range bars * barSteps {
		if i := strings.IndexByte("oxX", pattern[step%len(pattern)]); i >= 0 {
			s.note(p, bar*barSteps+step, 0, 0, [...]float64{0.4, 0.7, 1}[i])
		}
	}
}

// accompany repeats a pattern from a bar on, under a chord for each bar.
// Each letter is a step: 1, 3, 5 and 8 are notes of the chord, C is all of it, - holds and . rests.
func (s *score) accompany(p *part, bar int, chords []chord, pattern string) {
	for n, c := range chords {
		root, third := c.root, c.third
		voiced := func(interval int) int { return p.lowest + (root+interval+120-p.lowest)%12 }
		for step := range len(pattern) {
			at := (bar+n)*barSteps + step
			steps := len(pattern[step:]) - len(strings.TrimLeft(pattern[step+1:], "-"))
			if i := strings.IndexByte("1358", pattern[step]); i >= 0 {
				s.note(p, at, voiced(0)+[...]int{0, third, 7, 12}[i], steps, stress(step))
			} else if pattern[step] == 'C' {
				for _, interval := range [...]int{0, third, 7} {
					s.note(p, at, voiced(interval), steps, stress(step))
				}
			}
		}
	}
}
