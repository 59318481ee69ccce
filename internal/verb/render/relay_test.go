package render

import (
	"errors"
	"image"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/raster"
)

func TestARelayGivesEachFrameWholeAsItBorrowsAndGivesBack(t *testing.T) {
	var idle atomic.Int64
	var got, want [][]byte
	r := relay{idle: &idle, consumer: consumer{frame: func(_ int, picture *image.RGBA, _ raster.Hints) error {
		got = append(got, slices.Clone(picture.Pix))
		return nil
	}}}
	picture := image.NewRGBA(image.Rect(0, 0, 12, 1))
	for n := range 12 {
		idle.Add(map[int]int64{2: 1, 5: -1, 8: 1}[n]) // a worker rests, goes on, and rests again
		picture.Pix[4*n] = 255
		want = append(want, slices.Clone(picture.Pix))
		testgame.Must(t, r.send(n, picture, raster.Hints{Changed: []image.Rectangle{image.Rect(n, 0, n+1, 1)}}))
		if lent := n >= 2 && n < 5 || n >= 8; r.borrowed != lent {
			t.Errorf("frame %d: borrowed is %v", n, r.borrowed)
		}
	}
	if testgame.Must(t, r.flush()); !slices.EqualFunc(got, want, slices.Equal) || idle.Load() != 1 {
		t.Errorf("%d workers are idle, and the frames were\n%v", idle.Load(), got)
	}
}

func TestARelayReportsItsLastFramesError(t *testing.T) {
	var idle atomic.Int64
	idle.Store(1)
	full := errors.New("the disk is full")
	r := relay{idle: &idle, consumer: consumer{frame: func(int, *image.RGBA, raster.Hints) error { return full }}}
	testgame.Must(t, r.send(0, image.NewRGBA(image.Rect(0, 0, 1, 1)), raster.Hints{}))
	if err := r.flush(); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
