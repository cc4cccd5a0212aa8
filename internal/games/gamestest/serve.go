package gamestest

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"testing"

	"github.com/errant/errant/internal/games"
)

// World is the arguments of [games.Open]. With no Dir, it is kept in a new temporary folder.
type World struct {
	Dir     string
	Kind    games.Kind
	Seed    uint64
	Variant games.Variant
}

// Serve opens a world and hosts it on ln, until stop is called or the test ends. The server logs nothing.
func Serve(t testing.TB, ln net.Listener, world World, cfg games.Config) (stop func()) {
	t.Helper()
	if world.Dir == "" {
		world.Dir = t.TempDir()
	}
	w, err := games.Open(world.Dir, world.Kind, world.Seed, world.Variant)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	cfg.Log = slog.New(slog.DiscardHandler)
	go func() { done <- games.Serve(ctx, ln, w, cfg) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-done, w.Close()); err != nil {
			t.Errorf("the server did not stop cleanly: %v", err)
		}
	})
	t.Cleanup(stop)
	return stop
}
