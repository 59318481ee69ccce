//go:build !nowindow

package window

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
	"testing"
	"time"
)

func TestPlace(t *testing.T) {
	picture := image.Pt(480, 270)
	for screen, want := range map[image.Point]image.Rectangle{
		{1920, 1080}: image.Rect(0, 0, 1920, 1080),
		{1919, 1080}: image.Rect(239, 135, 1679, 945),
		{500, 2000}:  image.Rect(10, 865, 490, 1135),
		{240, 1000}:  image.Rect(0, 432, 240, 567),
		{1000, 135}:  image.Rect(380, 0, 620, 135),
	} {
		if got := place(picture, screen); got != want {
			t.Errorf("on %v: got %v, want %v", screen, got, want)
		}
	}
}

func TestControlsHaveTheBrowsersNames(t *testing.T) {
	names := Controls()
	for _, name := range []string{"KeyA", "Digit1", "ArrowLeft", "Space", "ShiftLeft", "Numpad5", "F10", "MouseLeft", "PadA", "PadLeftX"} {
		if !slices.Contains(names, name) {
			t.Errorf("there is no control %s", name)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) {
		t.Errorf("a name is repeated in %v", names)
	}
}

func TestSteady(t *testing.T) {
	for in, want := range map[float64]float64{0.15: 0, -0.2: 0, 0.6: 0.5, 0.605: 0.5, -1: -1} {
		if got := steady(in); got != want {
			t.Errorf("steady(%v) = %v, want %v", in, got, want)
		}
	}
}

func TestQueue(t *testing.T) {
	q := queue{gulp: 30 * millisecond}
	cushion := q.cushion()
	next := float32(0)
	add := func(n int) {
		samples := make([]float32, n)
		for i := range samples {
			next++
			samples[i] = next
		}
		q.add(samples)
	}
	expect := func(what string, n int, first, last float32) {
		t.Helper()
		p := make([]byte, n*sampleBytes)
		read, err := q.Read(p)
		sample := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(p[i*sampleBytes:])) }
		if read != len(p) || err != nil || sample(0) != first || sample(n-1) != last {
			t.Errorf("%s: read %d bytes, from %v to %v, with error %v; want %v to %v", what, read, sample(0), sample(n-1), err, first, last)
		}
	}
	add(cushion - 2)
	expect("while filling", 100, 0, 0)
	add(2)
	expect("once full", 100, 1, 100)
	expect("running dry", cushion, 101, 0)
	add(100)
	expect("filling again", 100, 0, 0)
	add(cushion + longestBacklog)
	expect("after a backlog", cushion, next-float32(cushion)+1, next)
}

// dropouts plays for 10 s, in which the game is silent for gap ms in every second, and counts the breaks in the sound.
func dropouts(q *queue, gap int, madeUp bool) (count int) {
	p, owed, read := make([]byte, q.gulp*sampleBytes), 0, 0
	for now := range 10_000 {
		inGap := now%1000 > 1000-gap
		if !inGap || madeUp {
			owed += millisecond
		}
		if !inGap && (now%1000%17 == 0 || now%1000 == 1000-gap) {
			q.add(make([]float32, owed))
			owed = 0
		}
		if was := q.flowing; now*millisecond >= read {
			n, _ := q.Read(p)
			if read += n / sampleBytes; was && !q.flowing {
				count++
			}
		}
	}
	return count
}

func TestOnlyTheFirstStallIsHeard(t *testing.T) {
	for _, goos := range []string{"linux", "js"} {
		gulp := readAhead(goos) * channels
		for stall := 0; stall <= 100; stall += 20 {
			if n := dropouts(&queue{gulp: gulp}, stall, true); n > min(stall, 1) {
				t.Errorf("%s: stalls of %d ms gave %d dropouts", goos, stall, n)
			}
		}
		if q := (&queue{gulp: gulp}); dropouts(q, 500, false) == 0 || q.stalls {
			t.Errorf("%s: pauses must empty the queue, and add no delay", goos)
		}
	}
}

func TestABrowserIsAskedForAPowerOfTwo(t *testing.T) {
	if frames := playTime(readAhead("js")) * sampleRate / time.Second; frames != 2048 {
		t.Errorf("oto would ask for %d frames", int(frames))
	}
}

func TestANewWindowHasNoBorders(t *testing.T) {
	game := image.Pt(480, 270)
	for _, density := range []float64{1, 1.1, 1.25, 1.5, 1.75, 2} {
		monitor := image.Pt(int(1920/density), int(1080/density))
		for scale, want := range map[int]int{0: 3, 2: int(math.Round(2 * density))} {
			size := Options{Size: game, Scale: scale}.firstSize(monitor, density)
			screen := image.Pt(int(float64(size.X)*density), int(float64(size.Y)*density))
			if at := place(game, screen); at.Size() != game.Mul(want) || at.Min != (image.Point{}) {
				t.Errorf("scale %d at density %v: the game is at %v in %v", scale, density, at, screen)
			}
		}
	}
}
