package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/session"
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
			return play(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

// play prints the summary as JSON however the run stops, unless the command line was wrong.
func play(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		if cfg.JSON && !isUsage(err) {
			return errors.Join(err, c.printJSON(client.Unstarted(cfg.Hero.Name).Summary))
		}
		return err
	}
	log, flush := newLog(c.err)
	summary, err := session.Play(ctx, cfg, log, c.pageAnnouncer(cfg.JSON))
	flush()
	if cfg.JSON {
		return errors.Join(err, c.printJSON(summary))
	}
	if summary.Ticks > 0 {
		printSummary(c.out, summary)
	}
	return err
}
