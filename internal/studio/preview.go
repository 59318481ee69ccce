//go:build !release

package studio

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/retake-engine/retake/capture"
)

const (
	// A show, a crowd of more than manyBalls, or a fight of more than longFight seconds first previews only startSeconds.
	manyBalls, longFight, startSeconds = 16, 90, 15
	// A draft of the smooth look has an eighth of the pixels a second, so it takes about as long as pixel art.
	draftScale, draftFPS = 2, 30
	keptPreviews         = 8
)

// detail is how much of a preview is asked for.
type detail int

const (
	quick    detail = iota // perhaps only the start, and perhaps a draft
	whole                  // perhaps a draft
	finished               // the bytes that saving gives
)

type previewRequest struct {
	ref
	Detail detail `json:"detail"`
}

type preview struct {
	// File is empty in a report, which has only the Share that is done.
	File  string  `json:"file"`
	Share float64 `json:"share"`
	// Partial says that it is only the start, and Draft that it is smaller and has fewer frames.
	Partial bool     `json:"partial"`
	Draft   bool     `json:"draft"`
	Notes   []string `json:"notes"`
}

// previews remembers the last few, for a reload or an undo, and deletes the older ones.
type previews struct {
	sync.Mutex
	count int
	kept  []keptPreview
}

type keptPreview struct {
	previewRequest
	preview
}

func (p *previews) nextName() string {
	p.Lock()
	defer p.Unlock()
	p.count++
	return fmt.Sprintf("%s/%d.mp4", scratchFolder, p.count)
}

func (p *previews) find(r previewRequest) (preview, bool) {
	p.Lock()
	defer p.Unlock()
	for _, k := range slices.Backward(p.kept) {
		if k.previewRequest == r {
			return k.preview, true
		}
	}
	return preview{}, false
}

func (p *previews) keep(f folder, made keptPreview) {
	p.Lock()
	defer p.Unlock()
	if p.kept = append(p.kept, made); len(p.kept) > keptPreviews {
		// What cannot be removed now goes with the scratch folder.
		_, _ = f.root.Remove(p.kept[0].File), f.root.Remove(stemOf(p.kept[0].File)+".json")
		p.kept = p.kept[1:]
	}
}

func (s *studio) preview(ctx context.Context, r previewRequest, report func(preview)) (p preview, err error) {
	files, err := s.current(r.ref)
	if err != nil {
		return p, err
	}
	r.Revision = files.Video
	if old, found := s.previews.find(r); found && s.folder.has(old.File) {
		return old, nil
	}
	g, err := s.toRender(ctx, files, r.Detail > quick)
	if err != nil {
		return p, err
	}
	p.File = s.previews.nextName()
	o := capture.RenderOptions{Path: s.folder.path(p.File), Jobs: s.workers, Progress: func(done, total int) {
		report(preview{Share: float64(done) / float64(max(total, 1))})
	}}
	if r.Detail == quick {
		if p.Partial, err = g.isLong(ctx); err != nil {
			return p, err
		} else if p.Partial {
			o.To = startSeconds
		}
	}
	if p.Draft = r.Detail < finished && g.smooth; p.Draft {
		o.Scale, o.FPS = draftScale, draftFPS
	}
	if err := s.folder.makeFolder(scratchFolder); err != nil { // somebody may have tidied it away
		return p, err
	}
	if _, err := capture.Render(ctx, g.source, o); err != nil {
		return p, err
	}
	p.Notes = g.said()
	s.previews.keep(s.folder, keptPreview{r, p})
	return p, nil
}

func (g *game) isLong(ctx context.Context) (long bool, err error) {
	if g.isShow() {
		return true, nil
	}
	longest := capture.SimOptions{To: longFight}
	if len(g.field.Entrants) > manyBalls {
		longest.To = startSeconds
	}
	err = capture.Simulate(ctx, g.source, longest, func(o capture.Outcome) error {
		long = !o.Ended
		return nil
	})
	return long, err
}
