// Package inspector serves the page that examines a running game. The page is a
// client of package live like any other, over a web socket on the loopback interface.
//
// It imports live. A release build leaves it out.
package inspector

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/retake-engine/retake/internal/play/live"
)

//go:embed page
var page embed.FS

// policy lets the page load nothing but its own files, and no other page frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Options say how to serve.
type Options struct {
	// Port is the TCP port. Zero picks a free one.
	Port int
	// Resume starts the game when the first page connects, so that nobody misses its beginning.
	Resume bool
}

// Server is a running inspector.
type Server struct {
	// URL is the page's address. It holds the secret that every request needs.
	URL string

	host    *live.Host
	options Options
	token   string
	http    http.Server
	first   sync.Once
}

// Serve starts serving a host's game.
func Serve(host *live.Host, o Options) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", o.Port))
	if err != nil {
		return nil, fmt.Errorf("cannot serve the inspector: %w; choose another --port, or leave it out", err)
	}
	s := &Server{host: host, options: o, token: rand.Text()}
	s.URL = fmt.Sprintf("http://%s/%s/", listener.Addr(), s.token)
	s.http.Handler, s.http.ReadHeaderTimeout = http.HandlerFunc(s.handle), 10*time.Second
	go s.http.Serve(listener) //nolint:errcheck // it returns when the server is closed
	return s, nil
}

// Close stops serving. Open pages are let go when the host closes.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	token, name, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !fromOurPage(r) || subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "Open the whole address that inspect printed.", http.StatusForbidden)
	case !inFolder:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	case name == "link":
		s.link(w, r)
	default:
		serveFile(w, r, name)
	}
}

// fromOurPage refuses another site's request, and one that reached us under a
// name which somebody pointed at the loopback address. Any port will do, for the sake of tunnels.
func fromOurPage(r *http.Request) bool {
	name, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
	return (name == "127.0.0.1" || name == "localhost") && (origin == "" || origin == "http://"+r.Host)
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" {
		name = "index.html"
	}
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Not package mime, which on Windows believes the registry, where .js is often text/plain.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data)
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
