package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/eval"
)

type evaluation struct {
	contestFlags
	report string
	json   bool
}

func evalCommand(c console) *cobra.Command {
	e := &evaluation{contestFlags: contestFlags{console: c}}
	cmd := &cobra.Command{
		Use:   "eval " + strings.Join(gameNames(), "|"),
		Short: "Play episodes without a server or a page, and compare brains",
		Example: `  errant eval tinvale --seeds 1-100
  errant eval pacman --seeds 1-200 --reflex rules --reflex random --reflex local --report report.html
  errant eval tinvale --seeds 1 --planner gemini --latency 4s --ticks 192000 --play-on`,
		ValidArgs: gameNames(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("say which game to play: %s", strings.Join(gameNames(), " or "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return e.run(cmd.Context(), args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	e.add(flags)
	flags.StringVar(&e.report, "report", "", "also write the report, with charts, to this HTML `file`")
	flags.BoolVar(&e.json, "json", false, "print the report as JSON")
	return cmd
}

func (e *evaluation) run(ctx context.Context, game string) error {
	log, flush := newLog(e.err)
	defer flush()
	c, err := e.contest(game, log)
	if err != nil {
		return err
	}
	defer c.close()
	if err := writable("report", e.report); err != nil {
		return err
	}
	played, err := c.play(ctx, nil)
	report := c.Report(played, c.kind.Arcade, c.method)
	switch {
	case ctx.Err() != nil:
		log.Info(fmt.Sprintf("stopped; the report has the %d episodes that had ended, and the same command goes on from them", len(report.Episodes)))
		err = nil
	case err != nil && len(report.Episodes) == 0 && slices.ContainsFunc(c.Candidates, func(e eval.Candidate) bool { return e.Journal.Begun() }):
		return fmt.Errorf("%w\nthe answers so far are saved, and the same command goes on from them", err)
	case err != nil && len(report.Episodes) == 0:
		return err
	case err != nil:
		err = fmt.Errorf("%w\n%d episodes are saved, and the same command goes on from them", err, len(report.Episodes))
	}
	unwritten := e.writeHTML(report)
	if report.Complete && unwritten == nil {
		c.finish()
	}
	flush()
	if e.json {
		return errors.Join(err, unwritten, e.printJSON(report))
	}
	return errors.Join(err, unwritten, report.Print(e.out))
}

func (e *evaluation) writeHTML(report eval.Report) error {
	if e.report == "" {
		return nil
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page); err != nil {
		return err
	}
	return os.WriteFile(e.report, page.Bytes(), 0o644)
}

// writable finds out before a long run that its result could not be written. It changes nothing.
func writable(flag, path string) error {
	if path == "" {
		return nil
	}
	_, missing := os.Lstat(path)
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("--%s: %w; name a file in a folder that exists and can be written", flag, err)
	}
	err = f.Close()
	if missing != nil {
		return os.Remove(path)
	}
	return err
}
