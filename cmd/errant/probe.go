package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/eval/probe"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/quota"
)

type probing struct {
	console
	brains brainFlags
	data   string
	json   bool
}

func probeCommand(c console) *cobra.Command {
	p := &probing{console: c}
	cmd := &cobra.Command{
		Use:     "probe",
		Short:   "Ask a brain controlled single questions, to see what sways it",
		Example: "  errant probe --reflex rules --reflex random --reflex local\n  errant probe --reflex jev --labels neutral --json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return p.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	p.brains.addReflex(flags, true)
	dataFlag(flags, &p.data, c.getenv)
	flags.BoolVar(&p.json, "json", false, "print the report as JSON")
	return cmd
}

func (p *probing) run(ctx context.Context) error {
	pairs, err := p.brains.parse(defaultName, p.data, p.getenv)
	if err != nil {
		return err
	}
	log, flush := newLog(p.err)
	defer flush()
	report := probe.Report{Method: p.brains.method(p.args)}
	subjects := make([]probe.Subject, len(pairs))
	for i, pair := range pairs {
		done, err := p.seat(&subjects[i], pair, log)
		if err != nil {
			return err
		}
		defer done()
	}
	for _, s := range subjects {
		found, err := s.Run(ctx)
		if saved := s.Journal.Len(); ctx.Err() != nil {
			log.Info(fmt.Sprintf("stopped; %d answers are saved, and the same command goes on from them", saved))
			flush()
			if p.json {
				return p.printJSON(report)
			}
			return nil
		} else if err != nil && saved > 0 {
			return fmt.Errorf("%w\n%d answers are saved, and the same command goes on from them", err, saved)
		} else if err != nil {
			return err
		}
		report.Brains = append(report.Brains, found)
	}
	report.Bench, err = probe.Measure(context.WithoutCancel(ctx), subjects[0].Prompts, subjects[0].Style)
	if err != nil {
		return err
	}
	for _, s := range subjects {
		if _, err := s.Journal.Finish(false); err != nil {
			log.Warn("cannot put away the saved answers, so the same command would use them again", "cause", err)
		}
	}
	report.Findings = report.Brains[0]
	flush()
	if p.json {
		return p.printJSON(report)
	}
	return report.Print(p.out)
}

// seat makes a subject's brain. The caller calls done when it has been probed.
func (p *probing) seat(s *probe.Subject, pair brainPair, log *slog.Logger) (done func(), err error) {
	*s, done = probe.Subject{Name: pair.reflexName, Prompts: pair.hero.Prompts, Style: pair.hero.Style}, func() {}
	if len(pair.reflex) == 0 {
		return done, nil
	}
	provider := pair.reflex[0].Provider
	pair.terms.Ledger, pair.terms.Seed = new(quota.MemoryLedger), 1
	if provider.Served() {
		ledger, err := store.OpenLedger(p.data)
		if err != nil {
			return nil, err
		}
		pair.terms.RealLedger, done = ledger, func() {
			s.Journal.Close()
			_ = ledger.Close()
		}
	}
	s.Roster, err = quota.NewFallbackChain(pair.reflex, pair.terms)
	if err != nil {
		done()
		return nil, err
	}
	if provider.Served() {
		identity := []any{build(), s.Name, s.Roster.First().Account, s.Roster.First().Asks, s.Style, s.Prompts.Overrides()}
		s.Journal, err = eval.OpenJournal(p.data, "probe", identity)
		if err != nil {
			log.Warn("answers will not be saved, so this run cannot be resumed", "cause", err)
		}
	}
	if provider.Asks() {
		log.Info("the probes are expected to take " + expectation(s.Calls()-s.Journal.Len(), s.Name, s.Roster))
	}
	told := time.Now()
	s.Progress = func(answers int) {
		if time.Since(told) > progressEvery {
			told = time.Now()
			log.Info(fmt.Sprintf("%s has answered %d of %d", s.Name, answers, s.Calls()))
		}
	}
	return done, nil
}
