package capture_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/gfx"
)

// dice rolls once a tick for a second. A high total makes a good run.
type dice struct{ Total int }

func (d *dice) Update(r *retake.Run) {
	if d.Total += 1 + r.Rand().Int(6); r.Tick() == retake.TickRate-1 {
		r.End()
	}
}

func (d *dice) Draw(c *gfx.Canvas, _ retake.View) { c.Clear(gfx.RGB(uint8(d.Total/4), 0, 80)) }
func (d *dice) Report() retake.Report             { return retake.Report{Score: float64(d.Total)} }

// Find the best of a hundred seeds, and film it.
func Example() {
	ctx, game := context.Background(), retake.Spec{Name: "dice", New: func(*retake.Run) retake.Game { return &dice{} }}
	source, err := capture.Open(game, capture.Config{})
	if err != nil {
		log.Fatal(err)
	}
	best, err := capture.Search(ctx, source, capture.SearchOptions{SimOptions: capture.SimOptions{Runs: 100}})
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "dice")
	if err != nil {
		log.Fatal(err)
	}
	video, err := capture.Render(ctx, source.WithSeed(best[0].Seed), capture.RenderOptions{Path: filepath.Join(folder, "best.mp4"), Tail: -1})
	fmt.Printf("seed %d: %d frames of %dx%d, error %v\n", video.Seed, video.Frames, video.Width, video.Height, err)
	_ = os.RemoveAll(folder)
	// Output: seed 65: 60 frames of 1920x1080, error <nil>
}
