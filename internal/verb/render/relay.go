package render

import (
	"image"
	"image/draw"
	"sync/atomic"

	"github.com/retake-engine/retake/internal/base/large"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// A relay hands a worker's frames to its consumer. While another worker has nothing to do, it takes that one's
// place to consume a copy of each frame as the next is drawn. That shortens the last groups, and uses more cores than there are groups.
type relay struct {
	consumer
	idle *atomic.Int64 // workers; below zero if one wants its place back

	borrowed bool
	copied   *image.RGBA
	changed  []image.Rectangle
	pending  chan error // of the frame that is being consumed
}

func (r *relay) send(n int, picture *image.RGBA, hints raster.Hints) error {
	if err := r.wait(); err != nil {
		return err
	}
	stale := hints.Changed
	if idle := r.idle.Load(); idle < 0 {
		r.giveBack()
	} else if !r.borrowed && idle > 0 && r.idle.CompareAndSwap(idle, idle-1) {
		r.borrowed, stale = true, []image.Rectangle{picture.Rect}
	}
	if !r.borrowed {
		return r.frame(n, picture, hints)
	}
	if r.copied == nil {
		r.copied = &image.RGBA{Pix: large.Make[uint8](len(picture.Pix)), Stride: picture.Stride, Rect: picture.Rect}
	}
	for _, box := range stale {
		draw.Draw(r.copied, box, picture, box.Min, draw.Src)
	}
	r.changed = append(r.changed[:0], hints.Changed...)
	hints.Changed = r.changed
	done := make(chan error, 1)
	r.pending = done
	go func() { done <- r.frame(n, r.copied, hints) }()
	return nil
}

func (r *relay) wait() (err error) {
	if r.pending != nil {
		err, r.pending = <-r.pending, nil
	}
	return err
}

func (r *relay) giveBack() {
	if r.borrowed {
		r.borrowed = false
		r.idle.Add(1)
	}
}

// flush returns once every frame has been consumed.
func (r *relay) flush() error {
	defer r.giveBack()
	return r.wait()
}
