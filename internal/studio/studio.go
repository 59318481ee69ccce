//go:build !release

// Package studio is `ebb studio`: a page on which to make videos, and the folder that holds them.
// It is also `ebb fair`, which edits the same files.
//
// The folder is the only state: each request reads the files afresh, and does its work through
// packages capture and batch, as the command line does.
//
// It imports the game, the engine's public packages, take, command and base.
package studio

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/retake-engine/retake/internal/base/localweb"
)

//go:embed page
var builtIn embed.FS

type studio struct {
	server  *localweb.Server
	folder  folder
	workers int
	lock    *flock.Flock
	calls   map[string]call
	// quitting is done once the page has asked the program to end.
	quitting context.Context
	quit     context.CancelFunc

	// writing is held from the reading of a file to its replacement.
	writing sync.Mutex
	// reading is held for writing while an edit replaces its files.
	reading sync.RWMutex
	// serving is held for reading by each request, so that close can wait for them.
	serving sync.RWMutex
	// sampling lets one sample be made at a time.
	sampling        sync.Mutex
	latest          latestGame
	history         history
	previews, clips previews
	jobs            jobs
}

func serve(dir string, port, workers int) (s *studio, err error) {
	s = &studio{workers: workers, history: history{latest: map[string]document{}}}
	if s.folder, err = openFolder(dir); err != nil {
		return nil, err
	}
	if s.lock, err = s.folder.lock(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot keep the studio's work in %s: %w", dir, err), s.folder.root.Close())
	}
	s.quitting, s.quit = context.WithCancel(context.Background())
	s.calls = map[string]call{
		"catalog": plainCall(s.catalog), "faces": plainCall(s.faces), "status": plainCall(s.status), "quit": plainCall(s.end),
		"new": plainCall(s.create), "open": plainCall(s.open), "edit": plainCall(s.edit), "upload": s.upload,
		"library": plainCall(s.library), "reopen": plainCall(s.reopen), "discard": plainCall(s.discard), "rename": plainCall(s.rename),
		"clip": plainCall(s.clip), "chance": longCall(s.chance), "fair": longCall(s.fairPower), "invent": plainCall(s.invent), "course": plainCall(s.course),
		"preview": longCall(s.preview), "odds": longCall(s.odds), "fights": longCall(s.fights),
		"save": plainCall(s.save), "batch": plainCall(s.startBatch), "resume": plainCall(s.resumeBatch), "cancel": plainCall(s.cancel),
	}
	if s.server, err = localweb.Serve(localweb.Site{Name: "the studio", Verb: "ebb studio", Port: port, Handle: s.handle}); err != nil {
		s.release()
		return nil, err
	}
	if err := s.folder.root.WriteFile(addressFile, []byte(s.server.URL), 0o600); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *studio) end(context.Context, nothing) (nothing, error) {
	s.quit()
	return nothing{}, nil
}

func (s *studio) close() {
	s.server.Close()
	s.serving.Lock()
	defer s.serving.Unlock()
	s.jobs.stop()
	s.release()
}

func (s *studio) release() {
	s.quit()
	s.folder.tidy()
	_, _ = s.lock.Close(), s.folder.root.Close() // the program is ending
}

func (s *studio) handle(w http.ResponseWriter, r *http.Request, name string) {
	s.serving.RLock()
	defer s.serving.RUnlock()
	switch kind, rest, _ := strings.Cut(name, "/"); {
	case kind == "api" && r.Method == http.MethodPost && s.calls[rest] != nil:
		s.answer(w, r, s.calls[rest])
	case kind == "file":
		s.folder.serve(w, r, rest)
	case kind == "emoji":
		serveEmoji(w, rest)
	case kind == "picture":
		s.servePicture(w, r)
	case kind == "sample":
		s.serveSample(w, r, rest)
	default:
		localweb.ServePage(w, r, builtIn, name)
	}
}
