package games_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.loop")) }

// serve hosts seed 1 from dir until stop is called or the test ends.
func serve(t testing.TB, dir string, cfg games.Config) (address string, stop func()) {
	t.Helper()
	w, err := games.Open(dir, tinvale.Kind, 1, games.Variant{})
	if err != nil {
		t.Fatal(err)
	}
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	cfg.Log = slog.New(slog.DiscardHandler)
	go func() { done <- games.Serve(ctx, ln, w, cfg) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if <-done != nil || w.Close() != nil {
			t.Error("the server did not stop cleanly")
		}
	})
	t.Cleanup(stop)
	return ln.Addr().String(), stop
}

type player struct {
	t testing.TB
	net.Conn
	lines *bufio.Reader
}

func dial(t testing.TB, address, first string) player {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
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
	address, stop := serve(t, t.TempDir(), games.Config{Password: "pw"})
	ada := dial(t, address, `{"type":"ping"}`+"\n\n"+hello("Ada", `,"password":"pw"`))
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
		p := dial(t, address, line)
		if got := next[worldparse.Farewell](p); got.Code != want || got.Message == "" {
			t.Errorf("%.50s: got %+v, want %s", line, got, want)
		}
		_ = p.Close()
	}
	again := dial(t, address, hello("Ada", `,"password":"pw","token":"`+token+`"`))
	next[world.Frame](again)
	if got := next[worldparse.Farewell](ada).Code; got != worldparse.CodeReplaced {
		t.Errorf("the older connection got %s", got)
	}
	go stop()
	if got := next[worldparse.Farewell](again).Code; got != worldparse.CodeShutdown {
		t.Errorf("a stopping server said %s", got)
	}
	_ = again.Close()
}

func TestLockstepWaitsForEveryHeroOverEitherWire(t *testing.T) {
	address, _ := serve(t, t.TempDir(), games.Config{})
	ada := dial(t, address, hello("Ada", ""))
	next[world.Frame](ada)
	bo, res, err := websocket.DefaultDialer.Dial("ws://"+address+"/any/path", nil)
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

	_, res, err = websocket.DefaultDialer.Dial("ws://"+address, http.Header{"Origin": {"https://elsewhere.example"}})
	if err == nil || res.StatusCode != http.StatusForbidden || res.Body.Close() != nil {
		t.Errorf("a foreign page was not refused: %v", err)
	}
}

func TestNoClientHoldsUpAnother(t *testing.T) {
	address, _ := serve(t, t.TempDir(), games.Config{Tick: 200 * time.Microsecond})
	// One never reads, one never finishes its hello, and one sends all it can.
	deaf := dial(t, address, hello("Deaf", ""))
	_ = deaf.Conn.(*net.TCPConn).SetReadBuffer(1)
	_, _ = io.WriteString(dial(t, address, ""), `{"type":"hel`)
	flood := dial(t, address, hello("Flood", ""))
	var wg sync.WaitGroup
	defer wg.Wait()
	defer flood.Close()
	wg.Go(func() { flood.say(strings.Repeat(`{"type":"act","id":1,"do":"wait","say":"spam"}`+"\n", 100_000)) })

	ada := dial(t, address, hello("Ada", ""))
	// By then the deaf one is megabytes behind, more than its socket holds.
	for n := 0; n < 8000; {
		f := next[world.Frame](ada)
		if f.N < n {
			t.Fatalf("tick %d came after %d", f.N, n)
		}
		n = f.N
	}
}

func TestAWorldAndItsHeroesSurviveARestart(t *testing.T) {
	dir := t.TempDir()
	address, stop := serve(t, dir, games.Config{})
	ada := dial(t, address, hello("Ada", `,"token":"mine"`))
	welcome := next[worldparse.Welcome](ada)
	next[world.Frame](ada)
	ada.say(`{"type":"act","id":1,"do":"move","dir":"east"}`)
	moved := next[world.Frame](ada)
	if _, err := games.Open(dir, tinvale.Kind, 1, games.Variant{}); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("a second host got %v", err)
	}
	_ = ada.Close()
	stop()

	address, _ = serve(t, dir, games.Config{})
	if got := next[worldparse.Farewell](dial(t, address, hello("Ada", `,"token":"other"`))); got.Code != worldparse.CodeBadToken {
		t.Errorf("a stranger got %v", got)
	}
	ada = dial(t, address, hello("Ada", `,"token":"mine"`))
	if again, f := next[worldparse.Welcome](ada), next[world.Frame](ada); again.World != welcome.World || f.N != 1 || f.You.At != moved.You.At {
		t.Errorf("resumed %s at tick %d and %v", again.World, f.N, f.You.At)
	}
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
	address, _ := serve(f, f.TempDir(), games.Config{})
	f.Fuzz(func(t *testing.T, input string, greet bool) {
		if greet {
			input = hello("Fuzz", `,"token":"t"`) + "\n" + input
		}
		p := dial(t, address, input)
		_ = p.Conn.(*net.TCPConn).CloseWrite()
		if _, err := io.Copy(io.Discard, p.lines); os.IsTimeout(err) {
			t.Fatal("the connection was never closed")
		}
		next[world.Frame](dial(t, address, hello("Witness", `,"token":"t"`)))
	})
}

func TestAFloodOfLinesIsRefused(t *testing.T) {
	address, _ := serve(t, t.TempDir(), games.Config{Tick: 100 * time.Millisecond})
	flood := dial(t, address, hello("Flood", ""))
	flood.say(strings.Repeat(`{"type":"act","id":1,"do":"wait"}`+"\n", 1000))
	if got := next[worldparse.Farewell](flood); got.Code != worldparse.CodeTooFast || !strings.Contains(got.Message, "200 lines a second") {
		t.Errorf("it got %v", got)
	}
}
