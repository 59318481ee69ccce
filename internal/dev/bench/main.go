// Bench measures Retake beside x264 and Box2D, as ratios within one run, and
// prints the tables of docs/performance.md. It needs ffmpeg, five gigabytes of
// temporary space, and a machine that is doing nothing else.
//
//	go run ./internal/dev/bench [SECTION…]
//
// The sections are video, weapons, smooth, scaling, stages and others.
// By default it runs them all.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/retake-engine/retake/asset"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(wanted []string) (err error) {
	names := []string{"video", "weapons", "smooth", "scaling", "stages", "others"}
	sections := []func(*bench){(*bench).video, (*bench).weapons, (*bench).smooth, (*bench).scaling, (*bench).stages, (*bench).others}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return asset.Unknown("section", name, names)
		}
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return err
	}
	b := &bench{}
	if b.dir, err = os.MkdirTemp("", "retake-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir) //nolint:errcheck // scratch space
	b.once("go", "build", "-o", b.dir+"/", "./cmd/ebb", "./examples/dungeon", "./examples/avsync", "./examples/story", "./internal/dev/bench/marbles")
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for i, section := range sections {
		if b.err == nil && (len(wanted) == 0 || slices.Contains(wanted, names[i])) {
			fmt.Printf("\n## %s\n\n", names[i])
			section(b)
		}
	}
	return b.err
}
