package contract

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
)

// releasedTables holds the SHA-256 of each table of outcomes, so that no edit to one passes unseen.
// A line of a table is what a released build printed: flags, seed, ticks, state hash, score and result, with tabs between.
var releasedTables = []struct{ name, rules, sum string }{
	{"ebb-rules-1.tsv", "1", "91ad16bbf63cda8cdc32d6ecea545c1a6b3f3cf81222201315fa84f9138067e7"},
	{"ebb-rules-1-wide.tsv", "1", "f00b8a3301ad6fff770e7d1c3bf97632f004fdf5ed5c3f16e6995a949e388463"},
	{"ebb-rules-2.tsv", "2", "37803fb6e16e958748d050c859abdae899e73b8e4fd9095b57e1b52cd3c79975"},
	{"ebb-rules-2-wide.tsv", "2", "c6fc4103263d92aa6b4dc00e90a16a5cffda28cf2bbeb4203314cc49290123cf"},
	{"ebb-rules-3.tsv", "3", "4b2cfe634e7972b165317188bcd6e263299a50fa27e15e5ecf36c9cd7283681f"},
}

func TestReleasedRulesGiveTheirReleasedFights(t *testing.T) {
	matches := unpack(t, "matches.txtar")
	for _, released := range releasedTables {
		t.Run(released.name, func(t *testing.T) {
			t.Parallel()
			table, err := os.ReadFile(filepath.Join("testdata", released.name))
			if got := fmt.Sprintf("%x", sha256.Sum256(table)); err != nil || got != released.sum {
				t.Fatalf("the table has changed (%v); released outcomes are never made again", err)
			}
			for n, line := range strings.Split(strings.TrimSpace(string(table)), "\n") {
				if testing.Short() && n%10 != 0 {
					continue
				}
				fields := strings.SplitN(line, "\t", 3)
				flags := fields[0] + " --rules=" + released.rules
				if got := outcome(t, flags, fields[1], matches); got != fields[2] {
					t.Errorf("ebb sim %.200s --seed %s\nwas %.200s\nis  %.200s", flags, fields[1], fields[2], got)
				}
			}
		})
	}
}

// unpack writes an archive's files into a new folder.
func unpack(t *testing.T, name string) string {
	dir := t.TempDir()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func outcome(t *testing.T, flags, seedText, matches string) (line string) {
	options := map[string]string{}
	for _, flag := range strings.Fields(flags) {
		name, value, given := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		if !given {
			value = "true"
		} else if strings.HasSuffix(value, ".toml") && !strings.Contains(value, "/") {
			value = filepath.Join(matches, value)
		}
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
