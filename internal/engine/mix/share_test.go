package mix

import (
	"slices"
	"sync"
	"testing"

	"github.com/retake-engine/retake/internal/base/crew"
)

func threeHelpers(t *testing.T) *crew.Crew {
	helpers := crew.New()
	t.Cleanup(helpers.Dismiss)
	for range 3 {
		go helpers.Help()
	}
	return helpers
}

func TestPartsMatchTheWholeInAnyOrder(t *testing.T) {
	const ticks, part = 420, 7
	l := busyLog(ticks, nil)
	want, got := make([]premixed, ticks), make([]premixed, ticks)
	whole := newPremixer(l, replacements{}, 0)
	for i := range want {
		whole.next(&want[i])
	}
	// The first round skips ahead with one premixer, and the later ones need others.
	parts := premixers{log: l}
	for round := range 3 {
		for at := round * part; at < ticks; at += 3 * part {
			parts.fillPart(got[at:at+part], at-1)
		}
	}
	if !slices.Equal(got, want) || len(parts.idle) != 3 {
		t.Errorf("the parts differ from the whole, or took %d premixers and not 3", len(parts.idle))
	}
}

func TestHelpersChangeNoSample(t *testing.T) {
	const ticks = 4*partTicks + 11
	l := busyLog(ticks, nil)
	var mixes [2][]float32
	for i, helpers := range []*crew.Crew{nil, threeHelpers(t)} {
		s, err := Normalize(t.Context(), l, Settings{Helpers: helpers}, ticks*TickFrames, -14)
		if err != nil {
			t.Fatal(err)
		}
		mixes[i] = render(l, s, 2*ticks*TickFrames) // the second half was not kept
	}
	if !slices.Equal(mixes[0], mixes[1]) {
		t.Error("the samples differ")
	}
}

func TestBuildMakesWhatIsHeardAndNoMore(t *testing.T) {
	var mu sync.Mutex
	var built []int
	keys := Synth("keys", 9, func(variant int) Clip {
		mu.Lock()
		defer mu.Unlock()
		built = append(built, variant)
		return Clip{Left: make([]float32, 10)}
	})
	scale := func(first int) *Sound {
		return Sequence("scale", 3, func() []Note {
			return []Note{{Sound: keys, Variant: first}, {Sound: keys, Variant: first + 1, At: 0.9}, {Sound: keys, Variant: first + 2, At: 1.1}}
		})
	}
	l := newLog()
	stopped := l.Play(scale(0), Options{})
	l.Play(scale(3), Options{})
	l.SetTick(ticksPerSecond / 2)
	stopped.Stop()
	l.SetTick(ticksPerSecond)
	l.Play(scale(6), Options{})
	Settings{Helpers: threeHelpers(t)}.Build(l, SampleRate)
	if slices.Sort(built); !slices.Equal(built, []int{0, 3, 4}) {
		t.Errorf("built the variants %v", built)
	}
}
