package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/experiment"
	"github.com/errant/errant/internal/games/bundled"
)

func evalCommand(c console) *cobra.Command {
	cfg := config.New(config.EvalSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "eval " + strings.Join(bundled.Names(), "|"),
		Short: "Play episodes without a server or a page, and compare brains",
		Example: `  errant eval tinvale --seeds 1-100
  errant eval tangle --seeds 1-500 --lag 2
  errant eval pacman --seeds 1-200 --reflex rules --reflex random --reflex local --report report.html
  errant eval tinvale --seeds 1 --planner gemini --latency 4s --ticks 192000 --play-on`,
		ValidArgs: bundled.Names(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("say which game to play: %s; or say missions", bundled.Choices())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg.World.Game = args[0]
			return runEval(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	cmd.AddCommand(evalMissionsCommand(c))
	return cmd
}

func runEval(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	log, flush := newLog(c.err)
	report, err := experiment.Compare(ctx, cfg, experiment.Method(cfg, c.args, build()), log)
	flush()
	switch {
	case report == nil:
		return err
	case cfg.JSON:
		return errors.Join(err, c.printJSON(report))
	}
	return errors.Join(err, report.Print(c.out))
}
