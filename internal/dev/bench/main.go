// Bench measures Retake beside x264 and Box2D, as ratios within one run, and
// prints the tables of docs/performance.md. It needs ffmpeg, five gigabytes of
// temporary space, and a machine that is doing nothing else.
//
//	go run ./internal/dev/bench [-seed N] [SECTION…]
//
// The sections are scenes, goals, video, verbs, scaling, stages and others. By default it runs them all.
// The scenes have other fights each time, so that nothing can be tuned to them; -seed repeats a run.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/retake-engine/retake/asset"
)

func main() {
	log.SetFlags(0)
	seed := flag.Int("seed", rand.IntN(1e6), "what picks the fights")
	flag.Parse()
	if err := run(*seed, flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(seed int, wanted []string) (err error) {
	names := []string{"scenes", "goals", "video", "verbs", "scaling", "stages", "others"}
	sections := []func(*bench){(*bench).scenes, (*bench).goals, (*bench).video, (*bench).verbs, (*bench).scaling, (*bench).stages, (*bench).others}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return asset.Unknown("section", name, names)
		}
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return err
	}
	b := &bench{seed: seed}
	if b.dir, err = os.MkdirTemp("", "retake-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir) //nolint:errcheck // scratch space
	b.once("go", "build", "-o", b.dir+"/", "./cmd/ebb", "./examples/dungeon", "./examples/avsync", "./examples/story", "./internal/dev/bench/marbles", "./internal/dev/bench/rings")
	fmt.Printf("%s, %s/%s, %d cores, seed %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), seed)
	for i, section := range sections {
		if b.err == nil && (len(wanted) == 0 || slices.Contains(wanted, names[i])) {
			fmt.Printf("\n## %s\n\n", names[i])
			section(b)
		}
	}
	return b.err
}
