package eval

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
)

// Candidate is one pair of brains in a Comparison.
type Candidate struct {
	Setup
	// PlannerName and ReflexName are for people.
	PlannerName, ReflexName string
	// Journal, if set, keeps its episodes. With KeepDecisions, they include its decisions.
	Journal       *Journal
	KeepDecisions bool
}

// Has reports whether a brain in either slot passes a test.
func (s Setup) Has(test func(brain.Provider) bool) bool {
	return slices.ContainsFunc(slices.Concat(s.Planner, s.Reflex), func(c brain.Choice) bool { return test(c.Provider) })
}

// Comparison is some candidates on the same seeds of one game.
type Comparison struct {
	Game       string
	Candidates []Candidate
	Seeds      []uint64
	// Jobs is how many episodes are played at once.
	Jobs int
	// Each, if set, is given every episode in order, with the number of its candidate and
	// whether it came from the journal. Its error ends the comparison. SaveFailed is told why
	// an episode could not be saved. One goroutine at a time calls them.
	Each       func(candidate int, e Entry, resumed bool) error
	SaveFailed func(error)
}

type outcome struct {
	Entry
	resumed      bool
	err, unsaved error
}

// Play returns each candidate's episodes in the order of the seeds: with an error, those that had ended.
func (c Comparison) Play(ctx context.Context) ([][]Episode, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Outcomes are awaited in order. The queue bounds how many are held in memory.
	queue, slots := make(chan chan outcome, 16*c.Jobs), make(chan struct{}, c.Jobs)
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() {
		defer close(queue)
		for i := 0; i < len(c.Candidates)*len(c.Seeds) && ctx.Err() == nil; i++ {
			done := make(chan outcome, 1)
			queue <- done
			slots <- struct{}{}
			wg.Go(func() {
				o := c.episode(ctx, c.Candidates[i/len(c.Seeds)], c.Seeds[i%len(c.Seeds)])
				if o.err != nil {
					stop(o.err)
				}
				<-slots
				done <- o
			})
		}
	})
	played, received := make([][]Episode, len(c.Candidates)), 0
	for done := range queue {
		o, candidate := <-done, received/len(c.Seeds)
		received++
		if o.unsaved != nil && c.SaveFailed != nil {
			c.SaveFailed(o.unsaved)
		}
		if o.err != nil {
			continue
		}
		played[candidate] = append(played[candidate], o.Episode)
		if c.Each != nil {
			if err := c.Each(candidate, o.Entry, o.resumed); err != nil {
				stop(err)
			}
		}
	}
	return played, context.Cause(ctx)
}

func (c Comparison) episode(ctx context.Context, e Candidate, seed uint64) (o outcome) {
	o.resumed = e.Journal.Load(seed, &o.Entry)
	if o.resumed {
		o.Episode.Deciding = o.Deciding
		return o
	}
	o.Entry = Entry{Format: entryFormat, Game: c.Game}
	if e.KeepDecisions {
		e.Watch = o.collect
	}
	if e.Journal != nil && e.Latency == 0 && e.Has(brain.Provider.Served) {
		e.transcript = e.Journal.transcript(seed)
		defer func() { o.unsaved = errors.Join(o.unsaved, e.Journal.keep(seed, e.transcript, o.err == nil)) }()
	}
	o.Episode, o.err = e.Play(ctx, seed)
	if o.err == nil {
		o.Episode.Planner, o.Episode.Reflex, o.Deciding = e.PlannerName, e.ReflexName, o.Episode.Deciding
		o.unsaved = e.Journal.Save(seed, o.Entry)
	}
	return o
}

// collect keeps a decision the first time that it is written. Later writes add only its outcome.
func (e *Entry) collect(row memory.Row) {
	d, ok := row.(memory.Decision)
	if !ok || d.Case == nil || slices.ContainsFunc(e.Decisions[max(len(e.Decisions)-256, 0):], func(x Example) bool { return x.ID == d.ID }) ||
		d.Slot == memory.SlotPlanner && d.Outcome != "" && d.Outcome != memory.Queued {
		return
	}
	d.System, d.Prompt, d.Schema, d.Answer = "", "", "", ""
	e.Decisions = append(e.Decisions, Example{d, *d.Case})
}

// Questions estimates how many questions one episode puts to each slot, from how the built-in policy plays it.
func (s Setup) Questions(ctx context.Context, seed uint64) (bySlot map[string]int, err error) {
	const sample = 8000
	var e Entry
	ticks := s.Ticks
	s.Planner, s.Reflex, s.Hero.Mission, s.Ticks, s.Watch = nil, nil, nil, min(ticks, sample), e.collect
	if _, err := s.Play(ctx, seed); err != nil {
		return nil, err
	}
	bySlot = map[string]int{}
	for _, d := range e.Decisions {
		bySlot[d.Slot]++
	}
	for slot := range bySlot {
		if s.PlayOn {
			bySlot[slot] = bySlot[slot] * ticks / s.Ticks
		}
	}
	return bySlot, nil
}
