package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/provider/local"
)

// pullProgressEvery is the least time between two lines about one file.
const pullProgressEvery = 3 * time.Second

func pullCommand(c console) *cobra.Command {
	bundle := local.Laya
	cfg := config.New(config.PullSchema, c.getenv)
	cmd := &cobra.Command{
		Use:       "pull " + bundle.Name,
		Short:     "Fetch a model from Hugging Face, for --reflex local:" + bundle.Name,
		Long:      "Pull fetches Laya (1.7 GB) and checks each file. It goes on from where it stopped, and reads HF_ENDPOINT and HF_TOKEN.",
		ValidArgs: []string{bundle.Name},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !strings.EqualFold(args[0], bundle.Name) {
				return fmt.Errorf("say which model to fetch: %s", bundle.Name)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return pull(cmd.Context(), c, cfg, bundle)
		},
	}
	addFlags(cmd, cfg)
	return cmd
}

func pull(ctx context.Context, c console, cfg *config.Config, bundle local.Bundle) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	log, flush := newLog(c.err)
	defer flush()
	dir, logged := bundle.Dir(cfg.Data), time.Now()
	err := bundle.Pull(ctx, dir, brain.Setup{Getenv: c.getenv}, func(f local.File, have int64) {
		if have == f.Size || time.Since(logged) > pullProgressEvery {
			logged = time.Now()
			log.Info(fmt.Sprintf("%s: %.1f of %.1f MB (%d%%)", f.Path, float64(have)/1e6, float64(f.Size)/1e6, 100*have/f.Size))
		}
	})
	if ctx.Err() != nil {
		log.Info("stopped; the same command goes on from here")
		return nil
	}
	if err != nil {
		return err
	}
	flush()
	fmt.Fprintf(c.out, "%s is whole. Play it with: errant play --game pacman --reflex local:%s\n", dir, bundle.Name)
	return nil
}
