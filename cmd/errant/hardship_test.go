//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
)

// storedTick opens all that a hero keeps, and returns the tick that it remembers.
func storedTick(t testing.TB, data string) int {
	t.Helper()
	if err := errors.Join(store.Examine(data)...); err != nil {
		t.Fatal(err)
	}
	for _, path := range record.List(store.RecordingsDir(data, config.DefaultName)) {
		if _, err := record.Open(path); err != nil {
			t.Fatal(err)
		}
	}
	reader := must(store.Inspect(data, config.DefaultName))
	defer reader.Close()
	s := must(reader.Snapshot(must(reader.Worlds())[0]))
	return s.Now - s.Skew
}

func savedTick(t testing.TB, data string) int {
	t.Helper()
	w, err := games.Open(filepath.Join(data, "worlds"), tinvale.Kind, 1, games.Variant{})
	if err != nil || !w.Resumed {
		t.Fatalf("the world did not resume: %v", err)
	}
	defer w.Close()
	tick := tickInFile(t, data)
	if tick == 0 {
		t.Fatal("the world has no tick")
	}
	return tick
}

// tickInFile reads the saved world without its lock.
func tickInFile(t testing.TB, data string) int {
	t.Helper()
	var file struct{ State struct{ Tick int } }
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(data, "worlds", "tinvale-1.json"))), &file); err != nil {
		t.Fatal(err)
	}
	return file.State.Tick
}

// remembers reports whether the hero has stored a world yet.
func remembers(data string) bool {
	reader := must(store.Inspect(data, config.DefaultName))
	defer reader.Close()
	return len(must(reader.Worlds())) > 0
}

// kills sends SIGKILL to the hero and to its server in turn, and returns the most that each lost.
// Its sleeps only pick the moments: what was stored must open whenever a kill lands.
func kills(t testing.TB, n int) (heroLost, serverLost time.Duration) {
	const tick = 50 * time.Millisecond
	data, address, dice := t.TempDir(), freePort(), rand.New(rand.NewPCG(1, 2))
	serve := func() *process {
		p := launch(t, errant(data, fmt.Sprint("serve --seed 1 --tick ", tick, " --listen ", address)))
		p.await(gameURL)
		return p
	}
	play := func() *process { return launch(t, errant(data, "play --web 127.0.0.1:0 --server "+address)) }
	server, hero := serve(), play()
	hero.await("milestone 1 ")
	eventually(t, "each had stored something", func() bool { return tickInFile(t, data) > 0 && remembers(data) })
	for i := range n {
		// Two in ten are killed as they start, while they open what they have stored.
		if early := time.Duration(dice.IntN(60)) * time.Millisecond; i%10 == 8 {
			hero.kill()
			hero = play()
			time.Sleep(early)
			hero.kill()
			storedTick(t, data)
			hero = play()
			continue
		} else if i%10 == 9 {
			server.kill()
			server = launch(t, errant(data, "serve --seed 1 --listen "+address))
			time.Sleep(early)
			server.kill()
			savedTick(t, data)
			server = serve()
			continue
		}
		page := hero.await(pageURL)
		eventually(t, "the hero was playing", func() bool { status, _ := get(page + "healthz"); return status == 200 })
		time.Sleep(time.Duration(200+dice.IntN(2500)) * time.Millisecond)
		var state struct{ Tick int }
		_, body := get(page + "api/state")
		if err := json.Unmarshal([]byte(body), &state); err != nil {
			t.Fatalf("%v\n%s", err, &hero.said)
		}
		if i%2 == 0 {
			hero.kill()
			heroLost, hero = max(heroLost, time.Duration(lastTick(data, state.Tick)-storedTick(t, data))*tick), play()
		} else {
			server.kill()
			serverLost, server = max(serverLost, time.Duration(lastTick(data, state.Tick)-savedTick(t, data))*tick), serve()
		}
	}
	return heroLost, serverLost
}

// lastTick turns a tick of the hero's clock into the server's, which goes back when that is killed.
func lastTick(data string, own int) int {
	reader := must(store.Inspect(data, config.DefaultName))
	defer reader.Close()
	return own - must(reader.Snapshot(must(reader.Worlds())[0])).Skew
}

func TestWhatWasStoredOpensAfterAKill(t *testing.T) {
	t.Parallel()
	kills(t, 10)
}

// BenchmarkKills kills b.N times.
func BenchmarkKills(b *testing.B) {
	hero, server := kills(b, b.N)
	b.ReportMetric(hero.Seconds(), "most-hero-s-lost")
	b.ReportMetric(server.Seconds(), "most-server-s-lost")
	if max(hero, server) > 2*time.Second {
		b.Error("more than 2 s was lost")
	}
}

