package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/host"
)

func serveCommand(c console) *cobra.Command {
	cfg := config.New(config.ServeSchema, c.getenv)
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Host a game for any number of heroes, over TCP and WebSocket",
		Example: "  errant serve --seed 7\n  errant serve --listen 0.0.0.0:7170",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return serve(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func serve(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	log, flush := newLog(c.err)
	defer flush()
	server, err := host.Public(ctx, cfg, log)
	if err != nil {
		return err
	}
	state := "New"
	if server.World.Resumed {
		state = "Resumed"
	}
	fmt.Fprintf(c.out, "%s world %s is at tcp://%[3]s and ws://%[3]s\n", state, server.World.ID, server.Addr())
	err = server.Serve(ctx)
	return errors.Join(err, server.Close())
}
