package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/export"
)

func exportCommand(c console) *cobra.Command {
	cfg := config.New(config.ExportSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "export [GAME | FOLDER]",
		Short: "Write decisions as JSON Lines, to train a local model on",
		Long: "Export writes a hero's decisions. Given a game, it plays an evaluation and writes that one's.\n" +
			"Given a folder that errant eval has named, it writes the decisions kept there.",
		Example: `  errant export --by gemini --out rows.jsonl
  errant export --by user --slot reflex --out mine.jsonl
  errant export pacman --seeds 10000-10199 --out rows.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				cfg.Export.Source = args[0]
			}
			return runExport(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func runExport(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	log, flush := newLog(c.err)
	defer flush()
	return export.Run(ctx, cfg, build, c.out, log)
}
