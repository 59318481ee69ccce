package stage

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

const (
	musicVolume = 0.75
	// finalVolume makes up for the effects that a crowd had, and its last two lack.
	finalVolume = 1.16
	inaudible   = 0.001 // a volume of 0 would mean 1
)

// mostTunes is how many a show has before they come round again, since each holds its notes in memory.
const mostTunes = 8

// Band plays a run's music.
type Band struct {
	style   *Style
	player  *audio.Player
	seed    uint64
	pieces  map[sound.Tune]sound.Piece
	piece   sound.Piece
	playing *audio.Sound
	layers  [2]audio.Cue
	// levels are those of what is playing, and then of the layers that build on it.
	levels [3]float64
	sudden bool
}

// NewBand returns one that has not begun.
func (s *Style) NewBand(r *retake.Run) *Band {
	return &Band{style: s, player: r.Audio(), seed: r.Seed(), pieces: map[sound.Tune]sound.Piece{}}
}

// compose returns the music of a round. A channel's own tune is that of every round.
func (b *Band) compose(t *theme.Theme, round int) sound.Piece {
	const apart = 1 << 40 // or the next seed's video would have this one's second tune
	tune := sound.Tune{Style: t.Name, Seed: b.seed + uint64(round%mostTunes)*apart}
	if own := b.style.Channel.Tune; own != nil {
		tune.Seed = *own
	}
	if b.pieces[tune].Tune == nil {
		b.pieces[tune] = tune.Piece()
	}
	return b.pieces[tune]
}

// Mood is what the music follows.
type Mood struct {
	// Tension runs from 0 to 1.
	Tension       float64
	Sudden, Final bool
}

// MoodOf returns that of a contest.
func MoodOf(c contest.Contest) Mood {
	return Mood{c.Tension(), c.Fight().SuddenDeath(), c.Fight().InFinal()}
}

// Play keeps the music to a mood, and is called in each tick.
func (b *Band) Play(t *theme.Theme, round int, m Mood) {
	song := b.style.Song
	if b.style.Silent || song != nil && b.piece.Tune != nil {
		return
	}
	piece := b.compose(t, round)
	if song != nil {
		b.piece = piece
		b.player.Music(piece.Tune, audio.MusicOptions{Volume: max(musicVolume*song.Volume, inaudible), Start: song.Start})
		return
	}
	if piece != b.piece || m.Sudden != b.sudden {
		b.begin(piece, m.Sudden)
	}
	// Each change is logged in the take, so the layers move in a few small steps.
	const step = 0.05
	full := 1.0
	if m.Final {
		full = finalVolume / musicVolume
	}
	for i, share := range [...]float64{1, fmath.Ramp(0.1, 0.25, m.Tension), fmath.Ramp(0.4, 0.55, m.Tension)} {
		gap := mul(share, full) - b.levels[i]
		if math.Abs(gap) <= step/2 {
			continue
		}
		b.levels[i] += math.Copysign(step, gap)
		if volume := max(musicVolume*b.levels[i], inaudible); i == 0 {
			b.player.Music(b.playing, audio.MusicOptions{Volume: volume})
		} else {
			b.layers[i-1].SetVolume(volume)
		}
	}
}

func (b *Band) begin(piece sound.Piece, sudden bool) {
	const fade = 0.3
	o := audio.MusicOptions{Volume: musicVolume}
	if b.piece.Tune != nil {
		o.Fade = fade
	}
	b.piece, b.sudden, b.levels = piece, sudden, [3]float64{1}
	for _, layer := range b.layers {
		layer.Stop()
	}
	if b.playing = piece.Tune; sudden {
		b.playing = sound.MusicSudden
	}
	if b.player.Music(b.playing, o); sudden {
		return
	}
	// The layers start with the tune, unheard, so that they are in step when they come in.
	for i, layer := range [...]*audio.Sound{piece.Drive, piece.Climax} {
		b.layers[i] = b.player.Play(layer, audio.Options{Volume: inaudible, Loop: true})
	}
}
