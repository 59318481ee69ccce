package mix

import (
	"slices"
	"testing"
)

func TestPausedMusicGoesOnFromWhereItWas(t *testing.T) {
	song := mono("song", noise(1, 50*TickFrames, 0.2))
	plain, paused := newLog(), newLog()
	plain.Music(song, MusicOptions{Volume: 1, Fade: 0})
	paused.Music(song, MusicOptions{Volume: 1, Fade: 0})
	for tick := range 40 {
		paused.SetTick(tick)
		paused.PauseMusic(tick >= 10 && tick < 21)
	}
	ticks := func(samples []float32, from, to int) []float32 { return samples[2*from*TickFrames : 2*to*TickFrames] }
	want, got := render(plain, Settings{}, 40*TickFrames), render(paused, Settings{}, 40*TickFrames)
	// It fades out over tick 9, and in over tick 20.
	if !slices.Equal(ticks(got, 0, 9), ticks(want, 0, 9)) || peak(ticks(got, 10, 20)) != 0 || !slices.Equal(ticks(got, 21, 40), ticks(want, 11, 30)) {
		t.Error("the music is not the same with 10 ticks of silence put in")
	}
	late := make([]float32, 2*10*TickFrames)
	if NewLiveMixer(paused, Settings{}, 30).Read(late); !slices.Equal(late, ticks(got, 30, 40)) {
		t.Error("a mixer that starts after the pause is at another place in the music")
	}
	if changes := paused.Records()[0].Changes; len(changes) != 2 {
		t.Errorf("the log has the changes %+v, want two", changes)
	}
}
