package stage

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

const (
	musicVolume = 0.75
	inaudible   = 0.001 // a volume of 0 would mean 1
)

// mostTunes is how many a show has before they come round again, since each holds its notes in memory.
const mostTunes = 8

// Band plays a run's music.
type Band struct {
	style  *Style
	player *audio.Player
	seed   uint64
	pieces map[sound.Tune]sound.Piece
	piece  sound.Piece
	layers [2]audio.Cue
	levels [2]float64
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

// Play keeps the music to a mood, and is called in each tick. Tension runs from 0 to 1.
func (b *Band) Play(t *theme.Theme, round int, tension float64, sudden bool) {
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
	if piece != b.piece || sudden != b.sudden {
		b.begin(piece, sudden)
	}
	// Each change is logged in the take, so the layers move in a few small steps.
	const step = 0.05
	for i, want := range [...]float64{fmath.Ramp(0.1, 0.25, tension), fmath.Ramp(0.4, 0.55, tension)} {
		if gap := want - b.levels[i]; math.Abs(gap) > step/2 {
			b.levels[i] += math.Copysign(step, gap)
			b.layers[i].SetVolume(max(musicVolume*b.levels[i], inaudible))
		}
	}
}

func (b *Band) begin(piece sound.Piece, sudden bool) {
	const fade = 0.3
	o := audio.MusicOptions{Volume: musicVolume}
	if b.piece.Tune != nil {
		o.Fade = fade
	}
	b.piece, b.sudden, b.levels = piece, sudden, [2]float64{}
	for _, layer := range b.layers {
		layer.Stop()
	}
	if sudden {
		b.player.Music(sound.MusicSudden, o)
		return
	}
	b.player.Music(piece.Tune, o)
	// The layers start with the tune, unheard, so that they are in step when they come in.
	for i, layer := range [...]*audio.Sound{piece.Drive, piece.Climax} {
		b.layers[i] = b.player.Play(layer, audio.Options{Volume: inaudible, Loop: true})
	}
}
