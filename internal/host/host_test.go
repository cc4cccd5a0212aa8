package host

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
)

var quiet = slog.New(slog.DiscardHandler)

func stop(t *testing.T, s *Server) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := errors.Join(s.Serve(ctx), s.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestTheSeedIsTheOneGivenOrTheLastPlayedOrOne(t *testing.T) {
	cfg := configtest.New(t, config.ServeSchema, func(c *config.Config) { c.World.Game, c.Server.Listen = "pacman", "127.0.0.1:0" })
	for _, c := range []struct {
		given *uint64
		want  uint64
	}{{nil, 1}, {new(uint64(0)), 0}, {new(uint64(7)), 7}, {nil, 7}} {
		cfg.World.Seed = c.given
		s, err := Public(t.Context(), cfg, quiet)
		if err != nil {
			t.Fatal(err)
		}
		if s.World.Seed != c.want {
			t.Errorf("the seed is %d, want %d", s.World.Seed, c.want)
		}
		stop(t, s)
	}
}

func TestAPrivateArcadeWorldWaitsForItsHeroUnlessGivenATick(t *testing.T) {
	for _, tick := range []*time.Duration{nil, new(time.Second)} {
		cfg := configtest.New(t, config.PlaySchema, func(c *config.Config) { c.World.Game, c.World.Tick = "pacman", tick })
		s, err := Private(t.Context(), cfg, quiet)
		if err != nil {
			t.Fatal(err)
		}
		if s.config.PacedLockstep != (tick == nil) || s.Password() == "" {
			t.Errorf("with the tick %v it is served as %+v", tick, s.config)
		}
		stop(t, s)
	}
}

func TestAPortInUseLeavesTheWorldClosed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	cfg := configtest.New(t, config.ServeSchema, func(c *config.Config) { c.World.Game, c.Server.Listen = "pacman", taken.Addr().String() })
	for range 2 {
		if _, err := Public(t.Context(), cfg, quiet); err == nil || !strings.Contains(err.Error(), "--listen") {
			t.Errorf("it gave %v", err)
		}
	}
}
