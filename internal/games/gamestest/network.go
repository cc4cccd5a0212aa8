// Package gamestest hosts games for tests, on a network in memory.
//
// A goroutine that waits on a real socket keeps the clock of [testing/synctest] from moving, and one that
// waits on a [Network] does not. So a server can tick at its own pace, and no machine is too slow for it.
package gamestest

import (
	"context"
	"net"
	"sync"
	"syscall"
)

// Network joins dialers to listeners with [net.Pipe], so a write waits until it is read. The zero value is ready.
type Network struct {
	listeners sync.Map // by address
}

// Listen takes an address, which is any text, from whoever had it.
func (n *Network) Listen(address string) net.Listener {
	l := &listener{address: address, conns: make(chan net.Conn), closed: make(chan struct{})}
	n.listeners.Store(address, l)
	return l
}

// DialContext is as [net.Dialer.DialContext]. It is refused unless the address has an open listener.
func (n *Network) DialContext(ctx context.Context, _, address string) (net.Conn, error) {
	found, _ := n.listeners.Load(address)
	l, ok := found.(*listener)
	if !ok {
		return nil, syscall.ECONNREFUSED
	}
	near, far := net.Pipe()
	select {
	case l.conns <- far:
		return near, nil
	case <-l.closed:
		return nil, syscall.ECONNREFUSED
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type listener struct {
	address string
	conns   chan net.Conn
	once    sync.Once
	closed  chan struct{}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *listener) Addr() net.Addr { return &net.UnixAddr{Net: "pipe", Name: l.address} }
