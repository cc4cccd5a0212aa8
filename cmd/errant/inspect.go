package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/inspect"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

var memories = []string{"cells", "rooms", "events", "actions", "shortages", "decisions", "summary"}

func inspectCommand(c console) *cobra.Command {
	cfg := config.New(config.InspectSchema, c.getenv)
	cmd := &cobra.Command{
		Use:   "inspect " + strings.Join(memories, "|"),
		Short: "Read a hero's memory, also while it plays",
		Example: `  errant inspect cells
  errant inspect summary --since 8h
  errant inspect shortages --follow
  errant inspect decisions --search gemini --last 1`,
		ValidArgs: memories,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(memories, strings.ToLower(args[0])) {
				return fmt.Errorf("say what to inspect: one of %s", strings.Join(memories, ", "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return runInspect(cmd.Context(), c, cfg, strings.ToLower(args[0]))
		},
	}
	cmd.Flags().SortFlags = false
	addFlags(cmd, cfg)
	return cmd
}

func runInspect(ctx context.Context, c console, cfg *config.Config, what string) (err error) {
	if err := cfg.Validate(); err != nil {
		return err
	}
	if err := cfg.CheckInspected(what == "summary"); err != nil {
		return err
	}
	in, err := inspect.Open(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.Close()) }()
	if cfg.Inspect.World == nil && len(in.Worlds) > 1 {
		fmt.Fprintf(c.err, "This is the latest world, %q. --world reads another, such as %q.\n", in.Worlds[0], in.Worlds[1])
	}
	if what == "summary" {
		return inspectSummary(c, cfg, in)
	}
	out := rowOutput{table: &table{out: c.out}}
	if cfg.JSON {
		out.array = beginJSONArray(c.out)
		defer out.array.end()
	}
	switch what {
	case "rooms":
		return in.Rooms(ctx, printer(out, printRooms))
	case "events":
		return inspect.Rows(ctx, in, store.Events, printer(out, printEvents))
	case "actions":
		return inspect.Rows(ctx, in, store.Actions, printer(out, printActions))
	case "shortages":
		return inspect.Rows(ctx, in, store.Shortages, printer(out, printShortages))
	case "decisions":
		return inspect.Rows(ctx, in, store.Decisions, printer(out, (&decisionPrinter{brief: cfg.Inspect.Brief}).print))
	}
	return in.Cells(ctx, func(changed []memory.Cell, all memory.Snapshot) error {
		if cfg.JSON || cfg.Inspect.Search != "" || cfg.Inspect.Last > 0 {
			return printer(out, printCells)(changed)
		}
		if all.Book.Rooms {
			fmt.Fprintln(c.err, "This world has rooms and no cells. errant inspect rooms lists them.")
			return nil
		}
		printMap(c.out, all)
		return nil
	})
}

// rowOutput is where rows go as they come: to the array if there is one, and otherwise to the table.
type rowOutput struct {
	table *table
	array *jsonArray
}

// printer returns a function that prints a batch of rows, with asText unless they are to be JSON.
func printer[T any](out rowOutput, asText func(*table, []T)) func([]T) error {
	return func(rows []T) error {
		if out.array == nil {
			asText(out.table, rows)
			return nil
		}
		for _, row := range rows {
			if err := out.array.add(row); err != nil {
				return err
			}
		}
		return nil
	}
}
