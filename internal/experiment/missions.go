package experiment

import (
	"context"
	"log/slog"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/eval/missions"
)

// CompareMissions plays every pair of brains on every mission and seed. It keeps no journal. The end of ctx is no error.
// The report has the episodes that ended, so it can come with an error; it is nil if the run failed before any did.
func CompareMissions(ctx context.Context, cfg *config.Config, list []missions.Mission, method eval.Method, log *slog.Logger) (*missions.Report, error) {
	c, err := newComparison(cfg, log)
	if err != nil {
		return nil, err
	}
	defer c.close()
	run := missions.Comparison{Candidates: c.Candidates, Missions: list, Seeds: c.Seeds, Jobs: c.Jobs, Played: &c.progress.played}
	c.progress.total = run.Episodes()
	stop := c.progress.watch(ctx, log)
	report, err := run.Play(ctx, method)
	stop()
	switch {
	case ctx.Err() != nil:
		return &report, nil
	case len(report.Episodes) == 0 && err != nil:
		return nil, err
	}
	return &report, err
}
