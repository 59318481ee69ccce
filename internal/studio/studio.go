//go:build !release

// Package studio is `ebb studio`: a page on which to make videos, and the folder that holds them.
//
// The folder is the only state: each request reads the files afresh, and does its work through
// packages capture and batch, as the command line does.
//
// It imports the game, the engine's public packages, and base.
package studio

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/retake-engine/retake/internal/base/localweb"
)

//go:embed page languages
var builtIn embed.FS

const (
	// ownFolder holds what is no part of a match file: each match's flags, each batch's, and previews.
	ownFolder       = ".studio"
	maxRequestBytes = 8 << 20
)

type studio struct {
	server  *localweb.Server
	folder  folder
	workers int
	// scratch is the folder of this program's previews.
	scratch string
	calls   map[string]call

	// writing is held from the reading of a file to its replacement, and while a free name is taken.
	writing sync.Mutex
	// serving is held for reading by each request, so that close can wait for them.
	serving  sync.RWMutex
	previews previews
	clips    sync.Mutex
	jobs     jobs
}

func serve(dir string, port, workers int) (s *studio, err error) {
	s = &studio{workers: workers}
	if s.folder, err = openFolder(dir); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(s.folder.path(ownFolder), "previews-")
	if err != nil {
		return nil, errors.Join(err, s.folder.root.Close())
	}
	s.scratch = ownFolder + "/" + filepath.Base(scratch)
	s.calls = map[string]call{
		"catalog": jsonCall(s.catalog), "faces": jsonCall(s.faces), "library": jsonCall(s.library), "status": jsonCall(s.status),
		"new": jsonCall(s.create), "open": jsonCall(s.open), "edit": jsonCall(s.edit), "reopen": jsonCall(s.reopen),
		"preview": jsonCall(s.preview), "odds": jsonCall(s.odds), "fights": jsonCall(s.fights),
		"save": jsonCall(s.save), "batch": jsonCall(s.startBatch), "resume": jsonCall(s.resumeBatch), "cancel": jsonCall(s.cancel),
		"upload": s.upload,
	}
	if s.server, err = localweb.Serve(localweb.Site{Name: "the studio", Verb: "ebb studio", Port: port, Handle: s.handle}); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

func (s *studio) close() {
	s.server.Close()
	s.serving.Lock()
	defer s.serving.Unlock()
	s.jobs.stop()
	s.release()
}

func (s *studio) release() {
	_ = s.folder.root.RemoveAll(s.scratch) // what is left does no harm
	_ = s.folder.root.Close()
}

// A call answers a POST to api/NAME with a value to send as JSON.
type call func(r *http.Request) (any, error)

// nothing is the request or the answer of a call that needs none.
type nothing struct{}

func jsonCall[In, Out any](do func(context.Context, In) (Out, error)) call {
	return func(r *http.Request) (any, error) {
		var in In
		if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequestBytes)).Decode(&in); err != nil {
			return nil, fmt.Errorf("cannot read the request: %w", err)
		}
		return do(r.Context(), in)
	}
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
		serveEmoji(w, r, rest)
	case kind == "weapon":
		s.serveClip(w, r, rest)
	default:
		localweb.ServePage(w, r, builtIn, name)
	}
}

// answer sends a refusal as an answer like any other, since it is the user's mistake and not the page's.
func (s *studio) answer(w http.ResponseWriter, r *http.Request, do call) {
	var reply struct {
		Value any    `json:"value"`
		Error string `json:"error,omitempty"`
	}
	if value, err := do(r); err != nil {
		reply.Error = s.folder.shorten(err.Error())
	} else {
		reply.Value = value
	}
	data, err := json.Marshal(reply)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data)
}
