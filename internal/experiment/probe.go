package experiment

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/eval/probe"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/shutdown"
)

// ErrStopped is what Probe returns if its context ends. The report then has only the brains that had finished.
var ErrStopped = errors.New("the probes were stopped")

// Probe puts the probes to each reflex in turn.
func Probe(ctx context.Context, cfg *config.Config, method eval.Method, log *slog.Logger) (probe.Report, error) {
	config.WarnOfKeys(log, cfg)
	run := probeRun{cfg: cfg, quotas: cfg.QuotaConfig(), build: method.Build, log: log}
	defer run.opened.Close()
	report := probe.Report{Method: method}

	// Every brain is made before any is asked, so that a mistake in the last wastes no calls.
	var subjects []probe.Subject
	for _, pair := range cfg.Brains.Pairs {
		s, err := run.open(pair.Reflex)
		if err != nil {
			return report, err
		}
		subjects = append(subjects, s)
	}
	for _, s := range subjects {
		findings, err := run.ask(ctx, s)
		if err != nil {
			return report, err
		}
		report.Brains = append(report.Brains, findings)
	}
	bench, err := probe.Measure(context.WithoutCancel(ctx), cfg.Brains.Prompts, cfg.Brains.Style)
	if err != nil {
		return report, err
	}
	for _, s := range subjects {
		if _, err := s.Journal.Finish(false); err != nil {
			log.Warn("cannot put away the saved answers, so the same command would use them again", "cause", err)
		}
	}
	report.Findings, report.Bench = report.Brains[0], bench
	return report, nil
}

type probeRun struct {
	cfg    *config.Config
	quotas quota.Config
	build  string
	log    *slog.Logger
	opened shutdown.Stack
}

// open makes a subject's brain. A served one keeps to its real quota, and has a journal of its answers.
func (r *probeRun) open(list provider.List) (probe.Subject, error) {
	s := probe.Subject{Name: list.Name, Prompts: r.cfg.Brains.Prompts, Style: r.cfg.Brains.Style}
	if len(list.Choices) == 0 {
		return s, nil
	}
	first, quotas := list.Choices[0].Provider, r.quotas
	quotas.Ledger, quotas.Seed = new(quota.MemoryLedger), 1
	if first.Served() {
		ledger, err := store.OpenLedger(r.cfg.Data)
		if err != nil {
			return s, err
		}
		r.opened.Defer(ledger.Close)
		quotas.RealLedger = ledger
	}
	chain, err := quota.NewFallbackChain(list.Choices, quotas)
	if err != nil {
		return s, err
	}
	s.Chain = chain
	if first.Served() {
		s.Journal = r.openJournal(s)
	}
	if first.Asks() {
		r.log.Info("the probes are expected to take " + describeCalls(s.Calls()-s.Journal.Len(), s.Name, chain.Limits()))
	}
	logged := time.Now()
	s.Progress = func(answers int) {
		if time.Since(logged) > progressEvery {
			logged = time.Now()
			r.log.Info(fmt.Sprintf("%s has answered %d of %d", s.Name, answers, s.Calls()))
		}
	}
	return s, nil
}

// openJournal returns nil, which keeps nothing, if the journal cannot be opened.
func (r *probeRun) openJournal(s probe.Subject) *eval.Journal {
	identity := []any{r.build, s.Name, s.Chain.First().Account, s.Chain.First().Asks, s.Style, s.Prompts.Overrides()}
	journal, err := eval.OpenJournal(r.cfg.Data, "probe", identity)
	if err != nil {
		r.log.Warn("answers will not be saved, so this run cannot be resumed", "cause", err)
		return nil
	}
	r.opened.Defer(func() error {
		journal.Close()
		return nil
	})
	return journal
}

func (r *probeRun) ask(ctx context.Context, s probe.Subject) (probe.Findings, error) {
	findings, err := s.Run(ctx)
	saved := s.Journal.Len()
	switch {
	case ctx.Err() != nil:
		r.log.Info(fmt.Sprintf("stopped; %d answers are saved, and the same command goes on from them", saved))
		return findings, ErrStopped
	case err != nil && saved > 0:
		return findings, fmt.Errorf("%w\n%d answers are saved, and the same command goes on from them", err, saved)
	}
	return findings, err
}
