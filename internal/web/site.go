package web

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

//go:embed page
var embedded embed.FS

// DefaultPort is tried first, and then each of the next sparePorts.
const (
	DefaultPort = 7171
	sparePorts  = 100
)

// Site is an address at which the page is served.
type Site struct {
	listener net.Listener
	guard
}

// CheckAddress completes "PORT" and ":PORT" to a loopback address, so that
// listening on every interface is never an accident of spelling.
func CheckAddress(addr string) (string, error) {
	addr = strings.TrimSuffix(strings.TrimPrefix(addr, "http://"), "/")
	if !strings.Contains(addr, ":") {
		addr = ":" + addr
	}
	host, port, err := net.SplitHostPort(addr)
	if _, errPort := strconv.ParseUint(port, 10, 16); err != nil || errPort != nil {
		return "", fmt.Errorf("give HOST:PORT or a port, such as 127.0.0.1:%d", DefaultPort)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// Listen takes addr, or if that is empty the first free port from DefaultPort
// on loopback. Beyond loopback it asks for token, or for one that it makes up.
func Listen(ctx context.Context, addr, token string) (*Site, error) {
	var config net.ListenConfig
	var (
		ln  net.Listener
		err error
	)
	if addr != "" {
		ln, err = config.Listen(ctx, "tcp", addr)
	}
	for port := DefaultPort; addr == "" && ln == nil && port <= DefaultPort+sparePorts; port++ {
		ln, err = config.Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(port))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve the page: %w; choose another address with --web", err)
	}
	bound, _ := ln.Addr().(*net.TCPAddr)
	if token == "" && !bound.IP.IsLoopback() {
		token = rand.Text()
	}
	named, _, _ := net.SplitHostPort(addr)
	return &Site{ln, newGuard(bound, named, token)}, nil
}

// Page serves a hero's page beside its API. The caller may add routes.
func Page(api http.Handler) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/api/", api)
	mux.Handle("/", files())
	return mux
}

func files() http.Handler {
	page, _ := fs.Sub(embedded, "page") // It fails only for a name that is not valid.
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Windows may register other types for these, and a browser runs no module with the wrong one.
		if kind, ok := map[string]string{".js": "text/javascript", ".css": "text/css"}[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", kind+"; charset=utf-8")
		}
		http.FileServerFS(page).ServeHTTP(w, r)
	})
}

// Serve answers the requests that pass the guard, until ctx ends. It closes the Site.
func (s *Site) Serve(ctx context.Context, routes http.Handler) error {
	server := &http.Server{
		Handler: s.protect(routes), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		ErrorLog: log.New(io.Discard, "", 0),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) //nolint:errchkjson // A failure means that the client has gone.
}

func refuse(w http.ResponseWriter, status int, why string) {
	reply(w, status, map[string]string{"error": why})
}
