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

// Serve serves a host's game on a port, or with 0 on a free one. Once the server is closed, open pages are let go when the host closes.
func Serve(link *Link, port int) (*localweb.Server, error) {
	return localweb.Serve(localweb.Site{Name: "the inspector", Verb: "inspect", Port: port, Handle: link.Handle})
}

// Link joins pages to a host.
type Link struct {
	Host *live.Host
	// Resume starts the game when the first page connects, so that nobody misses its beginning.
	Resume bool

	first sync.Once
}

// Handle answers for the socket and for the inspector's files. The editor's page uses both.
func (l *Link) Handle(w http.ResponseWriter, r *http.Request, name string) {
	if name == "link" {
		l.connect(w, r)
		return
	}
	localweb.ServePage(w, r, page, name)
}

// connect carries one command in each message from the page, and one reply in each message to it.
func (l *Link) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // there is nobody left to tell
	socket.SetReadLimit(live.MaxLine)
	client := l.Host.Connect(live.Browser)
	defer client.Close()
	if l.Resume {
		l.first.Do(func() { client.Do("resume") })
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
