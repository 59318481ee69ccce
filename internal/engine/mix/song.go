package mix

import (
	"context"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// songFrames is how much of a song is heard to judge its level.
const songFrames = 60 * SampleRate

// levelSong returns the replacements with the user's song turned down to the
// loudness of the music that it replaces. A mastered song would drown the effects.
func levelSong(ctx context.Context, l *Log, s Settings, frames int) (replacements, error) {
	r := s.replace
	music := &Log{cues: slices.DeleteFunc(slices.Clone(l.cues), func(c *Cue) bool { return !c.record.Music })}
	if r.music == nil || len(music.cues) == 0 {
		return r, nil
	}
	var lufs [2]float64
	for i, heard := range [2]replacements{{}, {music: r.music}} {
		p, _, err := measure(ctx, &premixers{log: music, replace: heard, helpers: s.Helpers}, min(frames, songFrames))
		if err != nil {
			return r, err
		}
		lufs[i] = p.loudness(1, math.Inf(1))
	}
	if own, song := lufs[0], lufs[1]; song > own && !math.IsInf(own, -1) {
		gain := float32(fmath.Exp((own - song) * (math.Ln10 / 20)))
		r.music = &Sound{name: r.music.name, sources: []source{scaled{r.music.variant(0), gain}}}
	}
	return r, nil
}

// scaled is a source at another level.
type scaled struct {
	source
	gain float32
}

func (s scaled) open(loop bool) reader {
	read := s.source.open(loop)
	return func(left, right []float32, from int) {
		read(left, right, from)
		for _, channel := range [2][]float32{left, right} {
			for i := range channel {
				channel[i] *= s.gain
			}
		}
	}
}
