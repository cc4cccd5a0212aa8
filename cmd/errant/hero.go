package main

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/adapter/crossfire"
	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/worldparse"
)

const defaultName = "Brin"

// heroSettings is the settings of one hero, which play takes as flags and fleet from a file, and what is started for it.
type heroSettings struct {
	games  gameFlags
	brains brainFlags

	server, password, archetypes string
	name, data                   string
	also                         []string
	ticks, recordMB              count

	// address and pair are what check makes of those.
	address line.Address
	pair    brainPair

	log *slog.Logger
	started
}

// started holds what is running, to be stopped last first.
type started struct{ undo []func() error }

// background runs work until stop, whatever becomes of ctx.
func (s *started) background(ctx context.Context, work func(context.Context) error) {
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	s.undo = append(s.undo, func() error {
		stop()
		return <-done
	})
}

func (s *started) stop() (err error) {
	for _, undo := range slices.Backward(s.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

func (h *heroSettings) add(flags *pflag.FlagSet) {
	flags.StringVar(&h.server, "server", "", "play on the server at this `URL` (tcp://, ws://, wss:// or crossfire://), and not in a bundled world")
	flags.StringVar(&h.password, "password", "", "the server's password, if it asks for one; better given as ERRANT_PASSWORD")
	flags.StringVar(&h.archetypes, "archetypes", "", "for crossfire://, the game's archetypes `file`, or none (default: the one installed)")
	h.games.add(flags)
	h.brains.add(flags, false)
	flags.StringArrayVar(&h.also, "also", nil, "another `brain` that the page may swap in; can be repeated")
	flags.Var(&h.recordMB, "record-mb", "most megabytes of recordings to keep for this hero; 0 records nothing")
	flags.Var(&h.ticks, "ticks", "stop after this many ticks (default: never)")
}

// check refuses wrong settings before anything is made.
func (h *heroSettings) check(getenv func(string) string) error {
	if n := utf8.RuneCountInString(h.name); strings.TrimSpace(h.name) == "" || n > worldparse.MaxName || !utf8.ValidString(h.name) {
		return usagef("--name: a name has 1 to %d characters", worldparse.MaxName)
	}
	if err := h.checkWorld(); err != nil {
		return err
	}
	pairs, err := h.brains.parse(h.name, h.data, getenv)
	if err != nil {
		return err
	} else if len(pairs) > 1 {
		return usagef("a hero has one --planner and one --reflex; give stand-bys as a list with commas, or compare brains with errant eval")
	}
	h.pair = pairs[0]
	for _, text := range h.also {
		if _, err := parseBrains("also", text); err != nil {
			return err
		}
	}
	return nil
}

func (h *heroSettings) checkWorld() (err error) {
	for _, name := range []string{"game", "seed", "tick", "hard", "maze"} {
		if h.server != "" && typed(h.games.flags, name) {
			if typed(h.games.flags, "server") {
				return usagef("--%s is for a bundled world, and --server plays somebody else's; leave one out", name)
			}
			h.server = "" // The flag wins over ERRANT_SERVER.
		}
	}
	if h.server == "" {
		_, _, err = h.games.variant.of(h.games.game)
	} else if h.address, err = line.ParseAddress(h.server); err != nil {
		err = usagef("--server: %w", err)
	} else if _, is := h.address.Crossfire(); is {
		err = crossfire.CheckName(h.name)
		if err != nil {
			err = usagef("--name: %w", err)
		}
	}
	return err
}

// prepare makes the hero's brains, opens its memories and finds its game. Its terms must have a ledger.
func (h *heroSettings) prepare(ctx context.Context) (s client.Session, err error) {
	s = client.Session{Config: h.pair.hero, Ticks: int(h.ticks), Log: h.log}
	s.Brains, s.Slots, err = h.seatBrains(ctx, h.pair.terms)
	if err != nil {
		return s, err
	}
	s.Store, err = store.Open(h.data, h.name, h.log)
	if err != nil {
		return s, err
	}
	h.undo = append(h.undo, s.Store.Close)
	if h.server == "" {
		s.Server, err = h.host(ctx)
	} else {
		s.Server, err = serverAt(h.address, h.archetypes, h.log)
		s.Server.Password = h.password
	}
	return s, err
}

// show starts the recording, and returns the hero's page and a way to its latest view.
func (h *heroSettings) show(ctx context.Context, s *client.Session) (*http.ServeMux, *web.Broadcaster) {
	var recording *record.Writer
	if h.recordMB > 0 {
		recording = record.NewWriter(recordingsDir(h.data, h.name), int64(h.recordMB)<<20)
	}
	broadcaster, orders := web.NewBroadcaster(recording, h.log), make(chan client.Order)
	s.Publish, s.Watched, s.Orders = broadcaster.Publish, broadcaster.Watched, orders
	broadcaster.Publish(client.Unstarted(h.name))
	h.background(ctx, func(ctx context.Context) error {
		broadcaster.Run(ctx)
		return nil
	})
	return web.Page(web.Live(broadcaster, s.Store, orders)), broadcaster
}

// host serves the hero's own bundled world on a free port of loopback.
func (h *heroSettings) host(ctx context.Context) (client.Server, error) {
	w, cfg, err := h.games.open(filepath.Join(store.HeroDir(h.data, h.name), "worlds"))
	if err != nil {
		return client.Server{}, err
	}
	h.undo = append(h.undo, w.Close)
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return client.Server{}, err
	}
	// The world is this hero's own, so no other program on the machine may join it.
	cfg.Password, cfg.Log = rand.Text(), h.log
	// An arcade game slows to the pace of its one hero, unless told how fast to go.
	cfg.Patient = w.Arcade() && !h.games.flags.Changed("tick")
	h.background(ctx, func(ctx context.Context) error { return games.Serve(ctx, ln, w, cfg) })
	address, err := line.ParseAddress(ln.Addr().String())
	if err != nil {
		return client.Server{}, err
	}
	server := client.At(address)
	server.Address, server.Password = "the bundled world", cfg.Password
	return server, nil
}
