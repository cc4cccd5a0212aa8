package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory/store"
)

type evaluation struct {
	console
	brains       brainFlags
	seeds, data  string
	ticks, jobs  count
	latency      span
	variant      games.Variant
	playOn, json bool
}

func evalCommand(c console) *cobra.Command {
	e := &evaluation{console: c, ticks: 8000}
	cmd := &cobra.Command{
		Use:   "eval " + strings.Join(gameNames(), "|"),
		Short: "Play episodes without a server or a page, and report how they went",
		Example: `  errant eval tinvale --seeds 1-100
  errant eval tinvale --planner random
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
	flags.StringVar(&e.seeds, "seeds", "1-10", "the `seeds` to play, such as 7, 1-100 or 1,5,10-12")
	flags.Var(&e.ticks, "ticks", "most ticks in one episode")
	flags.BoolVar(&e.playOn, "play-on", false, "go on after the last milestone, until --ticks")
	flags.BoolVar(&e.variant.NoHints, "no-hints", false, "play a game whose people give no hints")
	e.brains.add(flags)
	flags.Var(&e.latency, "latency", "simulated time that a language model takes; with 0 the game waits for each answer")
	flags.Var(&e.jobs, "jobs", "episodes to play at once (default: one a core, or 1 with a language model)")
	dataFlag(flags, &e.data, c.getenv)
	flags.BoolVar(&e.json, "json", false, "print the report as JSON")
	return cmd
}

func (e *evaluation) run(ctx context.Context, game string) (err error) {
	kind, err := findGame(game)
	if err != nil {
		return err
	}
	seeds, err := eval.ParseSeeds(e.seeds)
	if err != nil {
		return usagef("--seeds: %w", err)
	} else if e.ticks == 0 {
		return usagef("--ticks: an episode needs at least one")
	}
	brains, err := e.brains.parse(defaultName, e.getenv)
	if err != nil {
		return err
	}
	setup := eval.Setup{
		Game: func(seed uint64) games.Game { return kind.New(seed, e.variant) },
		Tick: kind.Tick, Ticks: int(e.ticks), PlayOn: e.playOn, Latency: time.Duration(e.latency),
		Hero: brains.hero, Planner: brains.planner, Reflex: brains.reflex, Terms: brains.terms,
	}
	jobs := runtime.GOMAXPROCS(0)
	if setup.AsksModels() {
		ledger, errOpen := store.OpenLedger(e.data)
		if errOpen != nil {
			return errOpen
		}
		defer func() { err = errors.Join(err, ledger.Close()) }()
		setup.Terms.RealLedger, jobs = ledger, 1
	}
	if e.jobs > 0 {
		jobs = int(e.jobs)
	}

	log, flush := newLog(e.err)
	setup.Notice = func(seed uint64, text string) { log.Info(text, "seed", seed) }
	began, told := time.Now(), time.Now()
	episodes, err := setup.PlayAll(ctx, seeds, jobs, func(done int) {
		if time.Since(told) > 5*time.Second && done < len(seeds) {
			told = time.Now()
			log.Info(fmt.Sprintf("%d of %d episodes", done, len(seeds)))
		}
	})
	if ctx.Err() != nil {
		log.Info(fmt.Sprintf("stopped; the report has the %d episodes that had ended", len(episodes)))
		err = nil
	}
	if flush(); err != nil {
		return err
	}
	report := eval.NewReport(kind.New(0, e.variant).Rules(), episodes, time.Since(began))
	report.Game, report.Planner, report.Reflex = kind.Name, brainName(e.brains.planner), brainName(e.brains.reflex)
	if e.json {
		return e.printJSON(report)
	}
	return report.Print(e.out)
}
