package main

import (
	"fmt"
	"slices"
	"strings"
)

// pieceSeconds is 4 GB of finished frames, which the baseline can still read from memory.
const pieceSeconds = 8.0

// smooth times a usual fight and one of the busiest: whole, and then a piece of each.
// A cup shows the memory once every cache is full.
func (b *bench) smooth() {
	const plain, busy = "--smooth --matchup spear,bow", "--smooth --matchup laser,hive"
	b.wholeFights(plain, plain+" --portrait", busy, busy+" --portrait")
	fmt.Println()
	const middle, end = plain + " --from 12 --to 20", busy + " --from 16 --to 24"
	b.fights(1, middle, middle+" --portrait", end, end+" --portrait")
	cup := b.once(b.path("ebb"), "render", "--smooth", "--portrait", "--match", "examples/matches/cup.toml", "-o", b.path("a.mp4"))
	fmt.Printf("\nA whole cup of 16 in portrait, %.0f s long, takes %.0f s and %.0f MB.\n", b.number(cup, `: ([\d.]+) s,`), cup.wall, cup.memory)
}

// wholeFights gives the baseline each fight in pieces, and counts its start-up only once.
func (b *bench) wholeFights(fights ...string) {
	table("Fight", "Length", "Ours", "Baseline", "Times faster", "Memory")
	for _, fight := range fights {
		flags := "--seed 7 " + fight
		ours := b.render(footage{program: b.path("ebb"), args: strings.Fields("render --json " + flags)})
		length, theirs := b.number(ours, `"seconds":([\d.]+)`), 0.0
		for from := 0.0; from < length; from += pieceSeconds {
			f := b.draw("ebb", fmt.Sprintf("%s --from %g --to %g", flags, from, min(from+pieceSeconds, length)))
			f.scale = 1
			theirs += b.baseline(f).wall
			if from > 0 {
				oneFrame := slices.Concat(b.rawInput(f), []string{"-frames:v", "1"})
				theirs -= b.median("ffmpeg", b.x264(f, oneFrame, "ultrafast", "b.mp4")...).wall
			}
		}
		fmt.Printf("| `%s` | %.1f s | %.2f s | %.2f s | **%.1f** | %.0f MB |\n", fight, length, ours.wall, theirs, theirs/ours.wall, ours.memory)
	}
}
