// Package session assembles one live hero from its settings: its brains, its
// memories, its game, its recording and its page.
//
// [Play] is the whole of a run with one hero, and [Start] begins one that its caller steers. A caller with several uses [Open] for each.
package session

import (
	"context"
	"errors"
	"log/slog"
	"net/http"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/agent"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/host"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/provider/local/reader"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/shutdown"
	"github.com/errant/errant/internal/web"
)

// Session is a hero that is ready for [client.Run], and all that has been opened for it.
type Session struct {
	Client client.Session

	cfg     *config.Config
	running shutdown.Stack
	// These are nil unless it broadcasts.
	broadcaster *web.Broadcaster
	agents      *agent.Server
}

// Open makes a hero's brains, opens its memories, and finds or hosts its game.
// The settings must be valid, and quotas must have a ledger. The caller closes the session.
func Open(ctx context.Context, cfg *config.Config, quotas quota.Config, log *slog.Logger) (*Session, error) {
	s := &Session{cfg: cfg, Client: client.Session{Config: cfg.HeroConfig(), Ticks: cfg.Hero.Ticks, Log: log}}
	s.Client.Parser = reader.Bundled{}
	if err := s.open(ctx, quotas); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Session) open(ctx context.Context, quotas quota.Config) (err error) {
	c := &s.Client
	c.Brains, c.Slots, err = makeBrains(ctx, s.cfg, quotas)
	if err != nil {
		return err
	}
	c.Store, err = store.Open(s.cfg.Data, s.cfg.Hero.Name, c.Log)
	if err != nil {
		return err
	}
	s.running.Defer(c.Store.Close)
	if s.cfg.Server.URL == "" && s.cfg.Server.Dial == nil {
		c.Server, err = s.hostWorld(ctx)
		return err
	}
	if tick := s.cfg.World.Tick; tick != nil && !s.cfg.Server.Address.IsMUD() {
		c.MinTick = *tick
	}
	c.Server, err = remoteServer(s.cfg.Server, c.Log)
	return err
}

func (s *Session) hostWorld(ctx context.Context) (client.Server, error) {
	hosted, err := host.Private(ctx, s.cfg, s.Client.Log)
	if err != nil {
		return client.Server{}, err
	}
	s.running.Defer(hosted.Close)
	s.running.Go(ctx, hosted.Serve)
	address, err := line.ParseAddress(hosted.Addr().String())
	if err != nil {
		return client.Server{}, err
	}
	server := client.At(address)
	server.Address, server.Password = "the bundled world", hosted.Password()
	return server, nil
}

// Broadcast makes the hero publish its views and take orders, and starts its recording if it has one. It returns
// the hero's page, and a remote, which is to be stopped when the run ends. Call it before the hero runs.
func (s *Session) Broadcast(ctx context.Context) (page *http.ServeMux, remote *client.Remote) {
	settings := s.cfg.Hero
	var recording *record.Writer
	if settings.RecordMB > 0 {
		recording = record.NewWriter(store.RecordingsDir(s.cfg.Data, settings.Name), int64(settings.RecordMB)<<20)
	}
	broadcaster, orders := web.NewBroadcaster(recording, s.Client.Log), make(chan client.Order)
	remote = client.NewRemote(settings.Name, orders)
	s.broadcaster, s.Client.Watched, s.Client.Orders = broadcaster, broadcaster.Watched, orders
	s.Client.Publish = func(v *client.View) {
		broadcaster.Publish(v)
		remote.Publish(v)
	}
	broadcaster.Publish(client.Unstarted(settings.Name))
	s.running.Go(ctx, func(ctx context.Context) error {
		broadcaster.Run(ctx)
		return nil
	})
	s.agents = agent.NewServer(remote, s.Client.Store)
	page = web.Page(web.Live(broadcaster, s.Client.Store, orders))
	page.Handle("/mcp", s.agents)
	return page, remote
}

// Farewell gives the hero's open pages a moment to take the end of its run. Call it before they stop being served.
func (s *Session) Farewell() {
	if s.broadcaster != nil {
		s.broadcaster.Farewell()
	}
}

// Close ends the recording, stops a hosted world, and closes the hero's memories.
func (s *Session) Close() error { return s.running.Close() }
