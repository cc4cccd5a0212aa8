package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/metrics"
)

func serveCommand(c console) *cobra.Command {
	var (
		game                   gameFlags
		listen, data, password string
	)
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Host a game for any number of heroes, over TCP and WebSocket",
		Example: "  errant serve --seed 7\n  errant serve --listen 0.0.0.0:7170",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if _, _, err := net.SplitHostPort(listen); err != nil {
				return usagef("--listen %q: give HOST:PORT, such as 127.0.0.1:7170", listen)
			}
			w, cfg, err := game.open(filepath.Join(data, "worlds"))
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, w.Close()) }()
			ln, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", listen)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			state := "New"
			if w.Resumed {
				state = "Resumed"
			}
			fmt.Fprintf(c.out, "%s world %s is at tcp://%[3]s and ws://%[3]s\n", state, w.ID, ln.Addr())
			log, flush := newLog(c.err)
			defer flush()
			cfg.Password, cfg.Log, cfg.Door = password, log, log
			cfg.Gauges = new(games.Gauges)
			cfg.Web = serverRoutes(cfg.Gauges)
			return games.Serve(cmd.Context(), ln, w, cfg)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	game.add(flags)
	flags.StringVar(&listen, "listen", "127.0.0.1:7170", "`address` to listen on")
	flags.StringVar(&password, "password", "", "ask every hero for this password; better given as ERRANT_PASSWORD")
	dataFlag(flags, &data, c.getenv)
	return cmd
}

func serverRoutes(g *games.Gauges) http.Handler {
	mux := http.NewServeMux()
	metrics.Server(mux, func() metrics.Host {
		return metrics.Host{
			Heroes: g.Heroes.Load(), Ticks: g.Ticks.Load(), Answered: g.Answered.Load(), Missed: g.Missed.Load(),
			Spent: time.Duration(g.Nanos.Load()), Unsaved: g.Unsaved.Load(),
		}
	})
	return mux
}
