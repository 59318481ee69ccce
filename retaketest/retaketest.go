// Package retaketest checks a game's screenshots from go test:
//
//	func TestShots(t *testing.T) { retaketest.Shots(t, game, retaketest.Options{}) }
//
// The pixels are the same on every system, so the check is exact, and it needs
// no window. RETAKE_UPDATE=1 go test accepts the pictures as they are now.
//
// It imports package retake and the machinery behind the shots verb.
package retaketest

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/shots"
)

// Options says which run to shoot, and where its baselines are.
type Options struct {
	// Options are the game's options, as they would be typed.
	Options map[string]string
	// Seed is the run's seed. Zero means the take's, or else 1.
	Seed uint64
	// Take is the path of a take to repeat, in place of any that the shots name.
	Take string
	// Dir holds the baselines, screenshot_LABEL.png. Empty means "testdata". A
	// baseline that no shot has fails the test, so give each call a Dir of its own.
	Dir string
}

// Shots takes the game's shots, and fails the test unless each passes its own
// checks and equals its baseline. It then leaves the new pictures, the diff
// images and report.html in a folder below save_files, which it names.
//
// With RETAKE_UPDATE=1 in the environment it makes the baselines match instead.
func Shots(t testing.TB, game retake.Spec, o Options) {
	t.Helper()
	config := session.Config{Options: o.Options, Take: o.Take, Note: func(message string) { t.Log(message) }}
	if o.Seed != 0 {
		config.Seed = &o.Seed
	}
	s, err := session.Open(game, config)
	if err != nil {
		t.Fatal(err)
	}
	baselines := cmp.Or(o.Dir, "testdata")
	out, err := filepath.Abs(filepath.Join("save_files", folderName(t.Name()+"-"+filepath.Base(baselines))))
	if err != nil {
		t.Fatal(err)
	}
	update, _ := strconv.ParseBool(os.Getenv("RETAKE_UPDATE"))
	report, err := shots.Run(t.Context(), s, shots.Options{
		Warmup: shots.DefaultWarmup, Dir: out, OnlyOnFailure: true, Baseline: baselines, Update: update,
	})
	if p, ok := errors.AsType[*fault.Panic](err); ok {
		t.Fatalf("%v\n\n%s", err, p.Stack)
	} else if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	report.Print(&text, !update)
	if report.Acceptable() {
		text.WriteString("If the new pictures are right, accept them with RETAKE_UPDATE=1 go test")
	}
	if !report.Passed {
		t.Errorf("%v\n%s", report.Err(), &text)
		return
	}
	_ = os.Remove(out) // if an earlier failure left it, it is empty now
	if update {
		t.Log("\n" + text.String())
	}
}

func folderName(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}
