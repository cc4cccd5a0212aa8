package main

import (
	"context"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// hangLimit is how long a test waits for anything. It is there to catch a hang, and says nothing of speed.
const hangLimit = 5 * time.Minute

// comesTrue polls a condition until it holds, or hangLimit has passed.
func comesTrue(holds func() bool) bool {
	for deadline := time.Now().Add(hangLimit); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !comesTrue(holds) {
		t.Fatalf("it never came about that %s", what)
	}
}

// simulatedGame is the address of the game that a simulation serves.
const simulatedGame = "ws://game.invalid:80"

// simulation is the network of commands that run in simulated time. Their game is in memory.
// A model's server is a real one, and the clock stands still while it answers.
type simulation struct {
	t       *testing.T
	network gamestest.Network
	// latency is how long each request to a model seems to take.
	latency time.Duration
}

// simulate runs a test under synctest. Start a model's server before it, and give commands --web off,
// since a real listener within it stops the clock. It replaces [http.DefaultTransport], so the test cannot be parallel.
func simulate(t *testing.T, test func(*testing.T, *simulation)) {
	t.Helper()
	usual := http.DefaultTransport
	defer func() { http.DefaultTransport = usual }()
	synctest.Test(t, func(t *testing.T) {
		s := &simulation{t: t}
		http.DefaultTransport = s
		test(t, s)
	})
}

// serve hosts a world at simulatedGame.
func (s *simulation) serve(w gamestest.World, tick time.Duration) {
	gamestest.Serve(s.t, s.network.Listen(strings.TrimPrefix(simulatedGame, "ws://")), w, games.Config{Tick: tick})
}

func (s *simulation) RoundTrip(r *http.Request) (*http.Response, error) {
	if "ws://"+r.URL.Host == simulatedGame {
		return (&http.Transport{DialContext: s.network.DialContext}).RoundTrip(r)
	}
	time.Sleep(s.latency)
	// An idle connection would stop the clock too.
	return (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
}

// serveInLockstep hosts a game, and returns its address.
func (u *user) serveInLockstep(game string) string {
	u.t.Helper()
	return u.start("serve --tick 0 --listen 127.0.0.1:0 --game " + game).await(`127\.0\.0\.1:\d+`)
}

// pacer is a hero that only waits, and only when told to. A world in lockstep goes no further than its pacer.
type pacer struct {
	t    *testing.T
	wire *line.Wire
	// heard has the events of its ticks.
	heard []world.Event
	// now is the number of the latest.
	now int
}

func newPacer(t *testing.T, address, password string) *pacer {
	t.Helper()
	conn := must(net.Dial("tcp", address))
	context.AfterFunc(t.Context(), func() { _ = conn.Close() })
	p := &pacer{t: t, wire: line.NewTCP(conn)}
	p.exchange(worldparse.Hello{Protocol: worldparse.Version, Name: "Pacer", Password: password})
	return p
}

// tick plays one, which takes an act from every other hero in the world.
func (p *pacer) tick() {
	p.t.Helper()
	p.exchange(world.Act{Do: world.DoWait})
}

// say plays a tick in which the pacer speaks.
func (p *pacer) say(words string) {
	p.t.Helper()
	p.exchange(world.Act{Do: world.DoWait, Say: words})
}

// exchange sends a message, and reads up to the next tick.
func (p *pacer) exchange(msg any) {
	p.t.Helper()
	defer time.AfterFunc(hangLimit, func() { _ = p.wire.Close() }).Stop()
	err := p.wire.Send(msg)
	for err == nil {
		msg, err = p.wire.Receive()
		if frame, ticked := msg.(world.Frame); ticked {
			p.heard, p.now = append(p.heard, frame.Events...), frame.N
			return
		}
	}
	p.t.Fatalf("the pacer got no tick: %v", err)
}
