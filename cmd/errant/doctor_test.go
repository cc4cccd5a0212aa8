package main

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/testenv"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestTheHeroCompletesTheExampleGameThroughItsBridge(t *testing.T) {
	t.Parallel()
	python, u := testenv.Program(t, "install Python 3.10 or later", "ERRANT_PYTHON", "python3"), newUser(t)
	port := launch(t, exec.Command(python, "../../examples/lighthouse/game.py", "--port", "0")).await(`\d+\n`)
	url := launch(t, exec.Command(python, "../../examples/lighthouse/bridge.py", "--port", "0", "--game-port", strings.TrimSpace(port))).await(gameURL)
	s := decoded[hero.Summary](u.run(0, "play --web off --ticks 500 --json --server "+url))
	if short := decoded[[]memory.Shortage](u.run(0, "inspect shortages --json --search refusal")); !s.Won || len(short) != 1 || short[0].Item != "flint" {
		t.Errorf("it ended as %+v, having been refused for %+v", s, short)
	}
	if again := decoded[hero.Summary](u.run(0, "play --web off --tick 1ms --json --server "+url)); !again.Won || again.Ticks != s.Ticks || again.World == s.World {
		t.Errorf("after a game of %d ticks, the next was %+v", s.Ticks, again)
	}
	if said := u.run(0, "doctor --server "+url).out.String(); strings.Count(said, "\n") != 1 {
		t.Errorf("the doctor said\n%s", said)
	}
}

func TestTheDoctorFindsNothingWrongWithTheBundledGames(t *testing.T) {
	t.Parallel()
	for _, game := range bundled.Names() {
		u := newUser(t)
		url := u.start("serve --tick 0 --listen 127.0.0.1:0 --game " + game).await(gameURL)
		if said := u.run(0, "doctor --server ws"+url[3:]).out.String(); strings.Count(said, "\n") != 1 {
			t.Errorf("of %s it said\n%s", game, said)
		}
	}
}

func TestTheDoctorNamesEachBreachByLineAndField(t *testing.T) {
	t.Parallel()
	const you, view = `"you":{"at":[0,0]}`, `"view":{"origin":[0,0],"rows":["._?"]}`
	lines := []string{
		`Hello there`,
		`{"type":"welcome","protocol":1,"token":"t","tick":0,"rules":{"tiles":{"lawn":{"glyph":".","walk":true},"Path":{"glyph":"__"}},` +
			`"recipes":{"pie":{"needs":{"plum":1},"gives":{"pie":1}}},"milestones":[{"id":"pie","have":{"pie":1}},{"id":"vague"},{"id":"walk","did":"move"}]}}`,
		`{"type":"tick","n":5,` + you + `,` + view + `}`,
		`{"type":"tick","n":5,` + you + `,` + view + `,"things":[{"id":"a b","kind":"pile","at":[1,0]}],"result":{"id":77,"ok":true}}`,
		`{"type":"tick","n":6,"you":{"at":{"x":0},"bag":{"pie":"one"}},` + view + `}`,
		`{"type":"tick","n":7,"you":{"at":[9,9],"stats":{"hp":[9,3]},"busy":-1,"bag":{"Big Pie":1}},` + view + `,"events":[{"kind":"hurt"}]}`,
	}
	ln := must(net.Listen("tcp", "127.0.0.1:0"))
	defer ln.Close()
	go func() {
		conn := must(ln.Accept())
		defer conn.Close()
		fmt.Fprintln(conn, strings.Join(lines, "\n"))
		for acts := bufio.NewScanner(conn); acts.Scan() && !strings.Contains(acts.Text(), `"id":4`); {
			continue
		}
	}()
	said := newUser(t).run(1, "doctor --server "+ln.Addr().String()).out.String()
	for _, want := range []string{
		"fail  line 1: a line is one JSON object", "fail  line 2, world: it is missing", "note  line 2, tick: the protocol has no such field",
		"line 2, rules.tiles.Path: a name is", "line 2, rules.tiles.Path.glyph:", "note  line 3, view.rows[0]: no tile has the glyph '?'",
		"line 4, n: it must grow", "line 4, things[0].id:", "line 4, result.id:", "line 5, you.at: it must be a pair", "line 5, you.bag.pie: it must be a whole number",
		"line 6, view.origin:", "line 6, you.stats.hp:", "line 6, events[0].text: it is missing", "line 7: the server closed the connection",
		"milestone pie: the hero cannot plan it: no tile, recipe or creature leads to plum", "milestone vague: the hero cannot plan it: it has none of", "line 6, you.busy:", "line 6, you.bag.Big Pie:",
	} {
		if !strings.Contains(said, want) || strings.Contains(said, "milestone walk") {
			t.Errorf("it did not say %q:\n%s", want, said)
		}
	}
}

