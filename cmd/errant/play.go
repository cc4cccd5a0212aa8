package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/worldparse"
	"github.com/errant/errant/internal/worldparse/crossfire"
)

const defaultName = "Brin"

// play is one run of a hero.
type play struct {
	console
	games  gameFlags
	brains brainFlags
	page   pageFlags

	server, password string
	archetypes       string
	name, data       string
	also             []string
	ticks, recordMB  count
	json             bool

	log *slog.Logger
	// undo holds what has been started, to be stopped last first.
	undo []func() error
}

func playCommand(c console) *cobra.Command {
	p := &play{console: c, recordMB: 64}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Run a hero, in a bundled world or on somebody's server",
		Example: `  errant play
  errant play --planner gemini --mission "build a home by the river"
  errant play --planner openai:qwen3:4b@http://localhost:11434
  errant play --game pacman --reflex local
  errant play --server tcp://localhost:7170 --name Ada
  errant play --server crossfire://127.0.0.1:13327`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return p.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&p.server, "server", "", "play on the server at this `URL` (tcp://, ws://, wss:// or crossfire://), and not in a bundled world")
	flags.StringVar(&p.password, "password", "", "the server's password, if it asks for one; better given as ERRANT_PASSWORD")
	flags.StringVar(&p.archetypes, "archetypes", "", "for crossfire://, the game's archetypes `file`, or none (default: the one installed)")
	p.games.add(flags)
	flags.StringVar(&p.name, "name", defaultName, "the hero's `name`")
	dataFlag(flags, &p.data, c.getenv)
	p.brains.add(flags, false)
	flags.StringArrayVar(&p.also, "also", nil, "another `brain` that the page may swap in; can be repeated")
	p.page.add(flags, "; off for none")
	flags.Var(&p.recordMB, "record-mb", "most megabytes of recordings to keep for this hero; 0 records nothing")
	flags.Var(&p.ticks, "ticks", "stop after this many ticks (default: never)")
	flags.BoolVar(&p.json, "json", false, "print the summary as JSON")
	return cmd
}

func (p *play) run(ctx context.Context) error {
	var flush func()
	p.log, flush = newLog(p.err)
	session, err := p.prepare(ctx)
	summary := client.New(client.Config{Name: p.name}).Summary()
	if err == nil {
		summary, err = client.Run(ctx, session)
	}
	for _, undo := range slices.Backward(p.undo) {
		err = errors.Join(err, undo())
	}
	flush()
	if _, wrong := errors.AsType[usageError](err); p.json && !wrong {
		return errors.Join(err, p.printJSON(summary))
	} else if summary.Ticks > 0 {
		printSummary(p.out, summary)
	}
	return err
}

// check refuses a wrong command line before anything is made.
func (p *play) check() (address worldparse.Address, err error) {
	if n := utf8.RuneCountInString(p.name); strings.TrimSpace(p.name) == "" || n > worldparse.MaxName || !utf8.ValidString(p.name) {
		return address, usagef("--name: a name has 1 to %d characters", worldparse.MaxName)
	}
	for _, name := range []string{"game", "seed", "tick", "hard", "maze"} {
		if p.server != "" && typed(p.games.flags, name) {
			if typed(p.games.flags, "server") {
				return address, usagef("--%s is for a bundled world, and --server plays somebody else's; leave one out", name)
			}
			p.server = "" // The flag wins over ERRANT_SERVER.
		}
	}
	if p.server == "" {
		_, _, err = p.games.variant.of(p.games.game)
	} else if address, err = worldparse.ParseAddress(p.server); err != nil {
		err = usagef("--server: %w", err)
	} else if _, is := address.Crossfire(); is && crossfire.CheckName(p.name) != nil {
		err = usagef("--name: %w", crossfire.CheckName(p.name))
	}
	return address, cmp.Or(err, p.page.check())
}

func (p *play) prepare(ctx context.Context) (s client.Session, err error) {
	address, err := p.check()
	if err != nil {
		return s, err
	}
	pairs, err := p.brains.parse(p.name, p.data, p.getenv)
	if err != nil {
		return s, err
	} else if len(pairs) > 1 {
		return s, usagef("a hero has one --planner and one --reflex; give stand-bys as a list with commas, or compare brains with errant eval")
	}
	setup := pairs[0]
	s = client.Session{Config: setup.hero, Ticks: int(p.ticks), Log: p.log}
	if s.Brains, s.Slots, err = p.seatBrains(ctx, setup.terms); err != nil {
		return s, err
	}
	if s.Store, err = store.Open(p.data, p.name, p.log); err != nil {
		return s, err
	}
	p.undo = append(p.undo, s.Store.Close)
	if err := p.show(ctx, &s); err != nil {
		return s, err
	}
	if p.server == "" {
		s.Server, err = p.host(ctx)
	} else {
		s.Server, err = serverAt(address, p.archetypes, p.log)
		s.Server.Password = p.password
	}
	return s, err
}

// background runs work until the hero has stopped, whatever stopped it.
func (p *play) background(ctx context.Context, work func(context.Context) error) {
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	p.undo = append(p.undo, func() error {
		stop()
		return <-done
	})
}

// show starts the recording and the page.
func (p *play) show(ctx context.Context, s *client.Session) error {
	var recording *record.Writer
	if p.recordMB > 0 {
		recording = record.NewWriter(recordingsDir(p.data, p.name), int64(p.recordMB)<<20)
	} else if p.page.off() {
		return nil
	}
	broadcaster, orders := web.NewBroadcaster(recording, p.log), make(chan client.Order)
	s.Publish, s.Watched, s.Orders = broadcaster.Publish, broadcaster.Watched, orders
	if !p.page.off() {
		site, err := web.Listen(ctx, p.page.address, p.page.token)
		if err != nil {
			return err
		}
		api := web.Live(broadcaster, s.Store, orders)
		p.background(ctx, func(ctx context.Context) error { return site.Serve(ctx, api) })
		out := p.out
		if p.json {
			out = p.err
		}
		fmt.Fprintln(out, "Watch at", site.URL())
	}
	p.background(ctx, func(ctx context.Context) error {
		broadcaster.Run(ctx)
		return nil
	})
	return nil
}

// host serves the hero's own bundled world on a free port of loopback.
func (p *play) host(ctx context.Context) (client.Server, error) {
	w, cfg, err := p.games.open(filepath.Join(store.HeroDir(p.data, p.name), "worlds"))
	if err != nil {
		return client.Server{}, err
	}
	p.undo = append(p.undo, w.Close)
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return client.Server{}, err
	}
	// The world is this hero's own, so no other program on the machine may join it.
	cfg.Password, cfg.Log = rand.Text(), p.log
	// An arcade game slows to the pace of its one hero, unless told how fast to go.
	cfg.Patient = w.Arcade() && !p.games.flags.Changed("tick")
	p.background(ctx, func(ctx context.Context) error { return games.Serve(ctx, ln, w, cfg) })
	address, err := worldparse.ParseAddress(ln.Addr().String())
	if err != nil {
		return client.Server{}, err
	}
	server := client.At(address)
	server.Address, server.Password = "the bundled world", cfg.Password
	return server, nil
}
