package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
)

func tempFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "heroes.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type listedHero struct {
	Name, State, Why, URL string
	Summary               hero.Summary
}

func listing(page string) (heroes []listedHero) {
	_, body := get(page + "api/heroes")
	_ = json.Unmarshal([]byte(body), &heroes)
	return heroes
}

func TestAFleetPlaysOnAroundTheHeroesThatFail(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	server := u.start("serve --tick 0 --listen 127.0.0.1:0").await(gameURL)
	file := "\ufeffServer = '" + server + "'\n[[hero]]\nname = 'Ada / é'\nmission = 'get:wood 2'\n[[hero]]\nname = 'Keyless'\nplanner = 'gemini'\n" +
		"[[Hero]]\nname = 'Lost'\nserver = '" + freePort() + "'\n[[hero]]\nname = 'Miner'\ncount = 2\nplanner = ['random']\n"
	fleet := u.start("fleet --json --web 127.0.0.1:0 " + tempFile(t, strings.ReplaceAll(file, "\n", "\r\n")))
	page := fleet.await(pageURL)
	var heroes []listedHero
	eventually(t, "each hero came to its own end", func() bool {
		heroes = listing(page)
		return len(heroes) == 5 && heroes[0].Summary.Mission == "done" && heroes[1].State == "failed" && heroes[2].State == "running" &&
			heroes[3].Summary.Decisions["random"] > 0 && heroes[4].Summary.Decisions["random"] > 0
	})
	if _, state := get(page + heroes[0].URL[1:] + "api/state"); !strings.Contains(state, `"name":"Ada / é"`) || heroes[4].Name != "Miner-b" || !strings.Contains(heroes[1].Why, "GEMINI_API_KEY") {
		t.Errorf("Ada's page has %.200s, among %+v", state, heroes)
	}
	for url, want := range map[string]string{
		page: "fleet.js", page + "heroes/Miner-a/": "main.js", page + "healthz": "3 of 5", page + "metrics": `errant_hero_connected{hero="Miner-b"} 1`,
		"http" + server[3:] + "/metrics": "errant_server_heroes 3", "http" + server[3:] + "/healthz": "ok",
	} {
		if status, body := get(url); status != 200 || !strings.Contains(body, want) {
			t.Errorf("%s gave %d, and lacks %q: %.300s", url, status, want, body)
		}
	}
	if fleet.end() != 1 || len(decoded[[]hero.Summary](fleet)) != 5 || !strings.Contains(fleet.out.String(), "it never got into the game") || !strings.Contains(fleet.err.String(), "1 of 5 heroes failed") {
		t.Errorf("it ended with %s", &fleet.err)
	}
}

func TestAFleetsHeroKeepsItsOrdersUntilItsServerComesAndItsPageAfterItStops(t *testing.T) {
	t.Parallel()
	u, address := newUser(t), freePort()
	page := u.start("fleet --web 127.0.0.1:0 " + tempFile(t, "[[hero]]\nname = 'Brief'\ntick = 0\nticks = 5\n[[hero]]\nname = 'Early'\nserver = '"+address+"'")).await(pageURL)
	steer := func(name string) int {
		reply := must(http.Post(page+"heroes/"+name+"/api/steer", "", strings.NewReader(`{"mission":"get:wood 1"}`))) //nolint:bodyclose // On the next line.
		defer reply.Body.Close()
		return reply.StatusCode
	}
	eventually(t, "one had stopped", func() bool { h := listing(page); return h[0].State == "stopped" && h[1].URL != "" })
	if brief, early := steer("Brief"), steer("Early"); brief != 400 || early != 200 {
		t.Errorf("steering gave %d and %d", brief, early)
	}
	eventually(t, "its decisions were shown", func() bool {
		_, body := get(page + "heroes/Brief/api/memory/decisions")
		return strings.Contains(body, `"slot":"planner"`)
	})
	u.start("serve --tick 0 --listen " + address)
	eventually(t, "the mission was done", func() bool { return listing(page)[1].Summary.Mission == "done" })
}

func TestAFleetWaitsForItsServerWherePlayGivesUp(t *testing.T) {
	simulate(t, func(t *testing.T, sim *simulation) {
		u := newUser(t)
		fleet := u.start("fleet --json --web off " + tempFile(t, "[[hero]]\nname = 'Early'\nticks = 5\nserver = '"+simulatedGame+"'"))
		u.run(1, "play --web off --server "+simulatedGame)
		time.Sleep(10 * time.Minute)
		sim.serve(gamestest.World{Kind: tinvale.Kind, Seed: 1}, tinvale.Kind.Tick)
		if fleet.wait() != 0 || decoded[[]hero.Summary](fleet)[0].Ticks != 5 {
			t.Errorf("it ended with %s%s", &fleet.out, &fleet.err)
		}
	})
}

