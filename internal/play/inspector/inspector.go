// Package inspector serves the page that examines a running game. The page is a
// client of package live like any other, over a web socket on the loopback interface.
//
// It imports live and localweb. A release build leaves it out.
package inspector

import (
	"context"
	"embed"
	"net/http"
	"sync"

	"github.com/coder/websocket"

	"github.com/retake-engine/retake/internal/base/localweb"
	"github.com/retake-engine/retake/internal/play/live"
)

//go:embed page
var page embed.FS

// Options say how to serve.
type Options struct {
	// Port is the TCP port. Zero picks a free one.
	Port int
	// Resume starts the game when the first page connects, so that nobody misses its beginning.
	Resume bool
}

// Server is a running inspector. Once it is closed, open pages are let go when the host closes.
type Server struct {
	*localweb.Server

	host    *live.Host
	options Options
	first   sync.Once
}

// Serve starts serving a host's game.
func Serve(host *live.Host, o Options) (s *Server, err error) {
	s = &Server{host: host, options: o}
	if s.Server, err = localweb.Serve(localweb.Site{Name: "the inspector", Verb: "inspect", Port: o.Port, Handle: s.handle}); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request, name string) {
	if name == "link" {
		s.link(w, r)
		return
	}
	localweb.ServePage(w, r, page, name)
}

// link carries one command in each message from the page, and one reply in each message to it.
func (s *Server) link(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // there is nobody left to tell
	socket.SetReadLimit(live.MaxLine)
	client := s.host.Connect(live.Browser)
	defer client.Close()
	if s.options.Resume {
		s.first.Do(func() { client.Do("resume") })
	}
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	go func() {
		defer hangUp()
		for {
			_, line, err := socket.Read(ctx)
			if err != nil {
				return
			}
			client.Do(string(line))
		}
	}()
	for reply, ok := client.Next(ctx); ok; reply, ok = client.Next(ctx) {
		kind := websocket.MessageText
		if reply.Pixels {
			kind = websocket.MessageBinary
		}
		if socket.Write(ctx, kind, reply.Data) != nil {
			return
		}
	}
}
