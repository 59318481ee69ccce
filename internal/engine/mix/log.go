package mix

import "github.com/retake-engine/retake/fmath"

// Values beyond these are clamped as they are logged.
const (
	minPitch       = 1.0 / 64
	maxPitch       = 16
	maxVolume      = 4
	maxFadeSeconds = 3600
)

// Options say how a cue is played; see audio.Options.
type Options struct {
	Volume, Pitch, Vary, Pan float64
	Loop                     bool
}

// Record is one cue as a take lists it.
type Record struct {
	Tick    int      `json:"tick"`
	Frame   int      `json:"frame"` // of the video; the caller fills it in
	Name    string   `json:"name"`
	Volume  float64  `json:"volume"`
	Pitch   float64  `json:"pitch"`
	Pan     float64  `json:"pan,omitempty"`
	Loop    bool     `json:"loop,omitempty"`
	Music   bool     `json:"music,omitempty"`
	Start   float64  `json:"start,omitempty"` // seconds into the music
	Changes []Change `json:"changes,omitempty"`
}

// Change is all that happened to a cue in one tick.
type Change struct {
	Tick   int      `json:"tick"`
	Pitch  float64  `json:"pitch,omitempty"`  // zero if unchanged
	Volume *float64 `json:"volume,omitempty"` // nil if unchanged
	Paused *bool    `json:"paused,omitempty"` // nil if unchanged
	Stop   bool     `json:"stop,omitempty"`
}

// Cue is a logged sound. A nil or stopped Cue ignores every call.
type Cue struct {
	record          Record
	log             *Log
	sound           *Sound
	pick            uint32 // modulo the number of variants, which a replacement may change
	fadeIn, fadeOut int    // ticks; the fade-out starts at the stop
	stopped         bool
	paused          bool
}

// duck is a dip in the music.
type duck struct {
	tick, ticks int
	depth       float64
}

// Log holds the cues of one run, in order. It is not safe for concurrent use while it grows.
type Log struct {
	rng   *fmath.Rand
	muted bool
	tick  int
	cues  []*Cue
	ducks []duck
	music *Cue      // playing now, or nil
	inner *innerLog // nil unless another log adopts this one's cues
}

// NewLog returns an empty log that draws on rng. A muted log records and
// allocates nothing, but draws the same numbers.
func NewLog(rng *fmath.Rand, muted bool) *Log { return &Log{rng: rng, muted: muted} }

// SetTick names the tick that is about to run. Ticks never go back.
func (l *Log) SetTick(t int) { l.tick = max(l.tick, t) }

// Rand returns the sound stream.
func (l *Log) Rand() *fmath.Rand { return l.rng }

// Len returns the number of cues so far.
func (l *Log) Len() int { return len(l.cues) }

// Records returns the cues so far, in order. They share their Changes with the log.
func (l *Log) Records() []Record {
	records := make([]Record, len(l.cues))
	for i, c := range l.cues {
		records[i] = c.record
	}
	return records
}

// Sound returns what the cue with an index plays.
func (l *Log) Sound(cue int) *Sound { return l.cues[cue].sound }

// Play logs a cue.
func (l *Log) Play(s *Sound, o Options) *Cue {
	if s == nil {
		return nil
	}
	pick := uint32(l.rng.Uint64())
	pitch := orOne(o.Pitch)
	if o.Vary != 0 {
		pitch = fmath.Mul(pitch, 1+l.rng.Range(-o.Vary, o.Vary))
	}
	if l.muted {
		return nil
	}
	c := &Cue{log: l, sound: s, pick: pick, record: Record{
		Tick: l.tick, Name: s.name, Loop: o.Loop, Pan: clampPan(o.Pan),
		Volume: clampVolume(orOne(o.Volume)), Pitch: clampPitch(pitch),
	}}
	l.cues = append(l.cues, c)
	return c
}

