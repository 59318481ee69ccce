// Package localweb serves a page to this machine's own browser, and to nobody else.
//
// It imports only the standard library.
package localweb

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// policy lets the page load nothing but its own files, and no other page frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Site is what to serve.
type Site struct {
	// Name is what messages call it, such as "the inspector".
	Name string
	// Verb is the command that prints its address.
	Verb string
	// Port is the TCP port. Zero picks a free one.
	Port int
	// Handle answers each request that passed the guards. The name is its path after the secret.
	Handle func(w http.ResponseWriter, r *http.Request, name string)
}

// Server is a site that is being served.
type Server struct {
	// URL is the page's address. It holds the secret that every request needs.
	URL string

	site  Site
	token string
	http  http.Server
}

// Serve starts serving on the loopback interface.
func Serve(site Site) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", site.Port))
	if err != nil {
		return nil, fmt.Errorf("cannot serve %s: %w; choose another --port, or leave it out", site.Name, err)
	}
	s := &Server{site: site, token: rand.Text()}
	s.URL = fmt.Sprintf("http://%s/%s/", listener.Addr(), s.token)
	s.http.Handler, s.http.ReadHeaderTimeout = http.HandlerFunc(s.guard), 10*time.Second
	go s.http.Serve(listener) //nolint:errcheck // it returns when the server is closed
	return s, nil
}

// Close stops serving, and cancels the requests that are under way.
func (s *Server) Close() { _ = s.http.Close() }

func (s *Server) guard(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	token, name, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !fromOurPage(r) || subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
		http.Error(w, "Open the whole address that "+s.site.Verb+" printed.", http.StatusForbidden)
	case !inFolder:
		http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
	default:
		s.site.Handle(w, r, name)
	}
}

// fromOurPage refuses another site's request, and one that reached us under a
// name which somebody pointed at the loopback address. Any port will do, for the sake of tunnels.
func fromOurPage(r *http.Request) bool {
	name, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
	return (name == "127.0.0.1" || name == "localhost") && (origin == "" || origin == "http://"+r.Host)
}

// shared has the libraries that any page may import.
//
//go:embed page/shared
var shared embed.FS

// ServePage answers with a file from the folder "page" of files, or else from ours. An empty name means index.html.
func ServePage(w http.ResponseWriter, r *http.Request, files fs.FS, name string) {
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(files, "page/"+name)
	if err != nil {
		data, err = shared.ReadFile("page/" + name)
	}
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Not package mime, which on Windows believes the registry, where .js is often text/plain.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data)
}
