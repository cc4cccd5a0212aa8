package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"sync"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/quota"
)

// maxServedJobs is the most episodes that ask one server at once, unless told otherwise.
const maxServedJobs = 8

// comparison is an eval.Comparison with its journals open. The caller closes it.
type comparison struct {
	eval.Comparison
	// chains has each candidate's brains by slot. They are only described, since each episode has its own.
	chains []map[string]*quota.FallbackChain
	// ledger is nil unless a candidate has a served model.
	ledger   *store.Ledger
	log      *slog.Logger
	progress progress
}

func openComparison(cfg *config.Config, build string, log *slog.Logger) (*comparison, error) {
	c, err := newComparison(cfg, log)
	if err != nil {
		return nil, err
	}
	c.openJournals(cfg, build)
	return c, nil
}

// newComparison is openComparison without the journals.
func newComparison(cfg *config.Config, log *slog.Logger) (*comparison, error) {
	c := &comparison{Comparison: eval.Comparison{Game: cfg.World.Kind.Name, Seeds: cfg.Eval.Seeds}, log: log}
	config.WarnOfKeys(log, cfg)
	shared := c.setup(cfg)
	for _, pair := range cfg.Brains.Pairs {
		candidate := eval.Candidate{Setup: shared, PlannerName: pair.Planner.Name, ReflexName: pair.Reflex.Name}
		candidate.Planner, candidate.Reflex = pair.Planner.Choices, pair.Reflex.Choices
		// A brain that cannot be made, as for want of a key, is found before any other has played.
		chains, err := candidate.Chains(0)
		if err != nil {
			return nil, err
		}
		c.Candidates, c.chains = append(c.Candidates, candidate), append(c.chains, chains)
	}
	c.Jobs = cmp.Or(cfg.Eval.Jobs, defaultJobs(c.Candidates))
	if err := c.openLedger(cfg.Data); err != nil {
		return nil, err
	}
	return c, nil
}

// setup is what all the candidates share, which includes one budget.
func (c *comparison) setup(cfg *config.Config) eval.Setup {
	kind, variant := cfg.World.Kind, cfg.World.Variant
	s := eval.Setup{
		Game: func(seed uint64) games.Game { return kind.New(seed, variant) },
		Tick: kind.Tick, Ticks: kind.Ticks, PlayOn: cfg.Eval.PlayOn, Latency: cfg.Eval.Latency,
		Hero: cfg.HeroConfig(), Quota: cfg.QuotaConfig(), Calls: &c.progress.calls,
		Notice: func(seed uint64, text string) { c.log.Info(text, "seed", seed) },
	}
	if cfg.Eval.Ticks != nil {
		s.Ticks = *cfg.Eval.Ticks
	}
	if cfg.Eval.Lag != nil {
		s.Lag = eval.Lag(*cfg.Eval.Lag)
	} else {
		s.SeedLag = kind.Lag
	}
	var once sync.Once
	s.Quota.Retrying = func(spec brain.Spec, err error) {
		if fault, _ := errors.AsType[*brain.Fault](err); fault != nil && fault.Cause == brain.Adjusted {
			c.log.Info(spec.String() + ": " + fault.Text)
			return
		}
		once.Do(func() { c.log.Warn(spec.String()+" is being asked again; if it is busy, lower --jobs", "cause", err) })
	}
	return s
}

func defaultJobs(candidates []eval.Candidate) int {
	jobs := runtime.GOMAXPROCS(0)
	for _, candidate := range candidates {
		if candidate.Has(func(p brain.Provider) bool { return p.Reads }) {
			return 1
		}
		if isServed(candidate) {
			jobs = min(jobs, maxServedJobs)
		}
	}
	return jobs
}

func isServed(candidate eval.Candidate) bool { return candidate.Has(brain.Provider.Served) }

// openLedger holds the served models to the real quotas that they share with
// other runs. Their decisions cost something to make, so their journals keep them.
func (c *comparison) openLedger(data string) error {
	if !slices.ContainsFunc(c.Candidates, isServed) {
		return nil
	}
	ledger, err := store.OpenLedger(data)
	if err != nil {
		return err
	}
	c.ledger = ledger
	for i := range c.Candidates {
		if candidate := &c.Candidates[i]; isServed(*candidate) {
			candidate.Quota.RealLedger, candidate.KeepDecisions = ledger, true
		}
	}
	return nil
}

