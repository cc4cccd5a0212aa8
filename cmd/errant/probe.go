package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/experiment"
)

func probeCommand(c console) *cobra.Command {
	cfg := config.New(config.ProbeSchema, c.getenv)
	cmd := &cobra.Command{
		Use:     "probe",
		Short:   "Ask a brain controlled single questions, to see what sways it",
		Example: "  errant probe --reflex rules --reflex random --reflex local\n  errant probe --reflex jev --labels neutral --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runProbe(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func runProbe(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	log, flush := newLog(c.err)
	report, err := experiment.Probe(ctx, cfg, experiment.Method(cfg, c.args, build()), log)
	flush()
	stopped := errors.Is(err, experiment.ErrStopped)
	switch {
	case err != nil && !stopped:
		return err
	case cfg.JSON:
		return c.printJSON(report)
	case stopped:
		return nil
	}
	return report.Print(c.out)
}