func TestTheDoctorChecksTheSetUp(t *testing.T) {
	t.Parallel()
	u, model := newUser(t), braintest.New(t, braintest.Sensible)
	if said := u.run(0, "doctor").out.String(); !strings.Contains(said, "set GEMINI_API_KEY") {
		t.Errorf("with nothing set up it said\n%s", said)
	} else if _, err := os.Stat(u.data); err == nil {
		t.Error("it made the data folder")
	}
	u.run(0, "play --tick 0 --ticks 5 --web off")
	u.more = model.Getenv
	if said := u.run(0, "doctor --planner gemini").out.String(); !strings.Contains(said, "ok    gemini") || !strings.Contains(said, "2 of 2 are sound") || len(model.Requests()) > 0 {
		t.Errorf("with a key it said\n%s", said)
	}
	database := filepath.Join(store.HeroDir(u.data, config.DefaultName), "memory.db")
	u.env["GEMINI_API_KEY"], u.env["ERRANT_ONNXRUNTIME"] = "not-the-right-key", filepath.Join(u.data, "absent.so")
	if err := os.Truncate(database, 9000); err != nil {
		t.Fatal(err)
	}
	said := u.run(1, "doctor --planner openai:m@http://"+freePort()).out.String()
	for _, want := range []string{"fail  database: " + database + " is damaged", "fail  gemini", "fail  openai:m: its server cannot be reached", "start it, or check the address"} {
		if !strings.Contains(said, want) || strings.Contains(said, "not-the-right-key") {
			t.Errorf("it did not say %q:\n%s", want, said)
		}
	}
}

func TestTheDoctorIsNotFooled(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "play --tick 0 --ticks 5 --web off")
	dir := store.HeroDir(u.data, config.DefaultName)
	if err := cmp.Or(os.Truncate(filepath.Join(dir, "memory.db"), 0), os.Truncate(filepath.Join(dir, "worlds", "tinvale-1.json"), 99)); err != nil {
		t.Fatal(err)
	}
	failing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }))
	defer failing.Close()
	defer site.Close()
	said := u.run(1, "doctor --planner openai:m@"+failing.URL+" --reflex jev:m@"+site.URL).out.String()
	for _, want := range []string{"memory.db is damaged", "tinvale-1.json is damaged", "answers with status 503", "gives a web page"} {
		if !strings.Contains(said, want) {
			t.Errorf("it did not say %q:\n%s", want, said)
		}
	}
	if said := u.run(0, "play --seed 2 --ticks 1 --web off").err.String(); !strings.Contains(said, "memory.db is damaged; salvaging") {
		t.Errorf("play said %s", said)
	}
}

// The server here claims a tick of 100 ms. It plays one for each act, so that the machine's speed does not matter.
func TestTheRoundTripIsShownByTheDoctorAndInTheMetrics(t *testing.T) {
	t.Parallel()
	ln := must(net.Listen("tcp", "127.0.0.1:0"))
	defer ln.Close()
	go func() {
		for conn, err := ln.Accept(); err == nil; conn, err = ln.Accept() {
			wire, game := line.NewTCP(conn), realmtest.Draw(t, realmtest.Marsh(), "@..")
			game.Join("Brin")
			_, err := wire.Receive()
			_ = wire.Send(worldparse.Welcome{Protocol: 1, World: "far", TickMS: 100, Rulebook: game.Rulebook()})
			for flying := make([]map[string]world.Act, 2); err == nil; flying = flying[1:] {
				var msg any
				_ = wire.Send(game.Frame("Brin"))
				msg, err = wire.Receive()
				act, _ := msg.(world.Act)
				flying = append(flying, map[string]world.Act{"Brin": act})
				game.Tick(flying[0])
			}
			_ = wire.Close()
		}
	}()
	u := newUser(t)
	if said := u.run(0, "doctor --server "+ln.Addr().String()).out.String(); !strings.Contains(said, "round trip: 3 ticks, or about 300 ms") {
		t.Errorf("the doctor said\n%s", said)
	}
	page := u.start("play --web 127.0.0.1:0 --server tcp://" + ln.Addr().String()).await(pageURL)
	awaitText(t, `round_trip_seconds\{hero="Brin"\} 0\.3\n`, func() string {
		_, body := get(page + "metrics")
		return body
	})
}