func (c *comparison) openJournals(cfg *config.Config, build string) {
	for row := range c.Candidates {
		var err error
		c.Candidates[row].Journal, err = eval.OpenJournal(cfg.Data, c.Game, c.identity(row, cfg.World.Variant, build))
		if err != nil {
			c.log.Warn("episodes will not be saved, so this run cannot be resumed", "cause", err)
		}
	}
}

// identity is all that could change a candidate's episodes. Its journal's folder is named for a hash of it.
func (c *comparison) identity(row int, variant games.Variant, build string) []any {
	e, models := c.Candidates[row], map[string]string{}
	for slot, chain := range c.chains[row] {
		models[slot] = chain.First().Account + " " + chain.First().Asks
	}
	identity := []any{
		build, row, c.Seeds, variant, e.PlannerName, e.ReflexName, models, e.Ticks, e.PlayOn, e.Latency, e.Lag, e.SeedLag != nil,
		e.Hero.Style, e.Hero.Shortlist, e.Hero.Mission, e.Hero.Quiet, e.Hero.Prompts.Overrides(), e.Quota.PromptTokens,
	}
	if thinking := e.Quota.Thinking; thinking != brain.ThinkAuto || e.Quota.Brief != nil {
		identity = append(identity, thinking, e.Quota.Brief)
	}
	// Without latency the game waits for the quota, which then changes no episode.
	if e.Latency > 0 {
		identity = append(identity, e.Quota.RPM, e.Quota.Daily)
	}
	return identity
}

// play logs progress, and passes each episode on to each, which may be nil.
func (c *comparison) play(ctx context.Context, each func(eval.Entry) error) ([][]eval.Episode, error) {
	p := &c.progress
	p.total = len(c.Candidates) * len(c.Seeds)
	for row, candidate := range c.Candidates {
		c.announce(ctx, row)
		p.saved += candidate.Journal.Len()
	}
	if p.saved > 0 {
		c.log.Info(fmt.Sprintf("resuming: %d of %d episodes were saved by an earlier run", p.saved, p.total))
	}
	stop := p.watch(ctx, c.log)
	defer stop()

	var once sync.Once
	c.SaveFailed = func(err error) {
		once.Do(func() {
			c.log.Warn("an episode could not be saved, and would be played again on resuming", "cause", err)
		})
	}
	c.Each = func(_ int, e eval.Entry, resumed bool) error {
		if !resumed {
			p.played.Add(1)
		}
		if each == nil {
			return nil
		}
		return each(e)
	}
	return c.Play(ctx)
}

// announce warns of seeds that a candidate was trained on, and says how many calls it is about to make.
func (c *comparison) announce(ctx context.Context, row int) {
	e := c.Candidates[row]
	if seen := c.TrainedOn(e); len(seen) > 0 {
		c.log.Warn(fmt.Sprintf("the model was trained on %d of these seeds, the first being %d; choose others with --seeds", len(seen), seen[0]))
	}
	if !e.Has(brain.Provider.Asks) || e.Latency > 0 {
		return
	}
	// An error comes up again, and is reported, when the episodes are played.
	questions, _ := e.Questions(ctx, c.Seeds[0])
	left := len(c.Seeds) - e.Journal.Len()
	for slot, name := range map[string]string{memory.SlotPlanner: e.PlannerName, memory.SlotReflex: e.ReflexName} {
		if chain := c.chains[row][slot]; chain != nil && (chain.Reads() || chain.Judges()) {
			c.log.Info(fmt.Sprintf("what is left is expected to take about %s, as the %s", describeCalls(left*questions[slot], name, chain.Limits()), slot))
		}
	}
}

// finish ends the journals of a complete run, and keeps those with a served model's decisions.
func (c *comparison) finish() {
	for _, candidate := range c.Candidates {
		kept, err := candidate.Journal.Finish(isServed(candidate))
		if err != nil {
			c.log.Warn("cannot put away the saved episodes, so the same command would use them again", "cause", err)
		} else if kept != "" {
			c.log.Info("the model's decisions are kept, for: errant export " + kept)
		}
	}
}

func (c *comparison) close() {
	for _, candidate := range c.Candidates {
		candidate.Journal.Close()
	}
	if c.ledger != nil {
		_ = c.ledger.Close()
	}
}
