package session

import (
	"context"
	"errors"
	"log/slog"

	"github.com/errant/errant/internal/agent"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
	"github.com/errant/errant/internal/shutdown"
)

// Run is one hero that is playing, or has been.
type Run struct {
	*client.Remote
	// Agents serves it by the Model Context Protocol.
	Agents *agent.Server

	session *Session
	opened  shutdown.Stack
	cancel  func()
	// These are set when the Remote stops.
	summary hero.Summary
	err     error
}

// Play runs one hero until its game ends, its ticks have passed or ctx ends. If there
// is a page, announce is given its URL. The summary holds however the run ends.
func Play(ctx context.Context, cfg *config.Config, log *slog.Logger, announce func(url string)) (hero.Summary, error) {
	// Making a view of each tick is wasted where nobody can look.
	r, err := start(ctx, cfg, log, announce, cfg.Hero.RecordMB > 0 || !cfg.Page.Off())
	if err != nil {
		return client.Unstarted(cfg.Hero.Name).Summary, err
	}
	<-r.Stopped()
	return r.Close()
}

// Start is Play without the wait. The page is served, and the memories can be read, until the caller closes the run.
func Start(ctx context.Context, cfg *config.Config, log *slog.Logger, announce func(url string)) (*Run, error) {
	return start(ctx, cfg, log, announce, true)
}

func start(ctx context.Context, cfg *config.Config, log *slog.Logger, announce func(url string), broadcasts bool) (*Run, error) {
	r := &Run{Remote: client.NewRemote(cfg.Hero.Name, nil)}
	err := r.open(ctx, cfg, log)
	if err == nil && broadcasts {
		err = r.broadcast(ctx, cfg.Page, announce)
	}
	if err != nil {
		return nil, errors.Join(err, r.opened.Close())
	}
	ctx, r.cancel = context.WithCancel(ctx)
	go func() {
		r.summary, r.err = client.Run(ctx, r.session.Client)
		r.Stop(r.err)
	}()
	return r, nil
}

func (r *Run) open(ctx context.Context, cfg *config.Config, log *slog.Logger) error {
	ledger, err := store.OpenLedger(cfg.Data)
	if err != nil {
		return err
	}
	r.opened.Defer(ledger.Close)
	quotas := cfg.QuotaConfig()
	quotas.Ledger = ledger

	config.WarnOfKeys(log, cfg)
	if offersGemini(cfg) {
		log.Info("a Gemini key is set; add --planner gemini to let it pick the goals")
	}
	r.session, err = Open(ctx, cfg, quotas, log)
	if err == nil {
		r.opened.Defer(r.session.Close)
	}
	return err
}

func (r *Run) broadcast(ctx context.Context, cfg config.Page, announce func(url string)) error {
	page, remote := r.session.Broadcast(ctx)
	r.Remote, r.Agents = remote, r.session.agents
	metrics.Heroes(page, func() []*client.View { return []*client.View{remote.Latest()} })
	return ServePage(ctx, &r.opened, cfg, page, announce)
}

// Close ends the run if it has not ended, and closes all that was opened for it. Call it once. The summary holds whatever the error.
func (r *Run) Close() (hero.Summary, error) {
	r.cancel()
	<-r.Stopped()
	r.session.Farewell()
	return r.summary, errors.Join(r.err, r.opened.Close())
}
