// Package fleet runs many heroes in one process.
//
// [Load] finds them in a file, and [Fleet.Run] keeps each playing whatever becomes of the others.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/session"
	"github.com/errant/errant/internal/shutdown"
	"github.com/errant/errant/internal/web"
)

// gcPercent is half of Go's usual, since a fleet runs short of memory long before it does of time.
const gcPercent = 50

// Fleet is the heroes of one file. It can be run once.
type Fleet struct {
	cfg     *config.Config
	members []*member
}

// Result is how one hero did.
type Result struct {
	hero.Summary
	// Error is empty if all went well.
	Error string `json:"error"`
}

// Run plays every hero until all have stopped. If there is a page, announce is given its URL. The results
// are in the file's order, and are nil if the fleet could not start. If any hero failed, the error says how many.
func (f *Fleet) Run(ctx context.Context, log *slog.Logger, announce func(url string)) ([]Result, error) {
	if f.cfg.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	ledger, err := store.OpenLedger(f.cfg.Data)
	if err != nil {
		return nil, err
	}
	var configs []*config.Config
	for _, m := range f.members {
		configs = append(configs, m.cfg)
	}
	config.WarnOfKeys(log, configs...)
	var shared shutdown.Stack
	shared.Defer(ledger.Close)
	if err := session.ServePage(ctx, &shared, f.cfg.Page, f.page(), announce); err != nil {
		return nil, errors.Join(err, shared.Close())
	}
	f.play(ctx, ledger, log)
	results, err := f.results()
	return results, errors.Join(shared.Close(), err)
}

// play returns when every hero has stopped, and has then been closed.
func (f *Fleet) play(ctx context.Context, ledger quota.Ledger, log *slog.Logger) {
	var (
		turns         quota.Turns
		playing, open sync.WaitGroup
		allFinished   = make(chan struct{})
	)
	playing.Add(len(f.members))
	for _, m := range f.members {
		m.log = log.With("hero", m.cfg.Hero.Name)
		m.quotas.Ledger, m.quotas.Turns = ledger, &turns
		open.Go(func() { m.run(ctx, playing.Done, allFinished) })
	}
	playing.Wait()
	close(allFinished)
	open.Wait()
}

func (f *Fleet) page() http.Handler {
	page := web.Fleet(f.listings)
	metrics.Heroes(page, func() (views []*client.View) {
		for _, m := range f.listings() {
			views = append(views, m.View)
		}
		return views
	})
	return page
}

func (f *Fleet) listings() []web.Member {
	all := make([]web.Member, len(f.members))
	for i, m := range f.members {
		all[i] = m.listing()
	}
	return all
}

func (f *Fleet) results() ([]Result, error) {
	results, failures := make([]Result, len(f.members)), 0
	for i, m := range f.members {
		s := m.status()
		results[i] = Result{m.summary, s.reason()}
		if s.state == failed {
			failures++
		}
	}
	if failures > 0 {
		return results, fmt.Errorf("%d of %d heroes failed", failures, len(results))
	}
	return results, nil
}
