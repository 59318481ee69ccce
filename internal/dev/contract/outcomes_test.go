package contract

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
)

// releasedTables holds the SHA-256 of each table of outcomes, so that no edit to one passes unseen.
// A line of a table is what a released build printed: flags, seed, ticks, state hash, score and result, with tabs between.
var releasedTables = map[string]string{
	"ebb-rules-1.tsv": "91ad16bbf63cda8cdc32d6ecea545c1a6b3f3cf81222201315fa84f9138067e7",
	"ebb-rules-2.tsv": "37803fb6e16e958748d050c859abdae899e73b8e4fd9095b57e1b52cd3c79975",
}

func TestReleasedCommandsGiveTheirReleasedFights(t *testing.T) {
	for name, sum := range releasedTables {
		table, err := os.ReadFile(filepath.Join("testdata", name))
		if got := fmt.Sprintf("%x", sha256.Sum256(table)); err != nil || got != sum {
			t.Fatalf("%s has changed (%v); released outcomes are never made again", name, err)
		}
		for n, line := range strings.Split(strings.TrimSpace(string(table)), "\n") {
			if testing.Short() && n%10 != 0 {
				continue
			}
			fields := strings.SplitN(line, "\t", 3)
			if got := outcome(t, fields[0], fields[1]); got != fields[2] {
				t.Errorf("ebb sim %s --seed %s\nwas %s\nis  %s", fields[0], fields[1], fields[2], got)
			}
		}
	}
}

func outcome(t *testing.T, flags, seedText string) (line string) {
	options := map[string]string{}
	for _, flag := range strings.Fields(flags) {
		name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		options[name] = value
	}
	seed, err := strconv.ParseUint(seedText, 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	source, err := capture.Open(ebb.Spec(), capture.Config{Options: options})
	if err == nil {
		err = capture.Simulate(t.Context(), source.WithSeed(seed), capture.SimOptions{}, func(o capture.Outcome) error {
			line = fmt.Sprintf("%d\t%s\t%v\t%s", o.Ticks, o.StateHash, o.Score, o.Result)
			return nil
		})
	}
	if err != nil {
		t.Fatal(flags, err)
	}
	return line
}
