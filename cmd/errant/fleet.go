package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/fleet"
	"github.com/errant/errant/internal/world"
)

func fleetCommand(c console) *cobra.Command {
	cfg := config.New(config.FleetSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "fleet FILE",
		Short: "Run many heroes in one process, from a TOML file",
		Long: "Fleet runs the heroes of a file. A hero takes play's flags as keys, and keys at the top hold for all:\n\n" +
			"  server = \"tcp://localhost:7170\"\n\n  [[hero]]\n  name = \"Ada\"\n  planner = \"gemini\"\n\n  [[hero]]\n  name = \"Miner\"\n  count = 20",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runFleet(cmd.Context(), c, cfg, args[0])
		},
	}
	addFlags(cmd, cfg)
	return cmd
}

func runFleet(ctx context.Context, c console, cfg *config.Config, path string) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	f, err := fleet.Load(path, cfg)
	if err != nil {
		return err
	}
	log, flush := newLog(c.err)
	results, err := f.Run(ctx, log, c.pageAnnouncer(cfg.JSON))
	flush()
	if results == nil {
		return err
	}
	if cfg.JSON {
		return errors.Join(err, c.printJSON(results))
	}
	t := &table{out: c.out}
	t.head("%-20v  %9v  %10v  %6v  %6v  %v", "HERO", "TICKS", "MILESTONES", "DEATHS", "CALLS", "TROUBLE")
	for _, r := range results {
		t.row(r.Name, r.Ticks, len(r.Milestones), r.Deaths, r.ModelCalls, world.Line(r.Error, 200))
	}
	return err
}
