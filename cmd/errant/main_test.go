package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/gamestest"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
)

// syncBuffer is an output stream that a test can read while it is written.
type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *syncBuffer) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *syncBuffer) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// user has a data folder and an environment.
type user struct {
	t    *testing.T
	data string
	env  map[string]string
	more func(string) string
	// typed is the standard input of its commands.
	typed string
}

func newUser(t *testing.T) *user {
	home := t.TempDir()
	return &user{t: t, data: filepath.Join(home, "errant"), env: map[string]string{"ERRANT_DATA": filepath.Join(home, "errant")}}
}

// command is one run of the program, in this process.
type command struct {
	t        *testing.T
	out, err syncBuffer
	// stop is its Ctrl-C.
	stop func()
	wait func() (status int)
}

// start splits line at spaces, and adds any further arguments whole.
func (u *user) start(line string, more ...string) *command {
	ctx, stop := context.WithCancel(context.Background())
	c, status := &command{t: u.t, stop: stop}, make(chan int)
	getenv := func(name string) string {
		if value, set := u.env[name]; set || u.more == nil {
			return value
		}
		return u.more(name)
	}
	in := strings.NewReader(u.typed)
	go func() { status <- run(ctx, console{in, &c.out, &c.err, getenv, append(strings.Fields(line), more...)}) }()
	c.wait = sync.OnceValue(func() int { return <-status })
	u.t.Cleanup(func() { c.end() })
	return c
}

func (c *command) end() int {
	c.stop()
	return c.wait()
}

func (u *user) run(want int, line string, more ...string) *command {
	u.t.Helper()
	c := u.start(line, more...)
	if status := c.wait(); status != want {
		u.t.Fatalf("errant %s: status %d, want %d\n%s%s", line, status, want, &c.out, &c.err)
	}
	return c
}

// await returns the first text that the command prints and pattern matches.
func (c *command) await(pattern string) string {
	c.t.Helper()
	return awaitText(c.t, pattern, func() string { return c.out.String() + c.err.String() })
}

func awaitText(t testing.TB, pattern string, printed func() string) string {
	t.Helper()
	re := regexp.MustCompile(pattern)
	if !comesTrue(func() bool { return re.MatchString(printed()) }) {
		t.Fatalf("it never printed %s:\n%s", pattern, printed())
	}
	return re.FindString(printed())
}

func decoded[T any](c *command) (v T) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(c.out.String()), &v); err != nil {
		c.t.Fatalf("standard output is not one JSON document: %v\n%.500s", err, &c.out)
	}
	return v
}

func TestPlayFinishesResumesAndCanBeInspected(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	first := decoded[hero.Summary](u.run(0, "play --seed 3 --tick 0 --ticks 300 --web off --json"))
	second := decoded[hero.Summary](u.run(0, "play --tick 0 --ticks 1700 --web 127.0.0.1:0 --json"))
	if first.Ticks != 300 || second.Ticks != 1700 || second.World != first.World || second.Milestones["wood"] != first.Milestones["wood"] || second.Milestones["bronze_pickaxe"] < 300 {
		t.Fatalf("first %+v\nthen %+v", first, second)
	}
	for what, want := range map[string]string{"cells": "@ the hero", "events": "Smelt bronze", "actions": "get:bronze", "shortages": "at tick", "decisions": "planner"} {
		if text := u.run(0, "inspect "+what).out.String(); !strings.Contains(text, want) || len(decoded[[]map[string]any](u.run(0, "inspect --json "+what))) == 0 {
			t.Errorf("inspect %s lacks %q:\n%.600s", what, want, text)
		}
	}

	other := u.run(0, "play --seed 4 --tick 0 --ticks 5 --web off")
	now, before := decoded[[]memory.Cell](u.run(0, "inspect cells --json")), decoded[[]memory.Cell](u.run(0, "inspect cells --json --world "+first.World))
	if !strings.Contains(other.err.String(), "is a new world") || len(now) > 400 || len(before) < 2000 {
		t.Errorf("%d cells now and %d before; it said %s", len(now), len(before), &other.err)
	}
	if said := u.run(0, "inspect shortages").err.String(); !strings.Contains(said, first.World) {
		t.Errorf("it did not name the earlier world: %s", said)
	}
	last := decoded[[]memory.Cell](u.run(0, "inspect cells --json --last 3 --world "+first.World))
	newest := slices.MaxFunc(before, func(a, b memory.Cell) int { return a.Seen - b.Seen }).Seen
	if len(last) != 3 || slices.ContainsFunc(last, func(c memory.Cell) bool { return c.Seen != newest }) {
		t.Errorf("the last cells were seen at tick %d, and it gave %v", newest, last)
	}
}

