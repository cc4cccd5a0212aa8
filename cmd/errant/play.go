package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/errant/errant/client"
	"github.com/errant/errant/internal/config"
)

func playCommand(c console) *cobra.Command {
	cfg := config.New(config.PlaySchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Run a hero, in a bundled world or on somebody's server",
		Example: `  errant play
  errant play --planner gemini --mission "build a home by the river"
  errant play --planner ollama:smollm2:1.7b
  errant play --game pacman --reflex local
  errant play --server tcp://localhost:7170 --name Ada
  errant play --server crossfire://127.0.0.1:13327
  errant play --server mud://127.0.0.1:4000`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return c.runHero(cmd, cfg.JSON, client.Run)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

// runHero runs the hero of a command's flags. It prints the summary as JSON however the run stops, unless the command line was wrong.
func (c console) runHero(cmd *cobra.Command, json bool, run func(context.Context, client.Config) (client.Summary, error)) error {
	_, flags, err := cmd.Root().Find(c.args)
	if err != nil {
		return err
	}
	log, flush := newLog(c.err)
	summary, err := run(cmd.Context(), client.Config{Flags: flags, Getenv: c.getenv, Log: log, Page: c.pageAnnouncer(json)})
	flush()
	switch {
	case isUsage(err):
	case json:
		return errors.Join(err, c.printJSON(summary))
	case summary.Ticks > 0:
		fmt.Fprintf(c.out, "\n%s\n", summary)
	}
	return err
}
