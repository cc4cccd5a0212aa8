package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/testenv"
)

// crossfireServer starts a real one with a tick of some milliseconds, and returns its URL and its folder.
func crossfireServer(t *testing.T, tick string) (url, dir string) {
	const install = "run \"scripts/crossfire install\" on Debian or Ubuntu"
	testenv.Program(t, install, "CROSSFIRE_SERVER", "crossfire-server", "/usr/sbin/crossfire-server")
	testenv.Program(t, install, "SOCAT", "socat")
	dir = filepath.Join(t.TempDir(), "server")
	script := func(args ...string) string {
		cmd := exec.Command("../../scripts/crossfire", args...)
		var complaints strings.Builder
		cmd.Stderr = &complaints
		out, err := cmd.Output()
		if strings.Contains(complaints.String(), "a network namespace is needed") {
			testenv.Missing(t, "allow this user to make a network namespace")
		} else if err != nil {
			t.Fatalf("scripts/crossfire %s: %v\n%s", args[0], err, &complaints)
		}
		return strings.TrimSpace(string(out))
	}
	url = script("start", dir, tick)
	t.Cleanup(func() { script("stop", dir) })
	return url, dir
}

func TestAShortSessionOfRealCrossfire(t *testing.T) {
	t.Parallel()
	url, dir := crossfireServer(t, "8")
	if host, _, _ := net.SplitHostPort(strings.TrimPrefix(url, "crossfire://")); host != "127.0.0.1" {
		t.Fatalf("the server is at %s", url)
	}
	u := newUser(t)
	u.env["ERRANT_PASSWORD"] = "OpenSesame"
	first := u.start("play --web 127.0.0.1:0 --json --server " + url)
	for _, milestone := range []string{"Explore the town", "Enter a building and come out", "Get an answer"} {
		first.await(milestone)
	}
	if first.end() != 0 || strings.Contains(first.out.String()+first.err.String(), "OpenSesame") {
		t.Fatalf("it said %s%s", &first.out, &first.err)
	}

	second := u.run(0, "play --web off --ticks 100 --json --server "+url)
	if !strings.Contains(second.err.String(), "resumes in crossfire-") || decoded[hero.Summary](second).Ticks != 100 {
		t.Errorf("on coming back it said %s", &second.err)
	}
	reader := must(store.Inspect(u.data, config.DefaultName))
	defer reader.Close()
	kept := must(reader.Snapshot(decoded[hero.Summary](first).World))
	if len(kept.Links) < 2 || len(kept.Book.Sprites) < 50 || kept.Areas[0].ID != "/world" {
		t.Errorf("it remembers %d exits, %d sprites and the maps %+v", len(kept.Links), len(kept.Book.Sprites), kept.Areas)
	}
	if log := must(os.ReadFile(filepath.Join(dir, "server.log"))); strings.Count(string(log), "Brin has entered the game") != 2 {
		t.Errorf("the server's log is\n%s", log)
	}

	u.env["ERRANT_PASSWORD"] = "Another"
	if said := u.run(1, "play --web off --server "+url).err.String(); !strings.Contains(said, "has another password") {
		t.Errorf("with the wrong password it said %s", said)
	}
	u.run(2, "play --name R2D2 --server "+url)
}
