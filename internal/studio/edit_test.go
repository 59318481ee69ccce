//go:build !release

package studio

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// Each fighter has its own HP, which no edit changes, so the test can tell them apart without the studio's ids.
func TestRandomEditsFromTwoTabsLoseNoAcceptedOne(t *testing.T) {
	for seed := range uint64(6) {
		s, rng := start(t), rand.New(rand.NewPCG(seed, 0))
		must(t, s.folder.write(duel.Name, "fighter = [{ weapon = 'saw', hp = 1 }, { weapon = 'saw', hp = 2 }]\n"))
		type field struct {
			hp  int64
			key string
		}
		tabs, alive := [2]*matchFiles{s.read(duel.Name), s.read(duel.Name)}, map[int64]bool{1: true, 2: true}
		want, remarks, merged, refused := map[field]string{}, []string{}, 0, 0
		for step := int64(3); step < 200; step++ {
			tab := &tabs[rng.IntN(2)]
			p, text := *tab, fmt.Sprint("v", step)
			fighters := p.Match.Values.List("fighter")
			i, key := rng.IntN(len(fighters)), []string{"name", "team", "color"}[rng.IntN(3)]
			hp, _ := fighters[i]["hp"].(int64)
			c, accept := change{ref: ref{duel.Name, p.Revision}}, func() {}
			switch kind := rng.IntN(10); {
			case kind == 0:
				c.Edits = []edit{{File: matchFile, Edit: tomledit.Edit{Table: "fighter", Value: map[string]any{"weapon": "saw", "hp": step}}}}
				accept = func() { alive[step] = true }
			case kind == 1 && len(alive) > 2:
				c.Edits, accept = []edit{at(p, matchFile, "fighter", i, "", nil)}, func() { delete(alive, hp) }
			case kind == 2 && len(fighters) > 1:
				c.Edits = []edit{at(p, matchFile, "fighter", i, "", nil)}
				c.Edits[0].With = p.Match.IDs["fighter"][(i+1)%len(fighters)]
			case kind == 3: // under File, where the first and the last change places too
				typed, _ := tomledit.Apply(p.Match.Text, tomledit.Edit{Table: "fighter", Value: float64(len(fighters) - 1)})
				c.Texts, accept = map[file]string{matchFile: "# " + text + "\n\n" + typed}, func() { remarks = append(remarks, "# "+text+"\n") }
			default:
				c.Edits = []edit{at(p, matchFile, "fighter", i, key, text)}
				accept = func() {
					if old, set := want[field{hp, key}]; set && old != fighters[i].Text(key) {
						t.Fatalf("seed %d, step %d replaced %s, which its tab had not seen", seed, step, old)
					}
					want[field{hp, key}] = text
				}
			}
			if _, others, err := s.store(c); err != nil {
				refused++
			} else if accept(); others {
				merged++
			}
			now := s.read(duel.Name)
			if rng.IntN(3) > 0 {
				*tab = now
			}
			all := now.Match.Values.List("fighter")
			for f, value := range want {
				if alive[f.hp] && !slices.ContainsFunc(all, func(one tomledit.Table) bool { return one["hp"] == f.hp && one[f.key] == value }) {
					t.Fatalf("seed %d, step %d lost %v = %s:\n%s", seed, step, f, value, now.Match.Text)
				}
			}
			if len(all) != len(alive) || slices.ContainsFunc(remarks, func(r string) bool { return !strings.Contains(now.Match.Text, r) }) {
				t.Fatalf("seed %d, step %d should leave %v and %q:\n%s", seed, step, alive, remarks, now.Match.Text)
			}
		}
		if merged < 40 || refused < 5 {
			t.Errorf("seed %d merged %d edits, and refused %d", seed, merged, refused)
		}
	}
}

func TestAFileIsToldByItsKeys(t *testing.T) {
	for text, want := range map[string]file{
		"# Music: loud\n[[fighter]]\nname = \"Hal": matchFile, "music = 'a.mp3'\n[[fighter": matchFile, "": matchFile,
		"# title\nhandle = \"@m": channelFile, "theme = 'neon'\n[words]\nfighter = 'x'": channelFile, "[[weapon]]\nname = ": weaponsFile,
	} {
		if got := kindOf("a.toml", text); got != want {
			t.Errorf("%q is a %s file", text, got)
		}
	}
}