// Package client has the same restart on a server that waits for nobody.
func TestPlayAndInspectCarryOnAfterServeIsRestarted(t *testing.T) {
	t.Parallel()
	u, address := newUser(t), freePort()
	u.env["ERRANT_PASSWORD"] = "sesame"
	server := u.start("serve --tick 0 --listen " + address)
	server.await(gameURL)
	pace := newPacer(t, address, "sesame")
	var heroes []*command
	for _, who := range []string{"--name Ada --server tcp://", "--name Bo --server ws://"} {
		player := u.start("play --web off --json " + who + address)
		player.await("enters tinvale")
		heroes = append(heroes, player)
	}
	for range 200 {
		pace.tick()
	}
	for _, player := range heroes {
		player.await("milestone 3 ")
	}
	follower := u.start("inspect events --name Ada --follow --json")
	if status := server.end(); status != 0 || strings.Contains(heroes[0].err.String()+heroes[1].err.String(), "Smelt bronze") {
		t.Fatalf("the server's status is %d, and before its restart the heroes said\n%s%s", status, &heroes[0].err, &heroes[1].err)
	}
	u.start("serve --tick 0 --listen " + address)
	for _, player := range heroes {
		player.await("connected again")
		player.await("Smelt bronze")
	}
	follower.await("Smelt bronze")
	follower.end()
	if len(decoded[[]memory.Event](follower)) == 0 {
		t.Error("nothing was followed")
	}
	for _, player := range heroes {
		if status := player.end(); status != 0 || len(decoded[hero.Summary](player).Milestones) < 8 {
			t.Errorf("status %d: %s", status, &player.out)
		}
	}

	stranger := newUser(t)
	if c := stranger.run(1, "play --web off --json --name Ada --password sesame --server "+address); !strings.Contains(c.err.String(), "bad_token") || decoded[hero.Summary](c).Ticks != 0 {
		t.Errorf("a stranger with the same name was told %s", &c.err)
	}
}

func TestWrongUsage(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"dance":                                  "unknown command",
		"play --colour":                          "unknown flag",
		"play --tick soon":                       "such as 450ms",
		"play --ticks -1":                        "whole number",
		"play --game chess":                      "use tinvale",
		"play --planner gpt":                     "one of rules, random, gemini, openai",
		"play --server http://x --json":          "tcp://host:port",
		"play --server x:1 --seed 2":             "leave one out",
		"eval tinvale --mission tidy_up":         "cannot read a mission in plain words",
		"play --mission get:wood,0":              "must be from 1",
		"play --web nowhere":                     "HOST:PORT",
		"play --max-cost NaN":                    "give dollars",
		"play --name " + strings.Repeat("x", 41): "1 to 40",
		"inspect dreams":                         "one of cells",
		"inspect summary --since 8":              "8h or 2d",
		"inspect summary --follow":               "only --since",
		"inspect events --since 8h":              "use --last",
		"heroes forget Ada":                      "forget NAME WORLD",
		"eval tinvale --seeds 9-1":               "rising range",
		"serve --listen 7170":                    "HOST:PORT",
	} {
		u := newUser(t)
		c := u.run(2, line)
		if _, err := os.Stat(u.data); !strings.Contains(c.err.String(), want) || c.out.String() != "" || err == nil {
			t.Errorf("errant %s said %q, want %q and nothing made", line, c.out.String()+c.err.String(), want)
		}
	}
}

func TestAFlagWinsOverTheEnvironment(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.env = map[string]string{"ERRANT_DATA": u.data, "ERRANT_TICKS": "7", "ERRANT_NAME": "Env", "ERRANT_TICK": "0", "ERRANT_WEB": "off", "ERRANT_JSON": "1", "GEMINI_API_KEY": "k"}
	c := u.run(0, "play --name Flag\x1b[2J")
	if s := decoded[hero.Summary](c); s.Ticks != 7 || s.Name != "Flag\x1b[2J" || s.ModelCalls > 0 || !strings.Contains(c.err.String(), "--planner gemini") || strings.Contains(c.err.String(), "\x1b") {
		t.Errorf("%+v\n%q", s, &c.err)
	}
	u.env["ERRANT_RPM"] = "lots"
	if c := u.run(2, "play"); !strings.Contains(c.err.String(), "ERRANT_RPM") {
		t.Errorf("it said %s", &c.err)
	}
}

func TestEval(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	report := decoded[eval.Report](u.run(0, "eval tinvale --seeds 4-6 --ticks 200 --planner random --json"))
	if e := report.Episodes; len(e) != 3 || e[2].Seed != 6 || e[2].Ticks != 200 || e[2].Decisions["random"] == 0 || e[2].Explored == 0 {
		t.Errorf("%+v", report)
	}
	if text := u.run(0, "eval tinvale --seeds 1 --ticks 200").out.String(); !regexp.MustCompile(`\nwood +1 \(tick \d+`).MatchString(text) {
		t.Errorf("the report is\n%s", text)
	}
}

