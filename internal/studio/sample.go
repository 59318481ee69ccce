//go:build !release

package studio

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// sample is a picture or a clip of one of the game's parts, for the card that chooses it.
type sample struct {
	options map[string]string
	clip    bool
}

func findSample(kind, name string) (sample, bool) {
	const duel = "sword,bow"
	switch {
	case kind == "weapon" && slices.Contains(rules.Newest().Roster, name):
		return sample{map[string]string{"matchup": name + "," + name}, true}, true
	case kind == "arena" && slices.Contains(arena.Names(), name), kind == "theme" && slices.Contains(theme.Names(), name),
		kind == "goal" && slices.Contains(rules.GoalNames(), name):
		return sample{map[string]string{"matchup": duel, kind: name}, false}, true
	}
	return sample{}, false
}

// serveSample answers for a name such as "weapon/saw". The game draws each once, when it is first asked for.
func (s *studio) serveSample(w http.ResponseWriter, r *http.Request, name string) {
	kind, part, _ := strings.Cut(name, "/")
	wanted, found := findSample(kind, part)
	if !found {
		http.NotFound(w, r)
		return
	}
	file, err := s.makeSample(r.Context(), wanted, scratchFolder+"/"+kind+"-"+part)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Cache-Control", forThisRun)
	s.folder.serve(w, r, file)
}

func (s *studio) makeSample(ctx context.Context, wanted sample, stem string) (file string, err error) {
	if file = stem + "/frame_000000.png"; wanted.clip {
		file = stem + ".mp4"
	}
	s.sampling.Lock()
	defer s.sampling.Unlock()
	if s.folder.has(file) {
		return file, nil
	}
	maps.Copy(wanted.options, options{"smooth": "true", "music": "none", "loudness": "off"})
	source, err := capture.Open(ebb.Spec(), capture.Config{Options: wanted.options})
	if err != nil {
		return "", err
	} else if wanted.clip {
		return file, s.renderClip(ctx, source, file)
	}
	const at = 3.6 // seconds, once the opening words have gone
	_, err = capture.Render(ctx, source, capture.RenderOptions{Path: s.folder.path(stem) + "/", From: at, To: at + 1.0/draftFPS, FPS: draftFPS, Scale: 1, Jobs: s.workers})
	return file, err
}

// renderClip takes some seconds from late in a fight, when the weapons have grown.
func (s *studio) renderClip(ctx context.Context, source *capture.Source, file string) error {
	const seconds, beforeEnd = 5, 3
	runs, err := capture.Search(ctx, source, capture.SearchOptions{})
	if err != nil {
		return err
	}
	from := float64(max(runs[0].Ticks/retake.TickRate-beforeEnd-seconds, 0))
	_, err = capture.Render(ctx, source, capture.RenderOptions{Path: s.folder.path(file), From: from, To: from + seconds, FPS: draftFPS, Scale: 1, Jobs: s.workers})
	return err
}
