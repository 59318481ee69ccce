package audio

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mix"
)

// Player logs the cues of one run. The engine makes it; use it in Update only.
type Player mix.Log

// Options say how a sound is played. The zero value plays it once, as it is.
type Options struct {
	Volume float64 // up to 4; zero means 1
	Pitch  float64 // from 1/64 to 16; zero means 1
	Vary   float64 // 0.05 multiplies the pitch by a random 0.95 to 1.05
	Pan    float64 // from -1, left, to 1, right
	Loop   bool    // repeat until stopped
}

// MusicOptions say how music is played.
type MusicOptions struct {
	Volume float64 // zero means 1
	Fade   float64 // seconds over which the last piece fades out and this one in
	Start  float64 // seconds into the piece at which it begins; one past its end counts round the loop
}

// Play starts a sound on the first sample of this tick. A nil sound does nothing.
func (p *Player) Play(s *Sound, o Options) Cue {
	return Cue{(*mix.Log)(p).Play((*mix.Sound)(s), mix.Options(o))}
}

// Music loops a sound in place of the last music; nil stops the music.
// If the sound is already playing, it goes on and only takes the new volume.
func (p *Player) Music(s *Sound, o MusicOptions) {
	(*mix.Log)(p).Music((*mix.Sound)(s), mix.MusicOptions{Volume: o.Volume, Fade: o.Fade, Start: o.Start})
}

// PauseMusic holds the piece that is playing where it is, or lets it go on from
// there. It may be called in every tick. Another piece starts unpaused.
func (p *Player) PauseMusic(paused bool) { (*mix.Log)(p).PauseMusic(paused) }

// Duck makes room for a big sound: the music's amplitude dips at once by depth,
// from 0 to 1, and recovers over the given seconds. Where dips overlap, the deepest counts.
func (p *Player) Duck(depth, seconds float64) { (*mix.Log)(p).Duck(depth, seconds) }

// Rand returns the run's random stream for sound. Drawing from it cannot change the outcome.
func (p *Player) Rand() *fmath.Rand { return (*mix.Log)(p).Rand() }

// Cue is a handle on a sound that was played. A zero, stopped or finished Cue does nothing.
//
// A change is complete on the first sample of the tick that makes it, and is
// reached smoothly over the tick before. So it never clicks, and a value set on
// every tick follows its curve without steps or lag.
type Cue struct{ cue *mix.Cue }

// SetPitch changes the playback rate.
func (c Cue) SetPitch(pitch float64) { c.cue.SetPitch(pitch) }

// SetVolume changes the volume. Here zero means silent.
func (c Cue) SetVolume(volume float64) { c.cue.SetVolume(volume) }

// Stop ends the sound.
func (c Cue) Stop() { c.cue.Stop() }