func TestGeminiPlaysOnThroughFaultsAndLeavesItsKeyNowhere(t *testing.T) {
	server := braintest.New(t, braintest.Sensible)
	simulate(t, func(t *testing.T, sim *simulation) {
		u := newUser(t)
		u.more = server.Getenv
		sim.serve(gamestest.World{Kind: tinvale.Kind, Seed: 1}, 100*time.Millisecond)
		server.Interfere(func(n int, _ braintest.Request) *braintest.Reply {
			return map[int]*braintest.Reply{
				3: braintest.Error(400, "invalid_request", "Too deep, for the key "+braintest.Key),
				5: braintest.Error(429, "too_many_requests", "Rate limit exceeded (limit: 500 requests per day). Please retry in 10h23m17s."),
			}[n]
		})
		prompts := t.TempDir()
		if err := os.WriteFile(filepath.Join(prompts, "master.tmpl"), []byte("\ufeffGuide {{.Name}}.\r\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		const line = "play --server " + simulatedGame + " --web off --json --planner gemini --rpm 6000 --daily 6 --prompts"
		c := u.start(line, prompts)
		c.await("gemini-3.1-flash-lite is resting until .*its 6 calls for the day are spent")
		c.await("milestone 12 ")
		c.end()

		requests, s := server.Requests(), decoded[hero.Summary](c)
		if len(requests) != 11 || s.ModelCalls != 11 || s.Decisions["gemini"] != 9 || s.TokensIn != 9000 || s.Cost == 0 || s.StandIns == 0 {
			t.Fatalf("%d requests, and %+v", len(requests), s)
		}
		if requests[2].Previous != "v1_2" || requests[3].Previous != "" || requests[5].Model != "gemini-3.1-flash-lite" || requests[0].System != "Guide Brin." {
			t.Errorf("the requests continued %q and %q, and the sixth went to %s", requests[2].Previous, requests[3].Previous, requests[5].Model)
		}
		decisions := slices.DeleteFunc(decoded[[]memory.Decision](u.run(0, "inspect decisions --json")), func(d memory.Decision) bool { return d.Prompt == "" })
		if d := decisions[1]; d.Prompt != requests[1].Input || d.System != "Guide Brin." || d.Chain != "v1_1" || !strings.Contains(d.Answer, d.Choice) {
			t.Errorf("the second decision is stored as %+v", d)
		}

		// Another hero of the same folder finds the day's calls gone.
		if again := u.run(0, line, prompts, "--name", "Ada", "--ticks", "50"); len(server.Requests()) != 11 || !strings.Contains(again.err.String(), "is resting until") {
			t.Errorf("%d requests in all, and it said %s", len(server.Requests()), &again.err)
		}
		kept := c.err.String() + c.out.String()
		_ = filepath.Walk(u.data, func(path string, _ os.FileInfo, _ error) error {
			kept += readAll(path)
			return nil
		})
		if strings.Contains(kept, braintest.Key) || !strings.Contains(kept, "for the key [key]") {
			t.Error("the key was kept somewhere, or the error that echoed it was not")
		}
	})
}

// readAll returns a file's contents, unzipped if they are zipped.
func readAll(path string) string {
	data, _ := os.ReadFile(path)
	if zip, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		data, _ = io.ReadAll(zip)
	}
	return string(data)
}

func TestAWrongKeyOrModelIsAnErrorAtTheStart(t *testing.T) {
	server := braintest.New(t, braintest.Sensible)
	simulate(t, func(t *testing.T, sim *simulation) {
		sim.latency = time.Second // The three ticks are over before the model has answered.
		sim.serve(gamestest.World{Kind: tinvale.Kind, Seed: 1}, 0)
		for i, c := range []struct{ planner, key, want string }{
			{"gemini", "", "set GEMINI_API_KEY"},
			{"gemini", "the-wrong-key", "the key was refused"},
			{"gemini:unknown", braintest.Key, "no such model"},
			{"gemini:fine,gemini:unknown", braintest.Key, "gemini:unknown: there is no such model"},
			{"openai:m", "the-wrong-key", "set OPENAI_API_KEY"},
			{"openai:unknown", braintest.Key, "no such model"},
		} {
			u := newUser(t)
			u.more, u.env["GEMINI_API_KEY"], u.env["OPENAI_API_KEY"] = server.Getenv, c.key, c.key
			u.env["ERRANT_NAME"] = fmt.Sprint("Hero", i)
			for _, line := range []string{"play --web off --ticks 3 --server " + simulatedGame, "eval tinvale"} {
				if strings.Contains(c.planner, ",") && line[0] == 'e' {
					continue
				}
				if said := u.run(1, line+" --planner "+c.planner).err.String(); !strings.Contains(said, c.want) || strings.Contains(said, "the-wrong-key") {
					t.Errorf("%s with %s said %s", line, c.planner, said)
				}
			}
		}
	})
}
