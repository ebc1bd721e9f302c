// Package dashboard serves the live board: the page in web/, a REST route for each operation, change events,
// and the MCP handler that it is given. Start at routes.go.
package dashboard

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"kanban/board"
	"kanban/store"
)

// Options are what the server is made of.
type Options struct {
	Home    *store.Home
	Call    board.Call
	MCP     http.Handler
	Keys    Keys
	Version string
	// Loopback is set when only this machine can connect. Any other Host is then a rebinding attack.
	Loopback bool
	// Sync syncs the home now, first setting its remote if one is given. Only with sendHeld does a shared
	// board send what looks like a secret.
	Sync func(remote string, sendHeld bool) error
	// RemoveRemote stops the home's syncing.
	RemoveRemote func() error
}

type server struct {
	Options
	started time.Time
	// api has the routes that need a key, and public those that do not.
	api      *http.ServeMux
	public   *http.ServeMux
	events   hub
	tickets  sync.Map // those that were good for one use
	requests sync.Map // their outcomes, by Idempotency-Key
}

const contentPolicy = "default-src 'self'; img-src 'self' blob:; media-src blob:; object-src 'none'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Handler serves the dashboard until ctx ends.
func Handler(ctx context.Context, o Options) http.Handler {
	s := &server{Options: o, started: time.Now(), api: http.NewServeMux(), public: http.NewServeMux()}
	o.Home.Watch(ctx, s.events.announce)
	s.watchSyncs(ctx)

	for _, rt := range routes() {
		s.api.Handle(rt.method+" "+rt.path, s.routeHandler(rt))
	}
	s.api.Handle("POST /api/call", fallible(s.serveCall))
	s.api.Handle("POST /api/markdown", fallible(serveMarkdown))
	s.api.Handle("POST /api/sync", fallible(s.serveSync))
	s.api.Handle("DELETE /api/sync", fallible(s.serveRemoveRemote))
	s.api.HandleFunc("GET /api/role", s.serveRole)
	s.api.HandleFunc("GET /api/sync", s.serveSyncState)
	s.api.HandleFunc("GET /api/events", func(w http.ResponseWriter, r *http.Request) { s.events.serve(ctx, w, r) })
	s.api.HandleFunc("GET /api/openapi.json", s.serveOpenAPI)
	s.api.HandleFunc("GET /api/guide", serveGuide)
	s.api.Handle("/mcp", o.MCP)
	s.api.Handle("/mcp/{session}", o.MCP)

	s.public.HandleFunc("GET /hello", s.serveHello)
	s.public.HandleFunc("POST /signin", s.serveSignIn)
	s.public.HandleFunc("GET /", servePage)
	return fallible(s.guard)
}

// NewServer bounds how long a request may take. Uploads and event streams extend that for themselves.
func NewServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
}

// guard is what every request passes on the way to its handler.
func (s *server) guard(w http.ResponseWriter, r *http.Request) error {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")

	if s.Loopback && !isLoopback(r.Host) {
		const message = "This server answers only as localhost. Use --listen to serve other machines."
		return store.Errorf(store.Forbidden, message)
	}
	if !sameOrigin(r) {
		return store.Errorf(store.Forbidden, "Requests from other sites are refused. Open the dashboard itself.")
	}
	needsKey := strings.HasPrefix(r.URL.Path, "/api") || strings.HasPrefix(r.URL.Path, "/mcp")
	if !needsKey {
		s.public.ServeHTTP(w, r)
		return nil
	}
	if s.role(r) == nobody {
		unauthorized(w, "Send Authorization: Bearer KEY. kanban key prints it, and kanban signs a browser in.")
		return nil
	}
	header.Set("Cache-Control", "no-store")
	if _, pattern := s.api.Handler(r); pattern == "" {
		return store.Errorf(store.NotFound, "There is no route for this method and path. /api/openapi.json lists them.")
	}
	s.api.ServeHTTP(w, r)
	return nil
}

func isLoopback(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// sameOrigin covers every method; http.CrossOriginProtection lets GET through.
func sameOrigin(r *http.Request) bool {
	given := r.Header.Get("Origin")
	if given == "" {
		return true
	}
	origin, err := url.Parse(given)
	return err == nil && origin.Host == r.Host
}

func (s *server) serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, openAPI(s.Version))
}

func serveGuide(w http.ResponseWriter, _ *http.Request) {
	write(w, http.StatusOK, "text/markdown; charset=utf-8", []byte(board.Guide(routeStyle())))
}

// roleResult tells whose key a request had.
type roleResult struct {
	Director bool `json:"director"`
}

func (s *server) serveRole(w http.ResponseWriter, r *http.Request) {
	writeJSON(w, http.StatusOK, roleResult{Director: s.role(r) == director})
}
