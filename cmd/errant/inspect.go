package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

var memories = []string{"cells", "events", "actions", "shortages", "decisions"}

// followEvery is how often --follow looks for more.
const followEvery = 400 * time.Millisecond

type inspection struct {
	console
	name, data          string
	query               store.Query
	last                count
	follow, json, brief bool
	reader              *store.Reader
}

func inspectCommand(c console) *cobra.Command {
	in := &inspection{console: c}
	cmd := &cobra.Command{
		Use:   "inspect " + strings.Join(memories, "|"),
		Short: "Read a hero's memory, also while it plays",
		Example: `  errant inspect cells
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
			in.name = heroName(cmd.Flags(), in.name, in.data)
			return in.run(cmd.Context(), strings.ToLower(args[0]), cmd.Flags().Changed("world"))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&in.name, "name", defaultName, "the hero's `name`")
	dataFlag(flags, &in.data, c.getenv)
	flags.StringVar(&in.query.World, "world", "", "the `world` to read (default: the latest)")
	flags.StringVar(&in.query.Search, "search", "", "keep what holds these `words`")
	flags.Var(&in.last, "last", "keep only the latest rows, this many")
	flags.BoolVar(&in.brief, "brief", false, "leave out what was sent to a model and what it answered")
	flags.BoolVar(&in.follow, "follow", false, "keep printing what is added or changed, until stopped")
	flags.BoolVar(&in.json, "json", false, "print a JSON array")
	return cmd
}

func (in *inspection) run(ctx context.Context, what string, worldGiven bool) (err error) {
	in.reader, err = store.Inspect(in.data, in.name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.reader.Close()) }()
	worlds, err := in.reader.Worlds()
	for ; err == nil && len(worlds) == 0 && in.follow && pause(ctx); worlds, err = in.reader.Worlds() {
		continue
	}
	switch {
	case err != nil:
		return err
	case len(worlds) == 0:
		return fmt.Errorf("%q has not entered a world yet", in.name)
	case !worldGiven:
		in.query.World = worlds[0]
		if len(worlds) > 1 {
			fmt.Fprintf(in.err, "This is the latest world, %q. --world reads another, such as %q.\n", worlds[0], worlds[1])
		}
	case !slices.Contains(worlds, in.query.World):
		return fmt.Errorf("%q remembers no world called %q; give --world one of %q", in.name, in.query.World, worlds)
	}
	in.query.Last = int(in.last)
	switch what {
	case "events":
		return show(ctx, in, rowsOf(in, store.Events), printEvents)
	case "actions":
		return show(ctx, in, rowsOf(in, store.Actions), printActions)
	case "shortages":
		return show(ctx, in, rowsOf(in, store.Shortages), printShortages)
	case "decisions":
		return show(ctx, in, rowsOf(in, store.Decisions), (&decisionPrinter{brief: in.brief}).print)
	}
	return in.cells(ctx)
}

func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(followEvery):
		return true
	}
}

// rowsOf returns a function that reads what has been written since its last call.
func rowsOf[T memory.Row](in *inspection, table store.Table[T]) func() ([]T, error) {
	q := in.query
	return func() (rows []T, err error) {
		rows, q.Since, err = table.Read(in.reader, q)
		q.Last = 0
		return rows, err
	}
}

func (in *inspection) cells(ctx context.Context) error {
	var latest memory.Snapshot
	shown, last := map[memory.Cell]bool{}, in.query.Last
	changed := func() (cells []memory.Cell, err error) {
		latest, err = in.reader.Snapshot(in.query.World)
		if err != nil {
			return nil, err
		}
		was := shown
		shown = map[memory.Cell]bool{}
		cells = slices.DeleteFunc(latest.Cells(in.query.Search), func(c memory.Cell) bool {
			c.Seen = 0
			shown[c] = true
			return was[c]
		})
		cells, last = memory.LastSeen(cells, last), 0 // What --follow adds later is not limited.
		return cells, nil
	}
	return show(ctx, in, changed, func(t *table, cells []memory.Cell) {
		if in.query.Search != "" || in.query.Last > 0 {
			printCells(t, cells)
		} else {
			printMap(t.out, latest)
		}
	})
}

// show prints what next returns: once, or with --follow until it is stopped. JSON is one array either way.
func show[T any](ctx context.Context, in *inspection, next func() ([]T, error), text func(*table, []T)) error {
	t, printed := &table{out: in.out}, 0
	if in.json {
		fmt.Fprint(in.out, "[")
		defer fmt.Fprintln(in.out, "\n]")
	}
	for first := true; first || in.follow && pause(ctx); first = false {
		rows, err := next()
		if err != nil {
			return err
		}
		if !in.json && (first || len(rows) > 0) {
			text(t, rows)
		}
		for i := 0; in.json && i < len(rows); i++ {
			data, err := json.Marshal(rows[i])
			if err != nil {
				return err
			}
			fmt.Fprint(in.out, strings.Repeat(",", min(printed, 1)), "\n", terminalSafe(data))
			printed++
		}
	}
	return nil
}
