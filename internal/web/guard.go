package web

import (
	"cmp"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

// policy lets the page load its own files and talk to its own server, and nothing else.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard keeps other sites in the same browser, and other machines, from reading or steering.
type guard struct {
	bound *net.TCPAddr
	port  string
	// names are this machine's, beside its addresses. Any other name may be a
	// stranger's, pointed here to get round the same-origin rule.
	names []string
	token string
}

func newGuard(bound *net.TCPAddr, named, token string) guard {
	g := guard{bound: bound, port: strconv.Itoa(bound.Port), names: []string{"localhost"}, token: token}
	if named != "" && net.ParseIP(named) == nil {
		g.names = append(g.names, strings.ToLower(named))
	}
	if own, err := os.Hostname(); err == nil && !bound.IP.IsLoopback() {
		g.names = append(g.names, strings.ToLower(own), strings.ToLower(own)+".local")
	}
	return g
}

// URL is where to point a browser. It carries the token, if one is needed.
func (g guard) URL() string {
	u := url.URL{Scheme: "http", Host: g.bound.String(), Path: "/"}
	if g.bound.IP.IsUnspecified() {
		u.Host = "127.0.0.1:" + g.port
	}
	if g.token != "" {
		u.RawQuery = url.Values{"token": {g.token}}.Encode()
	}
	return u.String()
}

// ours reports whether host names this site. Beyond loopback any port does,
// since a container or a router may forward another.
func (g guard) ours(host string) bool {
	u := url.URL{Host: strings.ToLower(host)}
	ip := net.ParseIP(u.Hostname())
	if !g.bound.IP.IsLoopback() {
		return ip != nil || slices.Contains(g.names, u.Hostname())
	}
	return (ip.IsLoopback() || slices.Contains(g.names, u.Hostname())) && (u.Port() == g.port || u.Port() == "")
}

func (g guard) sameOrigin(r *http.Request) bool {
	origin, sent := r.Header["Origin"]
	if !sent {
		// An image or a script that another site asks for has no Origin. Only following a link is let through.
		site := r.Header.Get("Sec-Fetch-Site")
		return site != "cross-site" && site != "same-site" || r.Header.Get("Sec-Fetch-Dest") == "document"
	}
	host, plain := strings.CutPrefix(strings.ToLower(origin[0]), "http://")
	if !g.bound.IP.IsLoopback() {
		return plain && strings.EqualFold(host, r.Host)
	}
	// The other loopback addresses may be other programs', on the same port.
	u := url.URL{Host: host}
	own := slices.Contains(g.names, u.Hostname()) || g.bound.IP.Equal(net.ParseIP(u.Hostname()))
	return plain && own && cmp.Or(u.Port(), "80") == g.port
}

func (g guard) admits(w http.ResponseWriter, r *http.Request) bool {
	right := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(g.token)) == 1 }
	name := "errant_" + g.port
	if g.token == "" || right(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")) {
		return true
	}
	if right(r.URL.Query().Get("token")) {
		// The page's own requests then need no token in their URLs.
		http.SetCookie(w, &http.Cookie{Name: name, Value: url.QueryEscape(g.token), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}) //nolint:gosec // The site is plain HTTP.
		return true
	}
	cookie, err := r.Cookie(name)
	if err != nil {
		return false
	}
	given, _ := url.QueryUnescape(cookie.Value)
	return right(given)
}

func (g guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		switch {
		case !g.ours(r.Host):
			refuse(w, http.StatusForbidden, "this is not the page's address; use the URL that Errant printed")
		case !g.sameOrigin(r):
			refuse(w, http.StatusForbidden, "another site may not use this page")
		case r.URL.Path != "/healthz" && !g.admits(w, r):
			refuse(w, http.StatusUnauthorized, "this page needs its token; use the URL that Errant printed")
		default:
			next.ServeHTTP(w, r)
		}
	})
}
