package story

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/kit/story/compose"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

const musicFadeSeconds = 0.75

// speakers is a scene's music, voice and effects.
type speakers struct {
	player    *audio.Player
	sounds    *library.Resolver
	voice     audio.Cue
	voiceLeft *int // ticks, with the pause after it
	channels  [vm.Channels]channel

	music *audio.Sound
	// level is the music's share of its full amplitude. It reaches goal in fading ticks.
	level, goal float64
	fading      int64
}

type channel struct {
	sound *audio.Sound
	cue   audio.Cue
	loop  bool
	due   int64 // ticks until it plays, or 0
}

func (s *speakers) stepSounds() {
	for i := range s.channels {
		if c := &s.channels[i]; c.due > 0 {
			if c.due--; c.due == 0 {
				s.PlaySound(i, c.loop, 0)
			}
		}
	}
	if s.fading > 0 {
		s.setLevel(fmath.Lerp(s.level, s.goal, 1/float64(s.fading)))
	}
}

func (s *speakers) setLevel(level float64) {
	if s.fading = max(s.fading-1, 0); s.fading == 0 {
		level = s.goal
	}
	if s.level = level; level <= 0 {
		s.music, s.fading = nil, 0
	}
	s.player.Music(s.music, audio.MusicOptions{Volume: math.Sqrt(level)}) // amplitude is the volume's square
}

func (s *speakers) FadeMusic(level float64, milliseconds int) {
	if s.goal, s.fading = level, compose.Ticks(milliseconds); s.fading == 0 {
		s.setLevel(level)
	}
}

func (s *speakers) PlayMusic(id vm.ID) error {
	sound, err := s.sounds.Sound(s.sounds.Track(id))
	if s.fading > 0 {
		s.FadeMusic(s.goal, 0)
	}
	if sound != s.music {
		s.music, s.level = sound, 1
	}
	s.player.Music(sound, audio.MusicOptions{Volume: math.Sqrt(s.level), Fade: musicFadeSeconds})
	return err
}

func (s *speakers) PlayVoice(id vm.ID) error {
	sound, err := s.sounds.Sound(id)
	s.StopVoice()
	if s.voice = s.player.Play(sound, audio.Options{}); sound != nil {
		const framesPerTick = audio.SampleRate / retake.TickRate
		*s.voiceLeft = ((*mix.Sound)(sound).Frames()+framesPerTick-1)/framesPerTick + pauseTicksPerVoice
	}
	return err
}

func (s *speakers) StopVoice() {
	s.voice.Stop()
	*s.voiceLeft = 0
}

func (s *speakers) LoadSound(id vm.ID, channel int) (err error) {
	s.StopSound(channel)
	s.channels[channel].sound, err = s.sounds.Sound(id)
	return err
}

func (s *speakers) PlaySound(channel int, loop bool, afterMilliseconds int) {
	c := &s.channels[channel]
	if c.loop, c.due = loop, compose.Ticks(afterMilliseconds); c.due == 0 {
		c.cue.Stop()
		c.cue = s.player.Play(c.sound, audio.Options{Loop: loop})
	}
}

func (s *speakers) StopSound(number int) {
	s.channels[number].cue.Stop()
	s.channels[number] = channel{}
}
