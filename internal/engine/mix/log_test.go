package mix

import (
	"encoding/json"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestRecordsAsATakeListsThem(t *testing.T) {
	l := newLog()
	l.SetTick(201)
	cue := l.Play(steady("whoosh", 1), Options{Volume: 0.88, Pitch: 1.02})
	l.SetTick(202)
	cue.SetPitch(3)
	cue.SetPitch(1.1)
	l.SetTick(203)
	cue.SetVolume(0)
	cue.Stop()
	cue.SetPitch(2)
	got, err := json.Marshal(l.Records())
	const want = `[{"tick":201,"frame":0,"name":"whoosh","volume":0.88,"pitch":1.02,` +
		`"changes":[{"tick":202,"pitch":1.1},{"tick":203,"volume":0,"stop":true}]}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestMutedLogAllocatesNothingButDrawsTheSameNumbers(t *testing.T) {
	s := steady("hum", 1)
	play := func(l *Log) {
		cue := l.Play(s, Options{Vary: 0.05})
		cue.SetVolume(0.5)
		cue.SetPitch(2)
		cue.Stop()
		l.Music(s, MusicOptions{Volume: 1, Fade: 1})
		l.Duck(0.5, 1)
	}
	muted, heard := NewLog(fmath.NewRand(1, 2), true), newLog()
	play(muted)
	play(heard)
	if muted.Rand().Uint64() != heard.Rand().Uint64() {
		t.Error("the sound streams differ")
	}
	if n := testing.AllocsPerRun(10, func() { play(muted) }); n != 0 || muted.Len() != 0 {
		t.Errorf("%v allocations and %d cues", n, muted.Len())
	}
}

func TestOnlyWhatIsHeardIsBuiltAndOnlyOnce(t *testing.T) {
	var built [3]atomic.Int32
	keys := Synth("keys", 3, func(v int) Clip {
		built[v].Add(1)
		return Clip{Left: noise(1, 100, 0.5)}
	})
	l := newLog()
	l.Music(Sequence("tune", 2, func() []Note {
		return []Note{{Sound: keys, Variant: 1}, {Sound: keys, Variant: 1, At: 0.05}, {Sound: keys, Variant: 2, At: 1}}
	}), MusicOptions{Volume: 1, Fade: 0})

	var mixes [4][]float32
	var group sync.WaitGroup
	for i := range mixes {
		group.Go(func() { mixes[i] = render(l, Settings{}, SampleRate/10) })
	}
	group.Wait()
	if got := [3]int32{built[0].Load(), built[1].Load(), built[2].Load()}; got != [3]int32{0, 1, 0} || !slices.Equal(mixes[0], mixes[3]) {
		t.Errorf("the variants were built %v times", got)
	}
}

func TestMixerKeepsNothingOfWhatItHasPlayed(t *testing.T) {
	const seconds = 20
	m := NewMixer(busyLog(2*seconds*ticksPerSecond, nil), Settings{})
	heap := func() int {
		m.Skip(seconds * SampleRate)
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if before, after := heap(), heap(); after-before > 50_000 {
		t.Errorf("the heap grew by %d bytes in %d s", after-before, seconds)
	}
	runtime.KeepAlive(m)
}
