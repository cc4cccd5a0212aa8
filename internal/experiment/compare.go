package experiment

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
)

// Compare plays every pair of brains on every seed, and writes the HTML report if one is wanted.
// The end of ctx is no error. The report has the episodes that ended, so it can come with
// an error; it is nil if the run failed before any did.
func Compare(ctx context.Context, cfg *config.Config, method eval.Method, log *slog.Logger) (*eval.Report, error) {
	c, err := openComparison(cfg, method.Build, log)
	if err != nil {
		return nil, err
	}
	defer c.close()
	if err := checkWritable(cfg.Eval.Report); err != nil {
		return nil, err
	}
	played, err := c.play(ctx, nil)
	report := c.Report(played, cfg.World.Kind.Arcade, method)
	switch {
	case ctx.Err() != nil:
		log.Info(fmt.Sprintf("stopped; the report has the %d episodes that had ended, and the same command goes on from them", len(report.Episodes)))
		err = nil
	case err == nil:
	case len(report.Episodes) > 0:
		err = fmt.Errorf("%w\n%d episodes are saved, and the same command goes on from them", err, len(report.Episodes))
	case slices.ContainsFunc(c.Candidates, func(e eval.Candidate) bool { return e.Journal.Begun() }):
		return nil, fmt.Errorf("%w\nthe answers so far are saved, and the same command goes on from them", err)
	default:
		return nil, err
	}
	// The journals stay until the report is safe, so that writing it again costs no calls.
	errHTML := writeHTML(cfg.Eval.Report, report)
	if report.Complete && errHTML == nil {
		c.finish()
	}
	return &report, errors.Join(err, errHTML)
}

// Collect plays the episodes that Compare would, and passes each on in order, with its decisions.
func Collect(ctx context.Context, cfg *config.Config, build string, log *slog.Logger, each func(eval.Entry) error) error {
	c, err := openComparison(cfg, build, log)
	if err != nil {
		return err
	}
	defer c.close()
	for i := range c.Candidates {
		if candidate := &c.Candidates[i]; !candidate.KeepDecisions {
			// A journal that Compare left would lack the decisions, and these can be played again for nothing.
			candidate.Journal.Close()
			candidate.Journal, candidate.KeepDecisions = nil, true
		}
	}
	if _, err := c.play(ctx, each); err != nil {
		return err
	}
	c.finish()
	return nil
}

func writeHTML(path string, report eval.Report) error {
	if path == "" {
		return nil
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page); err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o644)
}

// checkWritable finds out before a long run that its report could not be written. It changes nothing.
func checkWritable(path string) error {
	if path == "" {
		return nil
	}
	_, err := os.Lstat(path)
	existed := err == nil
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("--report: %w; name a file in a folder that exists and can be written", err)
	}
	err = f.Close()
	if !existed {
		return os.Remove(path)
	}
	return err
}
