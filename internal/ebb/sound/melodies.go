package sound

import (
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/audio"
)

// melodies are old tunes in the public domain, without their rhythms, which the bounces give.
var melodies = map[string]string{
	"twinkle": `C5 C5 G5 G5 A5 A5 G5 F5 F5 E5 E5 D5 D5 C5 G5 G5 F5 F5 E5 E5 D5 G5 G5 F5 F5 E5 E5 D5
		C5 C5 G5 G5 A5 A5 G5 F5 F5 E5 E5 D5 D5 C5`,
	"frere-jacques": `F4 G4 A4 F4 F4 G4 A4 F4 A4 A#4 C5 A4 A#4 C5 C5 D5 C5 A#4 A4 F4 C5 D5 C5 A#4 A4 F4 F4 C4 F4 F4 C4 F4`,
	"greensleeves": `A4 C5 D5 E5 F5 E5 D5 B4 G4 A4 B4 C5 A4 A4 G#4 A4 B4 G#4 E4 A4 C5 D5 E5 F5 E5 D5 B4 G4 A4 B4 C5 B4 A4 G#4 F#4 G#4 A4
		G5 G5 F#5 E5 D5 B4 G4 A4 B4 C5 A4 A4 G#4 A4 B4 G#4 E4 G5 G5 F#5 E5 D5 B4 G4 A4 B4 C5 B4 A4 G#4 F#4 G#4 A4`,
	"korobeiniki": `E5 B4 C5 D5 C5 B4 A4 A4 C5 E5 D5 C5 B4 C5 D5 E5 C5 A4 A4 D5 F5 A5 G5 F5 E5 C5 E5 D5 C5 B4 B4 C5 D5 E5 C5 A4 A4`,
	"ode-to-joy": `E5 E5 F5 G5 G5 F5 E5 D5 C5 C5 D5 E5 E5 D5 D5 E5 E5 F5 G5 G5 F5 E5 D5 C5 C5 D5 E5 D5 C5 C5
		D5 D5 E5 C5 D5 E5 F5 E5 C5 D5 E5 F5 E5 D5 C5 D5 G4 E5 E5 F5 G5 G5 F5 E5 D5 C5 C5 D5 E5 D5 C5 C5`,
}

// MelodyNames returns those of the built-in melodies, in order.
func MelodyNames() []string { return slices.Sorted(maps.Keys(melodies)) }

// Melody returns a built-in melody, or nil.
func Melody(name string) (chords []audio.Chord) {
	for word := range strings.FieldsSeq(melodies[name]) {
		chords = append(chords, audio.Chord{Keys: []int{keyOf(word)}})
	}
	return chords
}

// Instruments returns those that can play a melody, by name.
func Instruments() map[string]*audio.Instrument {
	return map[string]*audio.Instrument{"piano": audio.Piano(), "marimba": audio.Marimba(), "bell": audio.Bell(), "harp": audio.Harp()}
}
