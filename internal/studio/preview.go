//go:build !release

package studio

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
)

const (
	// A show, or a fight of more than longFight seconds, previews its first startSeconds.
	longFight, startSeconds = 90, 15
	keptPreviews            = 6
)

// previews names the videos in the scratch folder, and deletes the old ones.
type previews struct {
	sync.Mutex
	count int
	kept  []string
}

func (p *previews) nextStem(scratch string) string {
	p.Lock()
	defer p.Unlock()
	p.count++
	return fmt.Sprintf("%s/%d", scratch, p.count)
}

func (p *previews) keep(f folder, stem string) {
	p.Lock()
	defer p.Unlock()
	if p.kept = append(p.kept, stem); len(p.kept) > keptPreviews {
		// What cannot be removed now goes with the scratch folder.
		_, _ = f.root.Remove(p.kept[0]+".mp4"), f.root.Remove(p.kept[0]+".json")
		p.kept = p.kept[1:]
	}
}

type previewRequest struct {
	ref
	Whole bool `json:"whole"`
}

type preview struct {
	File string `json:"file"`
	// Partial says that it is only the start.
	Partial bool     `json:"partial"`
	Notes   []string `json:"notes"`
}

// preview renders the finished video. The page cancels it by dropping the request.
func (s *studio) preview(ctx context.Context, r previewRequest) (p preview, err error) {
	g, err := s.loadCurrent(r.ref, false)
	if err != nil {
		return p, err
	}
	if p.Partial = !r.Whole; p.Partial && g.plan.Format == match.Fight {
		err = capture.Simulate(ctx, g.source, capture.SimOptions{To: longFight}, func(o capture.Outcome) error {
			p.Partial = !o.Ended
			return nil
		})
		if err != nil {
			return p, err
		}
	}
	stem := s.previews.nextStem(s.scratch)
	p.File = stem + ".mp4"
	o := capture.RenderOptions{Path: s.folder.path(p.File), Jobs: s.workers}
	if p.Partial {
		o.To = startSeconds
	}
	if _, err := capture.Render(ctx, g.source, o); err != nil {
		return p, err
	}
	s.previews.keep(s.folder, stem)
	for len(g.notes) > 0 {
		p.Notes = append(p.Notes, <-g.notes)
	}
	return p, nil
}

// serveClip answers with a few seconds of a weapon against itself, late in the fight.
func (s *studio) serveClip(w http.ResponseWriter, r *http.Request, weapon string) {
	if !slices.Contains(match.WeaponNames(match.Newest()), weapon) {
		http.NotFound(w, r)
		return
	}
	name := s.scratch + "/" + weapon + ".mp4"
	if err := s.makeClip(r.Context(), weapon, name); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	s.folder.serve(w, r, name)
}

func (s *studio) makeClip(ctx context.Context, weapon, name string) error {
	const length, beforeEnd = 4, 3 // seconds
	s.clips.Lock()
	defer s.clips.Unlock()
	if _, err := s.folder.root.Stat(name); err == nil {
		return nil
	}
	options := map[string]string{"matchup": weapon + "," + weapon, "rules": fmt.Sprint(match.Newest().Version)}
	source, err := capture.Open(ebb.Spec(), capture.Config{Options: options})
	if err != nil {
		return err
	}
	runs, err := capture.Search(ctx, source, capture.SearchOptions{})
	if err != nil {
		return err
	}
	from := float64(max(runs[0].Ticks/retake.TickRate-beforeEnd-length, 0))
	_, err = capture.Render(ctx, source, capture.RenderOptions{Path: s.folder.path(name), From: from, To: from + length, FPS: 30, Scale: 1, Jobs: s.workers})
	return err
}
