package main

import (
	"fmt"
	"strconv"
	"strings"
)

const headline = "--matchup saw,boomerang --seed 7"

func table(columns ...string) {
	fmt.Printf("| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

// scaling varies the cores and the length.
func (b *bench) scaling() {
	table("Comparison", "Measured", "Ratio")
	// This fight is cut to 30 s; a shorter one would be padded with its quiet ending.
	fight := footage{program: b.path("ebb"), args: strings.Fields("render --matchup bow,gun --seed 7 --to 30")}
	b.env = []string{"GOMAXPROCS=1"}
	one := b.render(fight)
	b.env = []string{"GOMAXPROCS=2"}
	two := b.render(fight)
	b.env = nil
	fmt.Printf("| One core against two | %.2f s, %.2f s | %.2f |\n", one.wall, two.wall, one.wall/two.wall)
	brief := b.render(fight, "--to", "0.1", "--loudness", "off")
	fmt.Printf("| `--to 0.1 --loudness off` against 30 s | %.3f s, %.2f s | %.3f |\n", brief.wall, two.wall, brief.wall/two.wall)
	pace := func(c cost) float64 { return 1e3 * c.wall / b.number(c, `: ([\d.]+) s,`) }
	cup := b.once(fight.program, "render", "--match", "examples/matches/cup.toml", "-o", b.path("a.mp4"))
	lone := b.render(footage{program: fight.program, args: strings.Fields("render --cast countries --tie brazil:torch,japan:sword --best-of 50")})
	fmt.Printf("| A cup of 16 against one of its ties: time for a second of video | %.1f ms, %.1f ms | %.2f |\n", pace(cup), pace(lone), pace(cup)/pace(lone))
	fmt.Printf("| The same: memory | %.0f MB, %.0f MB | %.2f |\n", cup.memory, lone.memory, cup.memory/lone.memory)
	for _, game := range []struct{ program, flags, label string }{
		{"ebb", "render --tail 600", "ebb, mostly its ending"}, {"avsync", "render --scale 4 --loudness -23", "avsync, the same throughout"},
	} {
		f := footage{program: b.path(game.program), args: strings.Fields(game.flags)}
		short, long := b.render(f, "--to", "60"), b.render(f, "--to", "600")
		fmt.Printf("| 10 minutes against 1 (%s): time | %.2f s, %.2f s | %.1f |\n", game.label, long.wall, short.wall, long.wall/short.wall)
		fmt.Printf("| The same: memory | %.0f MB, %.0f MB | %.2f |\n", long.memory, short.memory, long.memory/short.memory)
	}
}

// others sets simulation, physics and the kits beside their yardsticks.
func (b *bench) others() {
	table("Comparison", "Measured", "Ratio")
	row := func(what string, x, y float64, unit string) {
		fmt.Printf("| %s | %s %s, %s %s | %.1f |\n", what, fourDigits(x), unit, fourDigits(y), unit, x/y)
	}
	const runs = 2000
	f := b.draw("ebb", headline+" --tail 0")
	sim := b.once(f.program, strings.Fields(fmt.Sprint("sim --json --quiet ", headline, " --runs ", runs))...)
	ticks := 0.0
	for line := range strings.Lines(sim.output) {
		ticks += b.number(cost{output: line}, `"ticks":(\d+)`)
	}
	row("CPU for the baseline to encode a fight, against simulating one as long", 1e3*b.baseline(f).cpu, 1e3*sim.cpu/ticks*2*f.frames, "ms")

	benchmarks := func(pkg, pattern string) func(name string) float64 {
		c := b.once("go", "test", "-run", "^$", "-bench", pattern, pkg)
		return func(name string) float64 { return b.number(c, name+`(?:-\d+)?\s+\d+\s+([\d.]+) ns/op`) / 1e3 }
	}
	fights := benchmarks("./internal/ebb", "Duel|Crowd")
	row("A duel under rules 2 against one under rules 1", fights("Duel/rules2"), fights("Duel/rules1"), "µs")
	row("A duel of weapons that are data alone against one under rules 2", fights("DataDuel"), fights("Duel/rules2"), "µs")
	tuning := benchmarks("./internal/ebb/fair", ".")
	row("Making a weapon fair against 3,000 of its duels", tuning("Solve")/1e3, tuning("3000Duels")/1e3, "ms")
	row("A tick of 128 balls against 16", fights("Crowd/128"), fights("Crowd/16"), "µs")
	physics := benchmarks("./physics", "Battle|Crowd|Rings")
	row("A physics step of a battle: ByteArena/box2d against ours", physics("Battle/box2d"), physics("Battle/retake"), "µs")
	row("A physics step: 1,000 bodies against 100", physics("Crowd/1000"), physics("Crowd/100"), "µs")
	row("A physics step of a ball in 40 rings: turning against still", physics("Rings/turning"), physics("Rings/still"), "µs")
	gobs := benchmarks("./internal/kit/gob/platformer", "Gobs")
	row("A frame of 1,000 gobs against 100", gobs("Gobs/1000"), gobs("Gobs/100"), "µs")
	f = b.draw("dungeon", "--to 15")
	row("CPU for a frame of the dungeon: the baseline encoding it, against drawing it fully lit", 1e6*b.baseline(f).cpu/f.frames, benchmarks("./examples/dungeon", "DungeonFrame")("DungeonFrame"), "µs")
}

// fourDigits rounds to four significant digits, with no exponent.
func fourDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.4g", x), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
