package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// piece is 4 GB of smooth frames, which the baseline can still read from memory.
const piece = " --from 12 --to 20"

// scenes sets every kind of picture beside the baseline.
func (b *bench) scenes() {
	sceneTable()
	random, names := rand.New(rand.NewPCG(uint64(b.seed), 0)), b.weaponNames()
	duel := func(arena string) string {
		return fmt.Sprintf("--arena %s --matchup %s,%s", arena, names[random.IntN(len(names))], names[random.IntN(len(names))])
	}
	var pixel, smooth []float64
	for i, name := range arena.Names() {
		pixel = append(pixel, b.scene("ebb", duel(name)+[]string{"", " --portrait"}[i%2], 4))
	}
	b.scene("ebb", "--cast countries --portrait", 4)
	b.scene("ebb", "--match examples/matches/cup.toml --to 40", 4)
	for _, name := range arena.Names() {
		smooth = append(smooth, b.scene("ebb", "--smooth --portrait "+duel(name)+piece, 1))
	}
	b.scene("ebb", "--smooth "+duel(arena.Names()[0])+piece, 1)
	b.scene("ebb", "--smooth --portrait --cast countries"+piece, 1)
	b.scene("ebb", "--smooth --portrait --match examples/matches/cup.toml"+piece, 1)
	b.scene("marbles", "--from 2 --to 10", 1)
	b.scene("rings", "--to 8", 1)
	fmt.Printf("\nOver the arenas, pixel duels have %s; upright smooth ones have %s.\n", spread(pixel), spread(smooth))
}

// goals does the same for each goal but the knockout, with two balls and with eighty.
func (b *bench) goals() {
	sceneTable()
	for _, goal := range rules.GoalNames()[1:] {
		b.scene("ebb", "--portrait --goal "+goal, 4)
		b.scene("ebb", "--smooth --portrait --goal "+goal+piece, 1)
		b.scene("ebb", "--smooth --portrait --goal "+goal+" --cast countries"+piece, 1)
	}
}

func sceneTable() {
	table("Scene", "Length", "Ours", "Baseline", "Times faster", "Size ratio", "Mbit/s", "PSNR", "Memory")
}

func (b *bench) weaponNames() (names []string) {
	for line := range strings.Lines(b.once(b.path("ebb"), "weapons", "--json").output) {
		names = append(names, strings.Split(line, `"`)[3])
	}
	return names
}

// scene prints one row, and returns how many times faster we are.
func (b *bench) scene(program, flags string, scale int) float64 {
	f := b.draw(program, fmt.Sprint("--seed ", b.seed, " ", flags))
	f.scale = scale
	theirs, ours, size := b.baseline(f), b.render(f), b.megabytes("a.mp4")
	fmt.Printf("| `%s %s` | %.0f s | %.2f s | %.2f s | **%.1f** | %.2f | %.1f | %.1f dB | %.0f MB |\n", program, strings.TrimSuffix(flags, piece), f.frames/60,
		ours.wall, theirs.wall, theirs.wall/ours.wall, size/b.megabytes("b.mp4"), size*8*60/f.frames, b.psnr(f, "a.mp4"), ours.memory)
	return theirs.wall / ours.wall
}

func spread(ratios []float64) string {
	slices.Sort(ratios)
	n := len(ratios)
	return fmt.Sprintf("a median of %.1f and a worst of %.1f", (ratios[(n-1)/2]+ratios[n/2])/2, ratios[0])
}
