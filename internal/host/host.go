// Package host opens a bundled world and serves it: to anybody, or to the one hero whose world it is.
package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
)

// Server is an open world and the port that it is served on. The caller calls Serve once, and then Close.
type Server struct {
	World *games.World

	listener net.Listener
	config   games.Config
}

// Public opens the world that any number of heroes may join, at the address and with the password that cfg gives.
func Public(ctx context.Context, cfg *config.Config, log *slog.Logger) (*Server, error) {
	s, err := open(filepath.Join(cfg.Data, "worlds"), cfg.World)
	if err != nil {
		return nil, err
	}
	s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", cfg.Server.Listen)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%w; choose another address with --listen", err), s.Close())
	}
	s.config.Password, s.config.Log, s.config.JoinLog = cfg.Server.Password, log, log
	s.config.Gauges = new(games.Gauges)
	s.config.Web = routes(s.config.Gauges)
	return s, nil
}

// Private opens one hero's own world, on a free port of loopback.
// It has a random password, so that no other local program can join.
func Private(ctx context.Context, cfg *config.Config, log *slog.Logger) (*Server, error) {
	s, err := open(filepath.Join(store.HeroDir(cfg.Data, cfg.Hero.Name), "worlds"), cfg.World)
	if err != nil {
		return nil, err
	}
	s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.config.Password, s.config.Private, s.config.Log = rand.Text(), true, log
	// An arcade game slows to the pace of its one hero, unless told how fast to go.
	s.config.PacedLockstep = s.World.Arcade() && cfg.World.Tick == nil
	return s, nil
}

// open resumes or makes a world in dir. With no seed given it is the last one played there, or else seed 1.
func open(dir string, cfg config.World) (*Server, error) {
	seed := uint64(1)
	if cfg.Seed != nil {
		seed = *cfg.Seed
	} else if last, found := games.LastSeed(dir, cfg.Kind); found {
		seed = last
	}
	tick := cfg.Kind.Tick
	if cfg.Tick != nil {
		tick = *cfg.Tick
	}
	w, err := games.Open(dir, cfg.Kind, seed, cfg.Variant)
	if err != nil {
		return nil, err
	}
	return &Server{World: w, config: games.Config{Tick: tick}}, nil
}

// Addr is where the server listens.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Password is what a hero must give to join, if it is not empty.
func (s *Server) Password() string { return s.config.Password }

// Serve runs the world until ctx ends, and closes the port. Its error is that of the last save.
func (s *Server) Serve(ctx context.Context) error {
	return games.Serve(ctx, s.listener, s.World, s.config)
}

// Close lets another process open the world.
func (s *Server) Close() error { return s.World.Close() }

func routes(g *games.Gauges) http.Handler {
	mux := http.NewServeMux()
	metrics.Server(mux, func() metrics.Host {
		return metrics.Host{
			Heroes: g.Heroes.Load(), Ticks: g.Ticks.Load(), Answered: g.Answered.Load(), Missed: g.Missed.Load(),
			Spent: time.Duration(g.Nanos.Load()), Unsaved: g.Unsaved.Load(),
		}
	})
	return mux
}
