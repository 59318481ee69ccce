//go:build !release

package studio

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/show"
)

// game is a project, ready to run.
type game struct {
	source *capture.Source
	show   *show.Show
	plan   *project.Plan
	title  string
	smooth bool
	// field is the match of all against all, which has each side's name and colour.
	field *contest.Match

	mu    sync.Mutex
	notes []string
}

// said returns what the command line would have printed as notes so far.
func (g *game) said() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.notes)
}

func (g *game) isShow() bool { return g.plan.Format != project.Fight }

// fromRoot returns the options with paths that work wherever the program runs.
func (f folder) fromRoot(o options) options {
	return o.mapPaths(func(name string) string { return filepath.ToSlash(f.path(name)) })
}

// checkOptions refuses files outside the folder, among those that the engine reads for itself and not through the game.
func (f folder) checkOptions(o options) error {
	for _, name := range slices.Concat(o.paths("music"), o.paths("sounds"), o.paths("font")) {
		if err := f.checkTree(name); err != nil {
			return err
		}
	}
	return nil
}

// notesTo passes on those of the command line's notes that suit the page.
func (s *studio) notesTo(keep func(...string)) func(string) {
	return func(note string) { keep(s.folder.shorten(note)) }
}

// load opens the game as the command line does, but lets it read only the folder, and lets a function adapt it.
func (s *studio) load(o options, adapt func(*show.Show)) (g *game, err error) {
	if err := s.folder.checkOptions(o); err != nil {
		return nil, err
	}
	g = &game{}
	spec := ebb.Hooks{
		Files: func(files fs.FS) fs.FS { return confined{files, s.folder} },
		Keys:  func(keys map[string]string) (map[string]string, error) { return keys, s.folder.checkOptions(keys) },
		Show:  adapt,
		Loaded: func(l ebb.Loaded) {
			g.show, g.plan, g.field, g.title, g.smooth = l.Show, l.Show.Plan, l.Show.Field(), l.Show.Field().Title, l.Options["smooth"] == "true"
		},
	}.Spec()
	g.source, err = capture.Open(spec, capture.Config{Options: s.folder.fromRoot(o), Note: s.notesTo(func(notes ...string) {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.notes = append(g.notes, notes...)
	})})
	return g, err
}

// latestGame saves decoding a project's photos and song again for its preview.
type latestGame struct {
	sync.Mutex
	video string
	game  *game
}

// onlyStart saves a preview from measuring the loudness of a whole show.
func onlyStart(video *show.Show) {
	if video.Plan.Format != project.Fight {
		video.StopAt = (startSeconds + 1) * retake.TickRate
	}
}

// gameOf returns a game that requests share. Of a show, it has only the start.
func (s *studio) gameOf(p *matchFiles) (*game, error) {
	if p.unread != nil {
		return nil, p.unread
	}
	s.latest.Lock()
	defer s.latest.Unlock()
	if s.latest.video != p.Video {
		g, err := s.load(p.options(), onlyStart)
		if err != nil {
			return nil, err
		}
		s.latest.video, s.latest.game = p.Video, g
	}
	return s.latest.game, nil
}

func (s *studio) currentGame(r ref) (*matchFiles, *game, error) {
	p, err := s.current(r)
	if err != nil {
		return nil, nil, err
	}
	g, err := s.gameOf(p)
	return p, g, err
}

// toRender returns the game for one render. The shared one will not do for the whole of a show, nor for one
// that tries so many seeds that it must be possible to stop it in their midst.
func (s *studio) toRender(ctx context.Context, p *matchFiles, whole bool) (*game, error) {
	const quickTries = 50
	g, err := s.gameOf(p)
	if err != nil || !g.isShow() || !whole && g.plan.Tries <= quickTries {
		return g, err
	}
	return s.load(p.options(), func(video *show.Show) {
		if video.Abandoned = ctx.Done(); !whole {
			onlyStart(video)
		}
	})
}

// simulation loads the project that a page sees, without its song, and adapted for a search.
func (s *studio) simulation(ctx context.Context, r ref, adapt func(*show.Show)) (*game, error) {
	p, err := s.current(r)
	if err != nil {
		return nil, err
	}
	return s.load(options{"match": p.Match.Name, "music": "none"}, func(video *show.Show) {
		video.Abandoned = ctx.Done()
		adapt(video)
	})
}
