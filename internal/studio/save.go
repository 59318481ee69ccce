//go:build !release

package studio

import (
	"context"

	"github.com/retake-engine/retake/capture"
)

const videoFolder = "videos"

func (s *studio) videoStem(g *game) string {
	return s.folder.freeStem(videoFolder+"/"+slug(g.title), ".mp4", ".png", ".txt", ".json")
}

func renderCommand(p *project, stem string) string {
	return commandLine("render", p.allFlags().with(flagValues{"output": stem + ".mp4", "thumbnail": stem + ".png", "description": stem + ".txt"}))
}

// save starts to write the video, with its thumbnail, description and take.
func (s *studio) save(_ context.Context, r ref) (job, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, g, err := s.currentGame(r)
	if err == nil {
		err = s.folder.makeFolder(videoFolder)
	}
	if err != nil {
		return job{}, err
	}
	stem := s.videoStem(g)
	return s.jobs.start(stem+".mp4", renderCommand(p, stem), func(ctx context.Context) error {
		g, err := s.toRender(ctx, p, true)
		if err != nil {
			return err
		}
		at := s.folder.path(stem)
		_, err = capture.Render(ctx, g.source, capture.RenderOptions{
			Path: at + ".mp4", Thumbnail: at + ".png", Description: at + ".txt", Jobs: s.workers, Progress: s.jobs.progress("Rendering"),
		})
		s.jobs.note(g.said()...)
		return err
	})
}