// MusicOptions say how music is played; see audio.MusicOptions.
type MusicOptions struct{ Volume, Fade, Start float64 }

// Music fades from the piece that is playing to s, which may be nil.
func (l *Log) Music(s *Sound, o MusicOptions) {
	if l.muted {
		return
	}
	if l.inner != nil {
		l.inner.music = append(l.inner.music, musicCall{sound: s, options: o})
		return
	}
	volume := clampVolume(orOne(o.Volume))
	if l.music != nil && l.music.sound == s {
		if volume != l.music.lastVolume() {
			l.music.SetVolume(volume)
		}
		return
	}
	fade := toTicks(o.Fade)
	if l.music != nil {
		l.music.fadeOut = fade
		l.music.Stop()
		l.music = nil
	}
	if s != nil {
		l.music = musicCue(s, l.tick, volume)
		l.music.log, l.music.fadeIn, l.music.record.Start = l, fade, fmath.Clamp(o.Start, 0, maxFadeSeconds)
		l.cues = append(l.cues, l.music)
	}
}

// PauseMusic holds the piece that is playing where it is, or lets it go on.
func (l *Log) PauseMusic(paused bool) {
	switch {
	case l.muted:
	case l.inner != nil:
		l.inner.music = append(l.inner.music, musicCall{paused: new(paused)})
	case l.music != nil && l.music.paused != paused:
		l.music.paused, l.music.change().Paused = paused, new(paused)
	}
}

func musicCue(s *Sound, tick int, volume float64) *Cue {
	return &Cue{sound: s, record: Record{Tick: tick, Name: s.name, Volume: volume, Pitch: 1, Loop: true, Music: true}}
}

// Duck dips the music by depth, from 0 to 1, and lets it recover over some seconds.
func (l *Log) Duck(depth, seconds float64) {
	if !l.muted && depth > 0 && seconds > 0 {
		l.ducks = append(l.ducks, duck{tick: l.tick, ticks: max(1, toTicks(seconds)), depth: min(depth, 1)})
	}
}

// SetPitch changes the playback rate.
func (c *Cue) SetPitch(pitch float64) {
	if change := c.change(); change != nil {
		change.Pitch = clampPitch(pitch)
	}
}

// SetVolume changes the volume.
func (c *Cue) SetVolume(volume float64) {
	if change := c.change(); change != nil {
		clamped := clampVolume(volume)
		change.Volume = &clamped
	}
}

// Stop ends the cue.
func (c *Cue) Stop() {
	if change := c.change(); change != nil {
		change.Stop, c.stopped = true, true
	}
}

// change returns the entry for the current tick, or nil if the cue takes no more.
func (c *Cue) change() *Change {
	if c == nil || c.stopped {
		return nil
	}
	r := &c.record
	if n := len(r.Changes); n == 0 || r.Changes[n-1].Tick != c.log.tick {
		r.Changes = append(r.Changes, Change{Tick: c.log.tick})
	}
	return &r.Changes[len(r.Changes)-1]
}

func (c *Cue) lastVolume() float64 {
	for i := len(c.record.Changes) - 1; i >= 0; i-- {
		if v := c.record.Changes[i].Volume; v != nil {
			return *v
		}
	}
	return c.record.Volume
}

func orOne(x float64) float64 {
	if x == 0 {
		return 1
	}
	return x
}

func clampPitch(pitch float64) float64   { return fmath.Clamp(pitch, minPitch, maxPitch) }
func clampVolume(volume float64) float64 { return fmath.Clamp(volume, 0, maxVolume) }

// clampPan puts a NaN in the middle, where Clamp would put it hard left.
func clampPan(pan float64) float64 { return fmath.Clamp(pan, 0, 1) - fmath.Clamp(-pan, 0, 1) }

func toTicks(seconds float64) int {
	return fmath.Round(fmath.Mul(fmath.Clamp(seconds, 0, maxFadeSeconds), ticksPerSecond))
}
