package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/errant/errant/client"
	"github.com/errant/errant/internal/config"
)

func mcpCommand(c console) *cobra.Command {
	cfg := config.New(config.PlaySchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Run a hero for a coding agent to drive, by the Model Context Protocol",
		Long: "Mcp is play for an agent to start. It serves the tools look, order, wait and memory on standard input and output,\n" +
			"and stops when its input ends. All else goes to standard error, the page's address too.",
		Example: `  claude mcp add errant -- errant mcp
  codex mcp add errant -- errant mcp --server tcp://localhost:7170 --name Ada`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			aside := c
			aside.out = c.err
			return aside.runHero(cmd, cfg.JSON, c.serveAgent)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

// serveAgent goes on answering after the run has ended, so that the agent can learn how it did.
func (c console) serveAgent(ctx context.Context, cfg client.Config) (client.Summary, error) {
	hero, err := client.Start(ctx, cfg)
	if err != nil {
		return client.Summary{}, err
	}
	errServe := hero.ServeMCP(ctx, c.in, c.out)
	summary, err := hero.Close()
	return summary, errors.Join(errServe, err)
}
