package main

import (
	"fmt"
	"strconv"
)

// video sets each kind of footage, at each quality, beside the baseline and x264 medium.
func (b *bench) video() {
	table("Footage", "Quality", "Ours", "Baseline", "Times faster", "Size", "Size ratio", "PSNR", "Memory", "Baseline's size", "x264 medium's size")
	for _, game := range []struct {
		label, program, flags string
		scale                 int
	}{
		{"`ebb` at 4x", "ebb", headline, 4},
		{"`ebb`, smooth", "ebb", headline + " --smooth --from 8 --to 12", 1},
		{"The 800x600 story at 2x", "story", "", 2},
	} {
		f := b.draw(game.program, game.flags)
		f.scale = game.scale
		theirs := b.baseline(f)
		b.once("ffmpeg", b.x264(f, b.rawInput(f), "medium", "c.mp4")...)
		label, others := game.label+", "+strconv.Itoa(int(f.frames/60))+" s", fmt.Sprintf("%.1f MB | %.1f MB", b.megabytes("b.mp4"), b.megabytes("c.mp4"))
		for _, quality := range []string{"good", "draft", "best"} {
			ours := b.render(f, "--quality", quality)
			fmt.Printf("| %s | %s | %.2f s | %.2f s | **%.1f** | %.1f MB | %.2f | %.1f dB | %.0f MB | %s |\n", label, quality, ours.wall, theirs.wall,
				theirs.wall/ours.wall, b.megabytes("a.mp4"), b.megabytes("a.mp4")/b.megabytes("b.mp4"), b.psnr(f, "a.mp4"), ours.memory, others)
			label, others = "", " | "
		}
	}
}
