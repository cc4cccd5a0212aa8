package missions

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
)

// How a row's hero is given each mission.
const (
	asOrders    = "orders"
	asSentences = "sentences"
	asNothing   = "nothing"
)

// Comparison is some candidates on the same missions and seeds. It adds the control, which is the rules with no mission.
type Comparison struct {
	// A candidate whose planner reads is given the sentences, and any other the orders. Their games and ticks are not used.
	Candidates []eval.Candidate
	Missions   []Mission
	Seeds      []uint64
	// Jobs is how many episodes are played at once.
	Jobs int
	// Played, if set, counts the episodes that have ended.
	Played *atomic.Int64
}

// entrant is who plays one row.
type entrant struct {
	name, form string
	setup      eval.Setup
}

func (c Comparison) entrants() (all []entrant) {
	for _, candidate := range c.Candidates {
		e := entrant{candidate.PlannerName, asOrders, candidate.Setup}
		if candidate.ReflexName != brain.Policy {
			e.name += " + " + candidate.ReflexName
		}
		if len(candidate.Planner) > 0 && candidate.Planner[0].Provider.Reads || brain.ParserOf(candidate.Planner) != nil {
			e.form = asSentences
		}
		all = append(all, e)
	}
	control := c.Candidates[0].Setup
	control.Planner, control.Reflex = nil, nil
	return append(all, entrant{"control", asNothing, control})
}

// job is one episode of one row. It has ended if it has an outcome.
type job struct {
	row     int
	mission Mission
	seed    uint64
	outcome *Episode
}

// jobs leaves out of a row the missions that are not written in its form.
func (c Comparison) jobs() (all []job) {
	for row, e := range c.entrants() {
		for _, m := range c.Missions {
			if e.form == asOrders && m.Orders == "" || e.form == asSentences && len(m.Sentences) == 0 {
				continue
			}
			for _, seed := range c.Seeds {
				all = append(all, job{row: row, mission: m, seed: seed})
			}
		}
	}
	return all
}

// Episodes is how many there are to play.
func (c Comparison) Episodes() int { return len(c.jobs()) }

// Play plays them all. With an error, which may be the end of ctx, the report has those that had ended.
func (c Comparison) Play(ctx context.Context, method eval.Method) (Report, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	entrants, jobs := c.entrants(), c.jobs()
	var taken atomic.Int64
	var wg sync.WaitGroup
	for range min(c.Jobs, len(jobs)) {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(jobs) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				j := &jobs[i]
				e, err := entrants[j.row].play(ctx, j.mission, j.seed)
				if err != nil {
					stop(err)
					return
				}
				j.outcome = &e
				if c.Played != nil {
					c.Played.Add(1)
				}
			}
		})
	}
	wg.Wait()
	report := Report{Method: method, Complete: !slices.ContainsFunc(jobs, func(j job) bool { return j.outcome == nil }), Episodes: []Episode{}}
	for row, e := range entrants {
		var episodes []Episode
		for _, j := range jobs {
			if j.row == row && j.outcome != nil {
				episodes = append(episodes, *j.outcome)
			}
		}
		report.Rows, report.Episodes = append(report.Rows, newRow(e, episodes)), append(report.Episodes, episodes...)
	}
	return report, context.Cause(ctx)
}

// play plays one episode. Seeds take a mission's sentences in turn, seed 1 the first.
func (e entrant) play(ctx context.Context, mission Mission, seed uint64) (Episode, error) {
	t, err := mission.compile(seed)
	if err != nil {
		return Episode{}, err
	}
	given := ""
	switch n := uint64(len(t.sentences)); e.form {
	case asOrders:
		given = t.orders
	case asSentences:
		given = t.sentences[(seed%n+n-1)%n]
	}
	m, err := t.begin(e.setup, seed, given)
	if err != nil {
		return Episode{}, err
	}
	episode, err := m.play(ctx, mission.Ticks)
	episode.Mission, episode.Seed, episode.Row, episode.Given = mission.Name, seed, e.name, given
	return episode, err
}
