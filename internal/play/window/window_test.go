//go:build !nowindow

package window

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
	"testing"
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
	var q queue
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
	add(longestQueue)
	expect("after a backlog", cushion, next-cushion+1, next)
}