func TestPlayGoesOnOverAFullOrReadOnlyDisk(t *testing.T) {
	t.Parallel()
	if !inNamespaces(t) {
		return
	}
	u, disk := newUser(t), t.TempDir()
	shell(t, "mount -t tmpfs -o size=8m tmpfs '%s'", disk)
	defer shell(t, "umount -l '%s'", disk)
	u.data, u.env["ERRANT_DATA"] = disk, disk
	filler := filepath.Join(disk, "filler")
	fill := func() {
		if err := os.WriteFile(filler, make([]byte, 9<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatal("the disk did not fill:", err)
		}
	}
	u.run(0, "play --tick 0 --ticks 300 --web off")

	player := u.start("play --tick 5ms --web 127.0.0.1:0")
	page := player.await(pageURL)
	fill()
	player.await("cannot save memories; play goes on")
	player.await("cannot save the world; play goes on")
	then := gauges(page)["errant_hero_ticks_total"]
	eventually(t, "it played on", func() bool { return gauges(page)["errant_hero_ticks_total"] > then+50 })
	if kept := storedTick(t, disk); kept < 299 || gauges(page)["errant_hero_unsaved"] != 1 || os.Remove(filler) != nil {
		t.Errorf("the tick stored is %d", kept)
	}
	player.await("memories are being saved again")
	if player.end() != 0 {
		t.Errorf("it ended with %s", &player.err)
	}

	for _, spoil := range []func(){fill, func() { shell(t, "rm '%s' && mount -o remount,ro '%s'", filler, disk) }} {
		kept := must(os.ReadFile(filepath.Join(store.HeroDir(disk, config.DefaultName), "memory.db")))
		spoil()
		c := u.run(1, "play --tick 0 --ticks 50 --web off --json")
		if s := decoded[hero.Summary](c); s.Ticks != 50 || len(s.Milestones) < 5 || !strings.Contains(c.err.String(), "play goes on") || !strings.Contains(c.err.String(), "resumes in") {
			t.Errorf("it played %d ticks, and said %s", s.Ticks, &c.err)
		}
		if !slices.Equal(kept, must(os.ReadFile(filepath.Join(store.HeroDir(disk, config.DefaultName), "memory.db")))) {
			t.Error("the database was changed")
		}
		if recordings := record.List(store.RecordingsDir(disk, config.DefaultName)); len(recordings) == 0 {
			t.Error("the recordings are gone")
		} else if _, err := record.Open(recordings[len(recordings)-1]); err != nil {
			t.Error(err)
		}
		u.run(1, "doctor")
	}
}

func megabytes(dir string) (total float64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, _ error) error {
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			total += float64(info.Size()) / (1 << 20)
		}
		return nil
	})
	return total
}

// BenchmarkLongLife plays b.N ticks in lockstep, over a socket, with its store and recording, and logs each tenth.
func BenchmarkLongLife(b *testing.B) {
	data := b.TempDir()
	page := launch(b, errant(data, "play --tick 0 --web 127.0.0.1:0 --record-mb 16")).await(pageURL)
	var table strings.Builder
	was := map[string]float64{}
	for tenth := 1; tenth <= 10 && b.N > 1; tenth++ {
		now := gauges(page)
		for ; now["errant_hero_ticks_total"] < float64(b.N/10*tenth); now = gauges(page) {
			time.Sleep(200 * time.Millisecond)
		}
		grown := func(name string) float64 {
			return now["errant_hero_"+name+"_total"] - was["errant_hero_"+name+"_total"]
		}
		var goals []struct{ Kind, Outcome string }
		_, body := get(page + "api/memory/actions?q=goal&limit=200")
		_ = json.Unmarshal([]byte(body), &goals)
		goals = slices.DeleteFunc(goals, func(g struct{ Kind, Outcome string }) bool { return g.Outcome != "done" })
		recordings := megabytes(store.RecordingsDir(data, config.DefaultName))
		fmt.Fprintf(&table, "%8.0f ticks: %3.0f MB resident, %2.0f goroutines, %3.0f µs a tick, %4.1f%% idle, %3d of 200 goals done, %5.1f MB stored, %4.1f MB recorded\n",
			now["errant_hero_ticks_total"], now["process_resident_memory_bytes"]/(1<<20), now["go_goroutines"], 1e6*grown("tick_seconds")/grown("ticks"),
			100*grown("idle_ticks")/grown("ticks"), len(goals), megabytes(data)-recordings, recordings)
		was = now
	}
	fmt.Print(table.String())
}
