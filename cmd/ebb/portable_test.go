//go:build !release

package main

import (
	"crypto/sha256"
	"debug/elf"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/ebb/rules"
)

const goldenFile = "testdata/golden.txt"

// fingerprints lists, for each weapon, the hashes of a whole fight's end and of its first seconds as frames, samples and MP4.
func fingerprints(t *testing.T, program ...string) string {
	run := func(args ...string) []byte {
		cmd := exec.Command(program[0], append(program[1:], args...)...)
		var notes strings.Builder
		cmd.Stderr, cmd.Env = &notes, append(os.Environ(), "PATH=") // no ffmpeg, so songs are decoded by the engine
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, &notes)
		}
		return out
	}
	var lines strings.Builder
	for _, song := range []string{"bursts.mp3", "a.m4a"} {
		path := filepath.Join(t.TempDir(), "a.wav")
		run("render", "--json", "--rules=1", "--matchup=dagger,sword", "--seed=7", "--to=1", "--music=../../internal/engine/mix/testdata/"+song, "-o", path)
		fmt.Fprintf(&lines, "--music=%s %.8x\n", song, fileHash(t, path))
	}
	video := filepath.Join(t.TempDir(), "a.mp4")
	for _, flags := range []string{
		"--rules=1 --matchup=dagger,sword", "--rules=1 --matchup=bow,gun --theme=desert --portrait", "--rules=1 --matchup=saw,boomerang --theme=night",
		"--rules=1 --match=../../examples/matches/fruit-vs-veg.toml --theme=snow", "--rules=2 --matchup=lightning,flail,slime --arena=pinball",
		"--rules=3 --goal=race --matchup=bow,frost,saw", "--rules=3 --goal=escape", "--rules=3 --goal=break",
		"--rules=3 --match=../../internal/ebb/testdata/every-move.toml", "--rules=3 --matchup=" + strings.Join(rules.Get(3).Roster[24:], ","),
	} {
		args := append(strings.Fields(flags), "--seed=7", "--json")
		var hashes struct {
			Ticks  int    `json:"ticks"`
			State  string `json:"state_hash"`
			Frames string `json:"frames_hash"`
			Audio  string `json:"audio_hash"`
		}
		for _, verb := range [][]string{{"verify", "--to=1.5"}, {"sim"}} {
			if err := json.Unmarshal(run(append(verb, args...)...), &hashes); err != nil {
				t.Fatal(err)
			}
		}
		// The last three seconds hold the knockout and the winner's card.
		run(append([]string{"render", "-o", video, "--fps=20", "--tail=1", fmt.Sprint("--from=", hashes.Ticks/120-2)}, args...)...)
		fmt.Fprintf(&lines, "%s\n\tticks %d state %s frames %.16s audio %.16s mp4 %.8x\n", flags, hashes.Ticks, hashes.State, hashes.Frames, hashes.Audio, fileHash(t, video))
	}
	// A few frames are enough at 16 times the pixels.
	for _, flags := range []string{
		"--rules=1 --smooth --matchup=saw,boomerang --seed=7 --fps=4 --from=2 --to=3.5",
		"--rules=2 --smooth --matchup=fists,laser,flail --arena=space --portrait --theme=neon --melody=twinkle --seed=7 --fps=4 --from=15 --to=15.75",
	} {
		lines.WriteString(flags + "\n")
		for _, path := range []string{strings.TrimSuffix(video, "mp4") + "rgba", video} {
			run(append([]string{"render", "--json", "-o", path}, strings.Fields(flags)...)...)
			fmt.Fprintf(&lines, "\t%s %.8x\n", filepath.Ext(path)[1:], fileHash(t, path))
		}
	}
	return lines.String()
}

func fileHash(t *testing.T, path string) [sha256.Size]byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return sha256.Sum256(data)
}

func checkGolden(t *testing.T, got string) {
	t.Helper()
	if want, err := os.ReadFile(goldenFile); err != nil || got != string(want) {
		t.Errorf("got\n%s\nwant (%v)\n%s\nRETAKE_UPDATE=1 accepts a new look or sound; ticks and state of released rules must never change", got, err, want)
	}
}

func TestGoldenHashes(t *testing.T) {
	testenv.Heavy(t)
	got := fingerprints(t, "ebb")
	if os.Getenv("RETAKE_UPDATE") == "1" {
		if err := os.WriteFile(goldenFile, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	checkGolden(t, got)
}

func TestOtherCPUsGiveTheSameBytes(t *testing.T) {
	if os.Getenv("RETAKE_OTHER_CPUS") != "1" {
		t.Skip("it takes minutes under emulation, so .ci/run does it in a step of its own; RETAKE_OTHER_CPUS=1 runs it")
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs Linux on amd64; elsewhere TestGoldenHashes is the check")
	}
	testenv.UsesSource(t)
	for name, c := range map[string]struct{ env, tags, emulator string }{
		"amd64-v3-purego": {"GOAMD64=v3", "nowindow,purego,noasm", ""},
		"arm64":           {"GOARCH=arm64", "nowindow", "qemu-aarch64-static"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := []string{filepath.Join(t.TempDir(), "ebb")}
			binary := program[0]
			if c.emulator != "" {
				program = []string{testenv.Program(t, c.emulator, "qemu-aarch64"), binary}
			}
			build := exec.Command("go", "build", "-tags", c.tags, "-o", binary, ".")
			build.Env = append(os.Environ(), "CGO_ENABLED=0", c.env)
			if out, err := build.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			checkStatic(t, binary)
			if exec.Command(program[0], append(program[1:], "--version")...).Run() != nil {
				testenv.Missing(t, "a CPU that runs "+c.env)
			}
			checkGolden(t, fingerprints(t, program...))
		})
	}
}

func checkStatic(t *testing.T, binary string) {
	file, err := elf.Open(binary)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	if file.Section(".interp") != nil {
		t.Error("a nowindow build is not static")
	}
}
