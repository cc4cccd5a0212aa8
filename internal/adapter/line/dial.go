package line

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/coder/websocket"
)

// Address is where a game server listens.
type Address struct{ url *url.URL }

// ParseAddress reads tcp://host:port, ws://…, wss://… or crossfire://host. A bare host:port is TCP.
func ParseAddress(s string) (Address, error) {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, "://") {
		s = "tcp://" + s
	}
	const forms = "use tcp://host:port, ws://host:port/path, wss://host/path or crossfire://host:port"
	u, err := url.Parse(s)
	if err != nil {
		return Address{}, fmt.Errorf("the server's address cannot be read (%w); %s", errors.Unwrap(err), forms)
	}
	a := Address{u}
	port, _ := strconv.Atoi(u.Port())
	switch {
	case u.Scheme != "tcp" && u.Scheme != "ws" && u.Scheme != "wss" && u.Scheme != "crossfire":
		return Address{}, fmt.Errorf("%s: Errant does not speak %q; %s", a, u.Scheme, forms)
	case u.Hostname() == "":
		return Address{}, fmt.Errorf("%s has no host; %s", a, forms)
	case (u.Scheme == "tcp" || u.Port() != "") && (port < 1 || port > 65535):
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
