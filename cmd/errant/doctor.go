package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/doctor"
	"github.com/errant/errant/internal/world"
)

func doctorCommand(c console) *cobra.Command {
	cfg := config.New(config.DoctorSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, or a game's server, and say how to fix what is wrong",
		Example: `  errant doctor
  errant doctor --planner ollama:smollm2:1.7b --call
  errant doctor --server tcp://localhost:7170`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runDoctor(cmd.Context(), c, cfg)
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func runDoctor(ctx context.Context, c console, cfg *config.Config) error {
	if err := cfg.Validate(); err != nil {
		return err
	}
	result := doctor.Run(ctx, cfg, func(check doctor.Check) {
		if !cfg.JSON {
			printCheck(c.out, check)
		}
	})
	var err error
	// A check that was cut short fails, but being stopped is no failure.
	if failures := result.Failures(); failures > 0 && ctx.Err() == nil {
		err = fmt.Errorf("%d of %d checks failed", failures, len(result.Checks))
	}
	if cfg.JSON {
		return errors.Join(err, c.printJSON(result))
	}
	return err
}

// printCheck breaks the text only where a tab follows a newline. Any other newline may be a server's, and is escaped.
func printCheck(w io.Writer, c doctor.Check) {
	lines := strings.Split(c.Text, "\n\t")
	fmt.Fprintf(w, "%-5s %s: %s\n", c.Verdict, world.Printable(c.Name), world.Printable(lines[0]))
	for _, line := range lines[1:] {
		fmt.Fprintf(w, "        %s\n", world.Printable(line))
	}
}
