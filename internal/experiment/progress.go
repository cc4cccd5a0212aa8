package experiment

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/brain"
)

// progressEvery is the least time between two lines of progress.
const progressEvery = 3 * time.Second

// progress counts what a comparison has done.
type progress struct {
	// total is all its episodes, and saved those that an earlier run played.
	total, saved int
	// played and calls are of this run.
	played, calls atomic.Int64
}

// watch logs how far the run has got, whenever that has changed, until stop is called.
func (p *progress) watch(ctx context.Context, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	wg.Go(func() {
		ticker := time.NewTicker(progressEvery)
		defer ticker.Stop()
		began, logged := time.Now(), int64(0)
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if played, calls := p.played.Load(), p.calls.Load(); played+calls > logged {
				logged = played + calls
				log.Info(p.describe(int(played), int(calls), time.Since(began)))
			}
		}
	})
	return func() {
		cancel()
		wg.Wait()
	}
}

func (p *progress) describe(played, calls int, elapsed time.Duration) string {
	text := fmt.Sprintf("%d of %d episodes", p.saved+played, p.total)
	if calls > 0 {
		text += fmt.Sprintf(", %d calls", calls)
	}
	if played > 0 {
		left := elapsed / time.Duration(played) * time.Duration(p.total-p.saved-played)
		text += fmt.Sprintf(", and about %s to go", left.Round(time.Second))
	}
	return text
}

// describeCalls words some calls to a brain, and how long its limits would make them take.
func describeCalls(calls int, name string, limits brain.Limits) string {
	text := fmt.Sprintf("%d calls to %s", calls, name)
	switch {
	case limits.Daily > 0 && calls > limits.Daily:
		return fmt.Sprintf("%s (%d days at %d a day; the same command resumes)", text, (calls-1)/limits.Daily+1, limits.Daily)
	case limits.RPM > 0 && calls > limits.RPM:
		return fmt.Sprintf("%s (%d minutes at %d a minute)", text, (calls-1)/limits.RPM+1, limits.RPM)
	}
	return text
}
