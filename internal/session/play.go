package session

import (
	"context"
	"errors"
	"log/slog"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
	"github.com/errant/errant/internal/shutdown"
)

// Play runs one hero until its game ends, its ticks have passed or ctx ends. If there
// is a page, announce is given its URL. The summary holds however the run ends.
func Play(ctx context.Context, cfg *config.Config, log *slog.Logger, announce func(url string)) (summary hero.Summary, err error) {
	var running shutdown.Stack
	defer func() { err = errors.Join(err, running.Close()) }()
	summary = client.Unstarted(cfg.Hero.Name).Summary

	ledger, err := store.OpenLedger(cfg.Data)
	if err != nil {
		return summary, err
	}
	running.Defer(ledger.Close)
	quotas := cfg.QuotaConfig()
	quotas.Ledger = ledger

	config.WarnOfKeys(log, cfg)
	if offersGemini(cfg) {
		log.Info("a Gemini key is set; add --planner gemini to let it pick the goals")
	}
	s, err := Open(ctx, cfg, quotas, log)
	if err != nil {
		return summary, err
	}
	running.Defer(s.Close)

	if cfg.Hero.RecordMB > 0 || !cfg.Page.Off() {
		page, latest := s.Broadcast(ctx)
		metrics.Heroes(page, func() []*client.View { return []*client.View{latest()} })
		if err := ServePage(ctx, &running, cfg.Page, page, announce); err != nil {
			return summary, err
		}
	}
	defer s.Farewell()
	return client.Run(ctx, s.Client)
}
