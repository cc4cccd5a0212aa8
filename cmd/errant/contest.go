package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/quota"
)

// progressEvery is the least time between two lines of progress.
const progressEvery = 3 * time.Second

// servedJobs is the most episodes that ask one server at once, unless told otherwise.
const servedJobs = 8

// contestFlags are what eval and export share: which episodes to play, and with which brains.
type contestFlags struct {
	console
	brains      brainFlags
	variant     variantFlags
	seeds, data string
	ticks, jobs count
	latency     span
	playOn      bool
}

func (f *contestFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.seeds, "seeds", "1-10", "the `seeds` to play, such as 7, 1-100 or 1,5,10-12")
	flags.Var(&f.ticks, "ticks", "most ticks in one episode (default 8000 for tinvale, 600 for pacman)")
	flags.BoolVar(&f.playOn, "play-on", false, "go on after the last milestone, until --ticks")
	f.variant.add(flags)
	flags.BoolVar(&f.variant.NoHints, "no-hints", false, "play a game whose people give no hints")
	f.brains.add(flags, true)
	flags.Var(&f.latency, "latency", "simulated time that a model takes, under a simulated quota; with 0 the game waits for each answer")
	flags.Var(&f.jobs, "jobs", "episodes to play at once (default: one a core, at most 8 with a served model, and 1 with a language model)")
	dataFlag(flags, &f.data, f.getenv)
}

// contest is an eval.Contest with what must be closed after it.
type contest struct {
	eval.Comparison
	kind   games.Kind
	method eval.Method
	ledger *store.Ledger
	log    *slog.Logger
	calls  atomic.Int64
}

func (f *contestFlags) contest(game string, log *slog.Logger) (*contest, error) {
	kind, variant, err := f.variant.of(game)
	if err != nil {
		return nil, err
	}
	c := &contest{Comparison: eval.Comparison{Game: kind.Name, Jobs: runtime.GOMAXPROCS(0)}, kind: kind, log: log}
	c.Seeds, err = eval.ParseSeeds(f.seeds)
	if err != nil {
		return nil, usagef("--seeds: %w", err)
	} else if f.ticks == 0 && f.brains.flags.Changed("ticks") {
		return nil, usagef("--ticks: an episode needs at least one")
	}
	pairs, err := f.brains.parse(defaultName, f.data, f.getenv)
	if err != nil {
		return nil, err
	}
	var retried sync.Once
	for _, pair := range pairs {
		e := eval.Candidate{PlannerName: pair.plannerName, ReflexName: pair.reflexName, Setup: eval.Setup{
			Game: func(seed uint64) games.Game { return kind.New(seed, variant) },
			Tick: kind.Tick, Ticks: cmp.Or(int(f.ticks), kind.Ticks), PlayOn: f.playOn, Latency: time.Duration(f.latency),
			Hero: pair.hero, Planner: pair.planner, Reflex: pair.reflex, Quota: pair.terms,
			Notice: func(seed uint64, text string) { log.Info(text, "seed", seed) },
		}}
		if e.Has(func(p brain.Provider) bool { return p.Reads }) {
			c.Jobs = 1
		} else if e.Has(brain.Provider.Served) {
			c.Jobs = min(c.Jobs, servedJobs)
		}
		e.Calls, e.Quota.Retrying = &c.calls, func(spec brain.Spec, err error) {
			retried.Do(func() { log.Warn(spec.String()+" is being asked again; if it is busy, lower --jobs", "cause", err) })
		}
		e.Lessons = e.Has(brain.Provider.Served)
		if e.Lessons && c.ledger == nil {
			c.ledger, err = store.OpenLedger(f.data)
			if err != nil {
				return nil, err
			}
		}
		if e.Lessons {
			e.Quota.RealLedger = c.ledger
		}
		c.Candidates = append(c.Candidates, e)
	}
	c.Jobs, c.method = cmp.Or(int(f.jobs), c.Jobs), f.brains.method(f.args)
	for i := range c.Candidates {
		if err := c.journal(&c.Candidates[i], f.data, i, variant); err != nil {
			c.close()
			return nil, err
		}
	}
	return c, nil
}

// journal finds where an entrant's episodes are kept: in a folder named for all that could change them.
func (c *contest) journal(e *eval.Candidate, data string, row int, variant games.Variant) error {
	rosters, err := e.Chains(0)
	if err != nil {
		return err
	}
	models := map[string]string{}
	for slot, roster := range rosters {
		models[slot] = roster.First().Account + " " + roster.First().Asks
	}
	identity := []any{
		c.method.Build, row, c.Seeds, variant, e.PlannerName, e.ReflexName, models, e.Ticks, e.PlayOn, e.Latency,
		e.Hero.Style, e.Hero.Shortlist, e.Hero.Mission, e.Hero.Quiet, e.Hero.Prompts.Overrides(),
	}
	if e.Latency > 0 {
		identity = append(identity, e.Quota.RPM, e.Quota.Daily)
	}
	e.Journal, err = eval.OpenJournal(data, c.Game, identity)
	if err != nil {
		c.log.Warn("episodes will not be saved, so this run cannot be resumed", "cause", err)
	}
	return nil
}

