//go:build !release

package studio

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/engine/take"
)

// The archive is a folder of the first studio, without its videos and thumbnails. Its channel has every key.
func TestAReleasedFolderGivesItsFights(t *testing.T) {
	testenv.Heavy(t)
	s, err := serve(testenv.Unzip(t, "testdata/released.zip"), 0, 0)
	must(t, err)
	t.Cleanup(s.close)
	for name, video := range map[string]string{"duel.toml": "penguin-vs-raccoon", "mine/plain.toml": "espada-vs-bow", "laser.toml": "laser-vs-bow"} {
		video = "videos/" + video + ".json"
		want, err := take.Read(s.folder.root.FS(), video)
		must(t, err)
		check := func(how string, config capture.Config) {
			source, err := capture.Open(ebb.Spec(), config)
			must(t, err)
			made, err := capture.Render(t.Context(), source, capture.RenderOptions{Path: s.folder.path("videos/check.mp4"), To: 0.1, Scale: 1})
			must(t, err)
			got, err := take.Read(s.folder.root.FS(), filepath.ToSlash(s.folder.shorten(made.Take)))
			must(t, err)
			for flag, value := range want.Options {
				if now := got.Options[flag]; now != value && flag != "match" && strings.TrimSuffix(now+value, "false") != "" {
					t.Errorf("%s %s has --%s %q, and had %q", name, how, flag, now, value)
				}
			}
			must(t, capture.Simulate(t.Context(), source, capture.SimOptions{}, func(o capture.Outcome) error {
				if o.StateHash != want.StateHash {
					t.Errorf("%s %s gives another fight", name, how)
				}
				return nil
			}))
		}
		file := capture.Config{Options: s.folder.fromRoot(options{"match": name})}
		check("as stored", file)
		check("as a take", capture.Config{Take: s.folder.path(video)})
		if p, err := s.open(t.Context(), ref{Name: name}); err != nil || p.Problem != nil || strings.Contains(p.Match.Text, "Render with") {
			t.Fatalf("%s opens with %+v, %v:\n%s", name, p.Problem, err, p.Match.Text)
		}
		check("with keys", file)
		copied, err := s.reopen(t.Context(), ref{Name: video})
		if must(t, err); copied.Problem != nil || copied.Note != "" {
			t.Errorf("%s reopens with %+v and %q", video, copied.Problem, copied.Note)
		}
	}

	manifest := textOf(t, s, "batch/manifest.jsonl")
	_, err = s.resumeBatch(t.Context(), ref{Name: "batch"})
	must(t, err)
	if s.jobs.running.Wait(); s.jobs.now().State != "done" || textOf(t, s, "batch/manifest.jsonl") != manifest {
		t.Errorf("the batch is %+v, and lists %s", s.jobs.now(), textOf(t, s, "batch/manifest.jsonl"))
	}
}
