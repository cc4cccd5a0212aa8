package main

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval/missions"
	"github.com/errant/errant/internal/experiment"
	"github.com/errant/errant/internal/world"
)

func evalMissionsCommand(c console) *cobra.Command {
	cfg := config.New(config.EvalMissionsSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "missions [NAME...]",
		Short: "Measure whether the hero does what it is told",
		Long: `Plays a suite of missions, or those that are named, and judges each from the server's side. In a name, * is any text.
A language model or local is given each mission in plain words, and any other planner as typed orders.`,
		Example: `  errant eval missions --seeds 1-20
  errant eval missions 'follow*' --seeds 3
  errant eval missions --file mine.toml --seeds 1 --planner openai@http://127.0.0.1:8080`,
		RunE: func(cmd *cobra.Command, names []string) error {
			cfg.Eval.MissionNames = names
			return runEvalMissions(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func runEvalMissions(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	if cfg.Eval.ListMissions && len(cfg.Eval.MissionNames) == 0 {
		cfg.Eval.MissionNames = []string{"*"}
	}
	list, err := missions.Load(cfg.Eval.MissionsFile, cfg.Eval.MissionNames)
	if err == nil && cfg.Eval.SentencesFile != "" {
		list, err = missions.Reword(list, cfg.Eval.SentencesFile)
	}
	if err != nil {
		return &config.Error{Err: err}
	}
	if cfg.Eval.ListMissions {
		return listMissions(c, list, cfg.JSON)
	}
	log, flush := newLog(c.err)
	report, err := experiment.CompareMissions(ctx, cfg, list, experiment.Method(cfg, c.args, build()), log)
	flush()
	switch {
	case report == nil:
		return err
	case cfg.JSON:
		return errors.Join(err, c.printJSON(report))
	}
	return errors.Join(err, report.Print(c.out))
}

func listMissions(c console, list []missions.Mission, asJSON bool) error {
	if asJSON {
		return c.printJSON(list)
	}
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "NAME\tGAME\tTICKS\tORDERS")
	for _, m := range list {
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", world.Printable(m.Name), m.Game, m.Ticks, world.Printable(m.Orders))
	}
	return w.Flush()
}
