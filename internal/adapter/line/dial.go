package line

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/coder/websocket"
)

// Address is where a game server listens.
type Address struct{ url *url.URL }

// ParseAddress reads tcp://host:port, ws://…, wss://…, crossfire://host, mud://host:port or muds://host:port. A bare host:port is TCP.
func ParseAddress(s string) (Address, error) {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, "://") {
		s = "tcp://" + s
	}
	const forms = "use tcp://host:port, ws://host:port/path, wss://host/path, crossfire://host:port, mud://host:port or muds://host:port"
	u, err := url.Parse(s)
	if err != nil {
		return Address{}, fmt.Errorf("the server's address cannot be read (%w); %s", errors.Unwrap(err), forms)
	}
	a := Address{u}
	port, _ := strconv.Atoi(u.Port())
	switch {
	case !slices.Contains([]string{"tcp", "ws", "wss", "crossfire", "mud", "muds"}, u.Scheme):
		return Address{}, fmt.Errorf("%s: Errant does not speak %q; %s", a, u.Scheme, forms)
	case u.Hostname() == "":
		return Address{}, fmt.Errorf("%s has no host; %s", a, forms)
	case (u.Scheme == "tcp" || a.IsMUD() || u.Port() != "") && (port < 1 || port > 65535):
		return Address{}, fmt.Errorf("%s needs a port from 1 to 65535; %s", a, forms)
	}
	return a, nil
}

// String leaves out the parts of the address that may be secret.
func (a Address) String() string { return a.url.Scheme + "://" + a.url.Host + a.url.EscapedPath() }

// Host names the machine. All the names of this machine are "localhost".
func (a Address) Host() string {
	host := strings.ToLower(a.url.Hostname())
	if ip := net.ParseIP(host); ip != nil && (ip.IsLoopback() || ip.IsUnspecified()) {
		return "localhost"
	}
	return host
}

// Crossfire returns the host and port of a Crossfire server. Package crossfire dials those, and Dial all others.
func (a Address) Crossfire() (hostPort string, is bool) {
	return net.JoinHostPort(a.url.Hostname(), cmp.Or(a.url.Port(), "13327")), a.url.Scheme == "crossfire"
}

// IsMUD reports whether it is a text MUD's, which package mud dials.
func (a Address) IsMUD() bool { return a.url != nil && strings.HasPrefix(a.url.Scheme, "mud") }

// MUD returns the host and port of one, the same with the name that Host gives, and whether it takes TLS.
func (a Address) MUD() (hostPort, world string, secure bool) {
	return a.url.Host, net.JoinHostPort(a.Host(), a.url.Port()), a.url.Scheme == "muds"
}

// Loopback reports whether it is on this machine.
func (a Address) Loopback() bool { return a.Host() == "localhost" }

// Dial connects. The context bounds the connecting only.
func (a Address) Dial(ctx context.Context) (*Wire, error) {
	if a.url.Scheme == "tcp" {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", a.url.Host)
		if err != nil {
			return nil, err
		}
		return NewTCP(conn), nil
	}
	conn, _, err := websocket.Dial(ctx, a.url.String(), nil)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err // The outer error repeats the address with its query.
	} else if err != nil {
		return nil, err
	}
	return NewWebSocket(conn), nil
}
