package client

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/worldparse"
)

// These tests play Tinvale on the real server, which waits for nobody, in simulated time.

const address = "game:80"

type dialFunc = func(context.Context) (worldparse.Conn, error)

func overTCP(network *gamestest.Network) dialFunc {
	return func(ctx context.Context) (worldparse.Conn, error) {
		conn, err := network.DialContext(ctx, "tcp", address)
		if err != nil {
			return nil, err
		}
		return line.NewTCP(conn), nil
	}
}

func overWebSocket(network *gamestest.Network) dialFunc {
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: network.DialContext}}}
	return func(ctx context.Context) (worldparse.Conn, error) {
		conn, _, err := websocket.Dial(ctx, "ws://"+address, options) //nolint:bodyclose // The connection is the body.
		if err != nil {
			return nil, err
		}
		return line.NewWebSocket(conn), nil
	}
}

// player is a hero that plays until the test ends. Its Run must not fail.
type player struct {
	t      *testing.T
	latest atomic.Pointer[View]
}

func startPlayer(t *testing.T, name string, dial dialFunc) *player {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	memories, err := store.Open(t.TempDir(), name, log)
	if err != nil {
		t.Fatal(err)
	}
	p := &player{t: t}
	p.latest.Store(Unstarted(name))
	var wg sync.WaitGroup
	t.Cleanup(wg.Wait)
	wg.Go(func() {
		defer memories.Close()
		server := Server{Address: address, Host: "game", Dial: dial}
		if _, err := Run(t.Context(), Session{Config: hero.Config{Name: name}, Server: server, Store: memories, Log: log, Publish: p.latest.Store}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	})
	return p
}

func (p *player) summary() hero.Summary { return p.latest.Load().Summary }

func (p *player) reached(milestone string) bool {
	_, reached := p.summary().Milestones[milestone]
	return reached
}

// await fails the test unless a milestone is reached within the time of some ticks.
func (p *player) await(milestone string, ticks int) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Duration(ticks) * tick); !p.reached(milestone); time.Sleep(tick) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s was not reached in %d ticks: %+v", milestone, ticks, p.summary())
		}
	}
}

func TestHeroesOverBothWiresOutliveTheirServersRestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			network gamestest.Network
			gauges  games.Gauges
		)
		valley, cfg := gamestest.World{Dir: t.TempDir(), Kind: tinvale.Kind, Seed: 1}, games.Config{Tick: tick, Gauges: &gauges}
		stop := gamestest.Serve(t, network.Listen(address), valley, cfg)
		players := []*player{startPlayer(t, "Ada", overTCP(&network)), startPlayer(t, "Bo", overWebSocket(&network))}
		for _, p := range players {
			p.await("stone_pick", 500)
		}
		stop()
		time.Sleep(time.Minute)
		for _, p := range players {
			if v := p.latest.Load(); v.Link.State != LinkLost || p.reached("bronze") {
				t.Fatalf("with the server down, the link is %+v, and the hero %+v", v.Link, v.Summary)
			}
		}

		gamestest.Serve(t, network.Listen(address), valley, cfg)
		for _, p := range players {
			p.await("bronze", 3000)
			if s := p.summary(); len(s.Milestones) < 8 {
				t.Errorf("%s reached only %v", s.Name, s.Milestones)
			}
		}
		if missed := gauges.Missed.Load(); missed > 0 {
			t.Errorf("%d ticks came without a hero's act", missed)
		}
	})
}

// The ways in which a faultyConn ends.
const (
	cut     = iota // in mid-line
	stalled        // for a while, and then cut
	reset
	hung // until the hero gives up
)

// faultyConn is the hero's end of a connection that goes wrong once some bytes have been read.
type faultyConn struct {
	net.Conn
	left   int
	fault  int
	broken bool
	// lastRead is when the latest Read returned.
	lastRead time.Time
	counts   *[4]atomic.Int64
}

func (c *faultyConn) Read(p []byte) (int, error) {
	defer func() { c.lastRead = time.Now() }()
	if c.left > 0 {
		n, err := c.Conn.Read(p[:min(len(p), c.left)])
		c.left -= n
		return n, err
	}
	if c.broken {
		return 0, io.EOF
	}
	c.broken = true
	c.counts[c.fault].Add(1)
	switch c.fault {
	case stalled:
		time.Sleep(15 * tick)
		c.left = 5_000
		return c.Read(p)
	case reset:
		return 0, syscall.ECONNRESET
	case hung:
		_, _ = io.Copy(io.Discard, c.Conn)
	}
	return 0, io.EOF
}

func TestThePickaxeIsMadeOverAConnectionThatKeepsBreaking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			network gamestest.Network
			counts  [4]atomic.Int64
			faulty  *faultyConn
			n       int
		)
		gamestest.Serve(t, network.Listen(address), gamestest.World{Kind: tinvale.Kind, Seed: 3}, games.Config{Tick: tick})
		p := startPlayer(t, "Brin", func(ctx context.Context) (worldparse.Conn, error) {
			if n > 0 && time.Since(faulty.lastRead) > time.Second {
				t.Errorf("connection %d brought ticks, and yet the hero stayed away for %v", n, time.Since(faulty.lastRead))
			}
			conn, err := network.DialContext(ctx, "tcp", address)
			if err != nil {
				return nil, err
			}
			faulty = &faultyConn{Conn: conn, left: 25_000 + n*7919%10_000, fault: n % 3, counts: &counts}
			if n == 1 {
				faulty.fault = hung
			}
			n++
			return line.NewTCP(faulty), nil
		})
		p.await("bronze_pickaxe", 3000)
		cuts, stalls, resets, hangs := counts[cut].Load(), counts[stalled].Load(), counts[reset].Load(), counts[hung].Load()
		t.Logf("%d cut, %d stalled, %d reset and %d hung, by tick %d", cuts, stalls, resets, hangs, p.summary().Milestones["bronze_pickaxe"])
		if min(cuts, stalls, resets) < 5 || hangs != 1 {
			t.Error("too little went wrong")
		}
	})
}
