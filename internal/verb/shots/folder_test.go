package shots

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

func put(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := store(path, data); err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func holds(t *testing.T, dir, want string) {
	t.Helper()
	if names, err := list(dir); err != nil || strings.Join(names, " ") != want {
		t.Errorf("the folder holds %v (%v); want %s", names, err, want)
	}
}

func statuses(r *Report) string {
	var all []string
	for _, e := range r.Shots {
		all = append(all, e.Label+":"+string(e.Status))
	}
	return strings.Join(all, " ")
}

func blank(width int) []byte { return encode(image.NewGray(image.Rect(0, 0, width, 4))) }

func TestOnlyOurStaleFilesGo(t *testing.T) {
	dir, baseline := t.TempDir(), t.TempDir()
	put(t, filepath.Join(baseline, "screenshot_old.png"), blank(4))
	run(t, open(t, stage{}, retake.Shot{Label: "old"}), Options{Dir: dir, Baseline: baseline})
	holds(t, dir, "contact-sheet.png diff_old.png report.html screenshot_old.png")
	put(t, filepath.Join(dir, "screenshot_copy.png"), get(t, filepath.Join(dir, "screenshot_old.png")))
	put(t, filepath.Join(dir, "screenshot_mine.png"), blank(4))
	run(t, open(t, stage{}, retake.Shot{Label: "new"}), Options{Dir: dir})
	holds(t, dir, "contact-sheet.png screenshot_copy.png screenshot_mine.png screenshot_new.png")
}

func TestUpdate(t *testing.T) {
	dir := t.TempDir()
	run(t, open(t, stage{}, retake.Shot{Label: "kept"}, retake.Shot{Label: "changed", Zoom: 2}, retake.Shot{Label: "Case"}), Options{Baseline: dir, Update: true})
	recompressed := sign(get(t, filepath.Join(dir, "screenshot_kept.png")), "other bytes, same pixels")
	put(t, filepath.Join(dir, "screenshot_kept.png"), recompressed)
	put(t, filepath.Join(dir, "logo.png"), blank(4))
	put(t, filepath.Join(dir, "screenshot_notes.png"), []byte("not a picture"))
	put(t, filepath.Join(dir, "screenshot_folder.png", "a.png"), blank(4))

	s := open(t, stage{}, retake.Shot{Label: "kept"}, retake.Shot{Label: "changed"}, retake.Shot{Label: "case"})
	for _, step := range []struct {
		update, passes bool
		want           string
	}{
		{false, false, "kept:same changed:changed case:missing Case:left-over"},
		{true, true, "kept:same changed:updated case:updated Case:removed"},
		{false, true, "kept:same changed:same case:same"},
	} {
		if r := run(t, s, Options{Baseline: dir, Update: step.update}); statuses(r) != step.want || r.Passed != step.passes {
			t.Errorf("got %s, passed %v; want %s", statuses(r), r.Passed, step.want)
		}
	}
	holds(t, dir, "logo.png screenshot_case.png screenshot_changed.png screenshot_folder.png screenshot_kept.png screenshot_notes.png")
	if string(get(t, filepath.Join(dir, "screenshot_kept.png"))) != string(recompressed) {
		t.Error("a baseline that was right was written again")
	}
}

func TestDamagedBaseline(t *testing.T) {
	s, dir := open(t, stage{}, retake.Shot{Label: "a"}), t.TempDir()
	put(t, filepath.Join(dir, "screenshot_a.png"), blank(4)[:40])
	if _, err := Run(t.Context(), s, Options{Dir: t.TempDir(), Baseline: dir}); err == nil || !strings.Contains(err.Error(), "screenshot_a.png: the PNG file is cut short") {
		t.Errorf("got %v", err)
	}
	if r := run(t, s, Options{Baseline: dir, Update: true}); statuses(r) != "a:updated" {
		t.Error(statuses(r))
	}
}

func TestDiffFolders(t *testing.T) {
	a, b := t.TempDir(), t.TempDir()
	for name, widths := range map[string][2]int{"same.PNG": {4, 4}, "x/y.png": {4, 5}, "x_y.png": {4, 6}, "gone.png": {4, 0}, "new.png": {0, 4}} {
		for i, dir := range []string{a, b} {
			if widths[i] > 0 {
				put(t, filepath.Join(dir, name), blank(widths[i]))
			}
		}
	}
	put(t, filepath.Join(b, "notes.txt"), nil)
	out := filepath.Join(b, "out")
	for range 2 { // the second time, its own output lies in b
		r, err := Diff(t.Context(), a, b, out, diff.Slack{})
		if want := "gone.png:left-over new.png:missing same.PNG:same x/y.png:changed x_y.png:changed"; err != nil || statuses(r) != want {
			t.Fatalf("got %+v, %v; want %s", r, err, want)
		}
		holds(t, out, "diff_x_y-2.png diff_x_y.png report.html")
	}
}

func TestDiffNeverReplacesItsInput(t *testing.T) {
	dir := t.TempDir()
	a, b := filepath.Join(dir, "diff_b.png"), filepath.Join(dir, "b.png")
	put(t, a, blank(4))
	put(t, b, blank(5))
	if _, err := Diff(t.Context(), a, b, dir, diff.Slack{}); err == nil || string(get(t, a)) != string(blank(4)) {
		t.Errorf("got %v", err)
	}
}