// In a maze every hero wants a call on every tick, so equal shares are the fair ones.
func TestAFleetSharesOneQuotaInTurn(t *testing.T) {
	model := braintest.NewSystemOne(t, braintest.Wary)
	simulate(t, func(t *testing.T, sim *simulation) {
		u := newUser(t)
		u.more = model.Getenv
		// The ghosts are at the far end of a long corridor, so no game is lost before the calls are spent.
		wall, lane := strings.Repeat("#", 29), "#"+strings.Repeat(".", 29)+"#\n"
		maze := "#" + wall + "#\n#P" + lane[2:] + strings.Repeat(wall+".#\n"+lane+"#."+wall+"\n"+lane, 5) + wall + "-#\n" + wall + "H#\n#" + wall + "#\n"
		sim.serve(gamestest.World{Kind: pacman.Kind, Seed: 1, Variant: games.Variant{Maze: maze}}, 100*time.Millisecond)
		fleet := u.start("fleet --json --web off " + tempFile(t, "server = '"+simulatedGame+"'\nreflex = 'jev'\nrpm = 241\ndaily = 48\n[[hero]]\nname = 'A'\ncount = 6"))
		fleet.await("calls for the day are spent")
		fleet.end()
		var shares []int
		for _, s := range decoded[[]hero.Summary](fleet) {
			shares = append(shares, s.ModelCalls)
		}
		if !slices.Equal(shares, []int{8, 8, 8, 8, 8, 8}) || len(model.Calls()) != 48 {
			t.Errorf("%d calls were shared as %v", len(model.Calls()), shares)
		}
	})
}

func TestAMistakeInAFleetsFileIsNamedWithItsLine(t *testing.T) {
	t.Parallel()
	const hero = "[[hero]]\nname = 'Ada'\n"
	for text, want := range map[string]string{
		"":                                "it has no heroes",
		hero + "plnaner = 'rules'":        `line 3: there is no key called "plnaner"`,
		hero + "\nplanner = 'oracle'":     `line 4: planner: there is no brain called "oracle"`,
		"rpm = -1\n" + hero:               "line 1: rpm: give a whole number",
		hero + "quiet\u00a0= true":        "line 3: it has a no-break space",
		hero + "game = 'chess'":           "line 3: game: there is no game called",
		hero + "archetypes = 'absent'":    "line 3: archetypes: ",
		hero + "prompts = 'absent'":       "line 3: prompts: ",
		hero + "quiet = 'maybe'":          "line 3: quiet: give true or false",
		hero + "server = 'ftp://x'":       "line 3: server: ",
		hero + "mission = 'gett:ore'":     "line 3: mission: \"gett\" is not an order",
		hero + "mission = be good":        "line 3: ",
		hero + "count = 0":                "line 3: count is a whole number",
		hero + "rpm = 1\nRPM = 2":         "line 4: rpm is also set on line 3",
		hero + hero:                       "line 4: line 2 also has a hero",
		hero + "[[hero]]\nquiet = true":   "line 3: this hero needs a name",
		"[hero]\nname = 'Ada'":            "line 1: the only heading is [[hero]]",
		"web = 'off'\n" + hero:            "line 1: web is for the whole fleet",
		hero + strings.Repeat("#", 1<<20): "past the limit",
	} {
		u := newUser(t)
		if said := u.run(2, "fleet "+tempFile(t, text)).err.String(); !strings.Contains(said, want) {
			t.Errorf("for %.60q it said %s", text, said)
		} else if _, err := os.Stat(u.data); err == nil {
			t.Errorf("for %.60q it made its data folder", text)
		}
	}
}

// BenchmarkFleet runs 200 heroes for b.N ticks of 450 ms, beside their server.
func BenchmarkFleet(b *testing.B) {
	if b.N == 1 {
		return
	}
	server := launch(b, errant(b.TempDir(), "serve --listen 127.0.0.1:0")).await(gameURL)
	file := tempFile(b, fmt.Sprintf("server = '%s'\n[[hero]]\nname = 'Hero'\ncount = 200", server))
	page, peak := launch(b, errant(b.TempDir(), "fleet --web 127.0.0.1:0 "+file)).await(pageURL), 0.0
	host := gauges(server)
	for ; host["errant_server_ticks_total"] < float64(b.N); host = gauges(server) {
		peak = max(peak, gauges(page)["process_resident_memory_bytes"]+host["process_resident_memory_bytes"])
		time.Sleep(5 * time.Second)
	}
	answered, missed, fleet := host["errant_server_answered_ticks_total"], host["errant_server_missed_ticks_total"], gauges(page)
	b.ReportMetric(100*answered/(answered+missed), "%-in-time")
	b.ReportMetric(missed, "missed")
	b.ReportMetric(peak/1e6, "peak-MB")
	b.ReportMetric((fleet["process_cpu_seconds_total"]+host["process_cpu_seconds_total"])/b.Elapsed().Seconds(), "cores")
	b.ReportMetric(fleet["errant_hero_connected"], "connected")
	b.ReportMetric(fleet["errant_hero_milestones"]/200, "milestones-each")
}
