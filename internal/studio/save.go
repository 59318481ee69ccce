//go:build !release

package studio

import (
	"context"

	"github.com/retake-engine/retake/capture"
)

const videoFolder = "videos"

// save starts to write the video, with its thumbnail, description and take.
func (s *studio) save(_ context.Context, r ref) (job, error) {
	p, g, err := s.currentGame(r)
	if err != nil {
		return job{}, err
	}
	name, err := s.folder.claim(videoFolder+"/"+slug(g.title), ".mp4", ".png", ".txt", ".json")
	if err != nil {
		return job{}, err
	}
	started, err := s.jobs.start(name, func(ctx context.Context) error {
		defer s.folder.unclaim(name)
		g, err := s.toRender(ctx, p, true)
		if err != nil {
			return err
		}
		at := s.folder.path(stemOf(name))
		_, err = capture.Render(ctx, g.source, capture.RenderOptions{
			Path: at + ".mp4", Thumbnail: at + ".png", Description: at + ".txt", Jobs: s.workers, Progress: s.jobs.progress("Rendering"),
		})
		s.jobs.note(g.said()...)
		return err
	})
	if err != nil {
		s.folder.unclaim(name)
	}
	return started, err
}
