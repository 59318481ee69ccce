//go:build !release

package studio

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestABatchKeepsItsLookAndWhatWasTakenFromItStaysOut(t *testing.T) {
	testenv.Heavy(t)
	s := start(t)
	must(t, s.folder.write(duel.Name, "theme = 'neon'\nstory = 'stomp'\n"+shortDuel))
	finish := func(_ job, err error) library {
		t.Helper()
		must(t, err)
		if s.jobs.running.Wait(); s.jobs.now().State != "done" {
			t.Fatalf("the batch is %+v", s.jobs.now())
		}
		l, err := s.library(t.Context(), nothing{})
		must(t, err)
		return l
	}
	l := finish(s.startBatch(t.Context(), batchRequest{ref: seen(s), Count: "2"}))
	if list := textOf(t, s, "batch/manifest.jsonl"); strings.Count(list, `"theme":"neon"`)+strings.Count(list, `"story":"stomp"`) != 4 {
		t.Errorf("it lists %s", list)
	}
	_, err := s.discard(t.Context(), ref{Name: l.Videos[0].Video})
	must(t, err)
	name, err := s.rename(t.Context(), renameRequest{"batch", "My week"})
	must(t, err)
	if l = finish(s.resumeBatch(t.Context(), ref{Name: name})); name != "my-week" || len(l.Videos) != 1 || l.Batches[0].Made != 2 {
		t.Errorf("%s has %+v", name, l)
	}

	must(t, s.folder.write(duel.Name, "format = 'ladder'\n"+strings.Replace(shortDuel, "rules = 2", "", 1)+"[[fighter]]\nweapon = 'bow'\nhp = 2\n"))
	if l = finish(s.startBatch(t.Context(), batchRequest{ref: seen(s), Episodes: true})); l.Batches[0].Count != 2 || l.Batches[0].Made != 2 {
		t.Errorf("the episodes are %+v", l.Batches[0])
	}
	compare(t, s, l.Batches[0].Command[len(l.Batches[0].Command)-1].Line, "batch", 10)
}

func TestMatchesFollowTheirChannel(t *testing.T) {
	s := start(t)
	must(t, s.folder.write("channel.toml", "handle = '@me'\n"))
	must(t, s.folder.write("mine/a.toml", "channel = '../channel.toml' # mine\n"+shortDuel))
	if _, err := s.rename(t.Context(), renameRequest{"channel.toml", "Duel"}); err == nil {
		t.Error("it took the duel's name")
	}
	name, err := s.rename(t.Context(), renameRequest{"channel.toml", "Main"})
	if must(t, err); !strings.HasPrefix(textOf(t, s, "mine/a.toml"), `channel = "../main.toml" # mine`) {
		t.Errorf("the match is %q", textOf(t, s, "mine/a.toml"))
	}
	_, err = s.discard(t.Context(), ref{Name: name})
	if must(t, err); strings.Contains(textOf(t, s, "mine/a.toml"), "channel") || !s.folder.has("trash/main.toml") {
		t.Errorf("the match is %q", textOf(t, s, "mine/a.toml"))
	}
}

func TestACommandIsQuotedForItsShell(t *testing.T) {
	const dir, program, name = `C:\Zoë's 100% $HOME`, `C:\a b\ebb.exe`, "-a&b.toml"
	for want, sh := range map[string]shell{
		`cd 'C:\Zoë'\''s 100% $HOME' && 'C:\a b\ebb.exe' --match '-a&b.toml'`:                      posix,
		`Set-Location -LiteralPath 'C:\Zoë''s 100% $HOME'; & 'C:\a b\ebb.exe' --match '-a&b.toml'`: powerShell,
		`pushd "C:\Zoë's 100"^%" $HOME" && "C:\a b\ebb.exe" --match "-a&b.toml"`:                   cmdShell,
	} {
		if got := sh.command(dir, program, "--match", name).Line; got != want {
			t.Errorf("%s gets %s", sh.name, got)
		}
	}
}

func TestNoFileGetsANameThatWindowsKeeps(t *testing.T) {
	s := start(t)
	must(t, s.folder.write(duel.Name, "title = 'Con'\n"+shortDuel))
	started, err := s.save(t.Context(), seen(s))
	must(t, err)
	s.jobs.running.Wait()
	name, err := s.rename(t.Context(), renameRequest{duel.Name, "NUL"})
	if must(t, err); started.Target != "videos/con-1.mp4" || name != "nul-1.toml" || s.jobs.now().State != "done" {
		t.Errorf("the match is %s, and the save %+v", name, s.jobs.now())
	}
}