func (c *contest) close() {
	for _, e := range c.Candidates {
		e.Journal.Close()
	}
	if c.ledger != nil {
		_ = c.ledger.Close()
	}
}

// announce says what each entrant that asks a model is about to use.
func (c *contest) announce(ctx context.Context) {
	for _, e := range c.Candidates {
		if seen := c.TrainedOn(e); len(seen) > 0 {
			c.log.Warn(fmt.Sprintf("the model was trained on %d of these seeds, the first being %d; choose others with --seeds", len(seen), seen[0]))
		}
		if !e.Has(brain.Provider.Asks) || e.Latency > 0 {
			continue
		}
		left := len(c.Seeds) - e.Journal.Len()
		questions, _ := e.Questions(ctx, c.Seeds[0])
		rosters, _ := e.Chains(0)
		for slot, name := range map[string]string{memory.SlotPlanner: e.PlannerName, memory.SlotReflex: e.ReflexName} {
			if roster := rosters[slot]; roster != nil && (roster.Reads() || roster.Judges()) {
				c.log.Info(fmt.Sprintf("what is left is expected to take about %s, as the %s", expectation(left*questions[slot], name, roster), slot))
			}
		}
	}
}

// expectation words some calls, and what the quota makes of them.
func expectation(calls int, name string, roster *quota.FallbackChain) string {
	text, limits := fmt.Sprintf("%d calls to %s", calls, name), roster.Limits()
	if limits.Daily > 0 && calls > limits.Daily {
		return fmt.Sprintf("%s (%d days at %d a day; the same command resumes)", text, (calls-1)/limits.Daily+1, limits.Daily)
	} else if limits.RPM > 0 && calls > limits.RPM {
		return fmt.Sprintf("%s (%d minutes at %d a minute)", text, (calls-1)/limits.RPM+1, limits.RPM)
	}
	return text
}

// play shows progress, and passes each episode on to each, which may be nil.
func (c *contest) play(ctx context.Context, each func(eval.Entry) error) ([][]eval.Episode, error) {
	c.announce(ctx)
	total, saved := len(c.Candidates)*len(c.Seeds), 0
	for _, e := range c.Candidates {
		saved += e.Journal.Len()
	}
	if saved > 0 {
		c.log.Info(fmt.Sprintf("resuming: %d of %d episodes were saved by an earlier run", saved, total))
	}
	var played atomic.Int64
	watching, stop := context.WithCancel(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	wg.Go(func() { c.progress(watching, saved, total, &played) })
	var once sync.Once
	c.Trouble = func(err error) {
		once.Do(func() {
			c.log.Warn("an episode could not be saved, and would be played again on resuming", "cause", err)
		})
	}
	c.Each = func(_ int, e eval.Entry, resumed bool) error {
		if !resumed {
			played.Add(1)
		}
		if each == nil {
			return nil
		}
		return each(e)
	}
	return c.Play(ctx)
}

// progress says how far the run has got, whenever that has changed, until ctx ends.
func (c *contest) progress(ctx context.Context, saved, total int, played *atomic.Int64) {
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for began, told := time.Now(), int64(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		n, calls := played.Load(), c.calls.Load()
		text := fmt.Sprintf("%d of %d episodes", saved+int(n), total)
		if calls > 0 {
			text += fmt.Sprintf(", %d calls", calls)
		}
		if n > 0 {
			text += fmt.Sprintf(", and about %s to go", (time.Since(began) / time.Duration(n) * time.Duration(total-saved-int(n))).Round(time.Second))
		}
		if n+calls > told {
			told = n + calls
			c.log.Info(text)
		}
	}
}

// finish ends the journals of a complete run, and keeps those with a served model's decisions.
func (c *contest) finish() {
	for _, e := range c.Candidates {
		kept, err := e.Journal.Finish(e.Has(brain.Provider.Served))
		if err != nil {
			c.log.Warn("cannot put away the saved episodes, so the same command would use them again", "cause", err)
		} else if kept != "" {
			c.log.Info("the model's decisions are kept, for: errant export " + kept)
		}
	}
}

// build names this very program, since a clone's version does not change with its code.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	f, err := os.Open(path)
	if err != nil {
		return version()
	}
	defer f.Close()
	sum := sha256.New()
	_, _ = io.Copy(sum, f)
	return fmt.Sprintf("%s %.6x", version(), sum.Sum(nil))
})

var (
	credentials = regexp.MustCompile(`(://)[^/@,\s]*@|\?[^,\s]*`)
	plainWord   = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
)

// commandLine is a command as a shell would take it, without any secret in a URL.
func commandLine(args []string) string {
	words := []string{"errant"}
	for _, arg := range args {
		if strings.Contains(arg, "://") {
			arg = credentials.ReplaceAllString(arg, "$1")
		}
		if !plainWord.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
