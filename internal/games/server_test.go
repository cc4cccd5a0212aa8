package games_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.loop")) }

// server is seed 1 of Tinvale, on a network of its own.
type server struct {
	*gamestest.Network
	stop func()
}

const (
	address   = "game:80"
	hangLimit = 5 * time.Minute
)

// serve hosts the world that dir holds. Under synctest, its ticks and its timeouts are in simulated time.
func serve(t *testing.T, dir string, cfg games.Config) server {
	t.Helper()
	network := new(gamestest.Network)
	return server{network, gamestest.Serve(t, network.Listen(address), gamestest.World{Dir: dir, Kind: tinvale.Kind, Seed: 1}, cfg)}
}

type player struct {
	t testing.TB
	net.Conn
	lines *bufio.Reader
}

type dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// dial connects, and says a first line.
func dial(t testing.TB, d dialer, address, first string) player {
	t.Helper()
	conn, err := d.DialContext(t.Context(), "tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(hangLimit))
	p := player{t, conn, bufio.NewReader(conn)}
	p.say(first)
	return p
}

func hello(name, more string) string {
	return fmt.Sprintf(`{"type":"hello","protocol":1,"name":%q%s}`, name, more)
}

func (p player) say(line string) { _, _ = io.WriteString(p, line+"\r\n") }

// next reads messages until one is a T.
func next[T any](p player) T {
	p.t.Helper()
	for {
		line, err := p.lines.ReadBytes('\n')
		if err != nil {
			p.t.Fatalf("waiting for a %T: %v", *new(T), err)
		}
		if msg, _ := worldparse.Decode(line); msg != nil {
			if wanted, ok := msg.(T); ok {
				return wanted
			}
		}
	}
}

func TestJoining(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, t.TempDir(), games.Config{Password: "pw"})
		ada := dial(t, s, address, `{"type":"ping"}`+"\n\n"+hello("Ada", `,"password":"pw"`))
		token := next[worldparse.Welcome](ada).Token
		for line, want := range map[string]string{
			hello("Bo", ""):                                       worldparse.CodeDenied,
			hello("Ada", `,"password":"pw"`):                      worldparse.CodeNameTaken,
			hello("Ada", `,"password":"pw","token":"guess"`):      worldparse.CodeBadToken,
			hello("", `,"password":"pw"`):                         worldparse.CodeProtocol,
			hello(strings.Repeat("é", 41), `,"password":"pw"`):    worldparse.CodeProtocol,
			`{"type":"hello","protocol":2,"name":"Bo"}`:           worldparse.CodeProtocol,
			`{"type":"act","id":1,"do":"wait"}`:                   worldparse.CodeProtocol,
			"Good day":                                            worldparse.CodeBadLine,
			strings.Repeat("x", worldparse.MaxLine+100_000) + "}": worldparse.CodeBadLine,
		} {
			p := dial(t, s, address, line)
			if got := next[worldparse.Farewell](p); got.Code != want || got.Message == "" {
				t.Errorf("%.50s: got %+v, want %s", line, got, want)
			}
			_ = p.Close()
		}
		again := dial(t, s, address, hello("Ada", `,"password":"pw","token":"`+token+`"`))
		next[world.Frame](again)
		if got := next[worldparse.Farewell](ada).Code; got != worldparse.CodeReplaced {
			t.Errorf("the older connection got %s", got)
		}
		go s.stop()
		if got := next[worldparse.Farewell](again).Code; got != worldparse.CodeShutdown {
			t.Errorf("a stopping server said %s", got)
		}
		_ = again.Close()
	})
}

func TestLockstepWaitsForEveryHeroOverEitherWire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, t.TempDir(), games.Config{})
		ada := dial(t, s, address, hello("Ada", ""))
		next[world.Frame](ada)
		ws := websocket.Dialer{NetDialContext: s.DialContext}
		bo, res, err := ws.Dial("ws://"+address+"/any/path", nil)
		if err != nil {
			t.Fatal(err)
		}
		defer res.Body.Close()
		hear := func() string {
			_, line, _ := bo.ReadMessage()
			return string(line)
		}
		_ = bo.WriteMessage(websocket.TextMessage, []byte(hello("Bo", "")))
		if welcome, tick := hear(), hear(); !strings.HasPrefix(welcome, `{"type":"welcome"`) || !strings.HasPrefix(tick, `{"type":"tick","n":0,`) {
			t.Fatalf("got %.40s and %.40s", welcome, tick)
		}

		ada.say(`{"type":"act","id":1,"do":"move","dir":"sideways"}`)
		_ = bo.WriteMessage(websocket.TextMessage, []byte(`{"type":"act","id":1,"do":"wait","say":"Ho!"}`))
		if f := next[world.Frame](ada); f.N != 1 || f.Result.Reason != world.Invalid || f.Events[0].Text != "Ho!" {
			t.Errorf("the tick that both acts brought is %+v", f)
		}
		ada.say(`{"type":"act","id":2,"do":"wait"}`)
		_ = bo.Close()
		if f := next[world.Frame](ada); f.N != 2 {
			t.Errorf("after the other hero left, the tick is %d", f.N)
		}

		_, res, err = ws.Dial("ws://"+address, http.Header{"Origin": {"https://elsewhere.example"}})
		if err == nil || res.StatusCode != http.StatusForbidden || res.Body.Close() != nil {
			t.Errorf("a foreign page was not refused: %v", err)
		}
	})
}

func TestNoClientHoldsUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const tick = 100 * time.Millisecond
		s := serve(t, t.TempDir(), games.Config{Tick: tick})
		// One never reads, one never finishes its hello, and one sends all it can.
		dial(t, s, address, hello("Deaf", ""))
		_, _ = io.WriteString(dial(t, s, address, ""), `{"type":"hel`)
		flood := dial(t, s, address, hello("Flood", ""))
		go flood.say(strings.Repeat(`{"type":"act","id":1,"do":"wait","say":"spam"}`+"\n", 100_000))

		ada, began := dial(t, s, address, hello("Ada", "")), time.Now()
		for n := range 300 {
			if f := next[world.Frame](ada); f.N != n || time.Since(began) != time.Duration(n)*tick {
				t.Fatalf("waiting for tick %d, it got tick %d after %v", n, f.N, time.Since(began))
			}
		}
	})
}

// napper is a game that stands still in its third tick, as a server does when its machine sleeps.
type napper struct {
	games.Game
	nap    time.Duration
	began  time.Time
	ticked []time.Duration
}

func (n *napper) Tick(acts map[string]world.Act) {
	n.ticked = append(n.ticked, time.Since(n.began))
	if len(n.ticked) == 3 {
		time.Sleep(n.nap)
	}
	n.Game.Tick(acts)
}

func TestAServerThatWakesDoesNotCatchUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const s = time.Second
		game := &napper{Game: tinvale.New(1, true), nap: 61 * s, began: time.Now()}
		kind := games.Kind{Name: "napper", New: func(uint64, games.Variant) games.Game { return game }}
		stop := gamestest.Serve(t, new(gamestest.Network).Listen(address), gamestest.World{Kind: kind}, games.Config{Tick: 2 * s})
		time.Sleep(71 * s)
		stop()
		// One overdue tick stands for the thirty that it slept through.
		if want := []time.Duration{2 * s, 4 * s, 6 * s, 67 * s, 68 * s, 70 * s}; !slices.Equal(game.ticked, want) {
			t.Errorf("it ticked at %v, want %v", game.ticked, want)
		}
	})
}

func TestAWorldAndItsHeroesSurviveARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := serve(t, dir, games.Config{})
		ada := dial(t, s, address, hello("Ada", `,"token":"mine"`))
		welcome := next[worldparse.Welcome](ada)
		next[world.Frame](ada)
		ada.say(`{"type":"act","id":1,"do":"move","dir":"east"}`)
		moved := next[world.Frame](ada)
		if _, err := games.Open(dir, tinvale.Kind, 1, games.Variant{}); err == nil || !strings.Contains(err.Error(), "another process") {
			t.Errorf("a second host got %v", err)
		}
		_ = ada.Close()
		s.stop()

		s = serve(t, dir, games.Config{})
		if got := next[worldparse.Farewell](dial(t, s, address, hello("Ada", `,"token":"other"`))); got.Code != worldparse.CodeBadToken {
			t.Errorf("a stranger got %v", got)
		}
		ada = dial(t, s, address, hello("Ada", `,"token":"mine"`))
		if again, f := next[worldparse.Welcome](ada), next[world.Frame](ada); again.World != welcome.World || f.N != 1 || f.You.At != moved.You.At {
			t.Errorf("resumed %s at tick %d and %v", again.World, f.N, f.You.At)
		}
	})
}

func TestASaveThatCannotBeReadIsNamedAndKept(t *testing.T) {
	for contents, want := range map[string]string{
		`{"version":1,"sta`:                         "is damaged",
		`{"version":1,"state":{"rows":["..","."]}}`: "is damaged",
		`{"version":99}`:                            "newer Errant",
	} {
		path := filepath.Join(t.TempDir(), "tinvale-1.json")
		if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := games.Open(filepath.Dir(path), tinvale.Kind, 1, games.Variant{})
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) || string(kept) != contents {
			t.Errorf("%s: got %v", contents, err)
		}
	}
}

// FuzzServer sends anything after a hello. The server must close the connection, and go on serving.
func FuzzServer(f *testing.F) {
	for _, seed := range []string{
		`{"type":"act","id":1,"do":"make","recipe":"workbench","dir":"east"}`,
		`{"type":"act","id":-1,"do":"drop","item":"wood","count":9223372036854775807}`,
		`{"type":"act","do":"trade","thing":"d2","offer":"o1","say":"\u0000"}` + "\n" + `{"type":"act","do":"talk","thing":"b1"}`,
		`{"type":"act","id":1e99,"do":["move"]}`, `{"type":"tick","you":{}}`, hello("Twice", ""), "\xff\x00{", "GET / HTTP/1.1\r\n\r\n",
	} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	// A pipe cannot be closed in one direction only, so this takes a real socket.
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.Fatal(err)
	}
	gamestest.Serve(f, ln, gamestest.World{Kind: tinvale.Kind, Seed: 1}, games.Config{})
	f.Fuzz(func(t *testing.T, input string, greet bool) {
		if greet {
			input = hello("Fuzz", `,"token":"t"`) + "\n" + input
		}
		p := dial(t, new(net.Dialer), ln.Addr().String(), input)
		_ = p.Conn.(*net.TCPConn).CloseWrite()
		if _, err := io.Copy(io.Discard, p.lines); os.IsTimeout(err) {
			t.Fatal("the connection was never closed")
		}
		next[world.Frame](dial(t, new(net.Dialer), ln.Addr().String(), hello("Witness", `,"token":"t"`)))
	})
}

func TestAFloodOfLinesIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, t.TempDir(), games.Config{Tick: 100 * time.Millisecond})
		flood := dial(t, s, address, hello("Flood", ""))
		go flood.say(strings.Repeat(`{"type":"act","id":1,"do":"wait"}`+"\n", 1000))
		if got := next[worldparse.Farewell](flood); got.Code != worldparse.CodeTooFast || !strings.Contains(got.Message, "200 lines a second") {
			t.Errorf("it got %v", got)
		}
	})
}
