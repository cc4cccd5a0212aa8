package eval

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/errant/errant/internal/brain"
)

// maxSeeds is the most episodes in one evaluation.
const maxSeeds = 100_000

// ParseSeeds reads a list such as "1,5,10-12". A range includes both ends.
func ParseSeeds(text string) ([]uint64, error) {
	var seeds []uint64
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil || last < first:
			return nil, fmt.Errorf("%q is not a seed or a rising range; give 7, 1-100 or 1,5,10-12", part)
		case last-first >= uint64(maxSeeds-len(seeds)):
			return nil, fmt.Errorf("that is more than the limit of %d seeds", maxSeeds)
		}
		for i := range last - first + 1 {
			seeds = append(seeds, first+i)
		}
	}
	return seeds, nil
}

// AsksModels reports whether a language model is in either slot.
func (s Setup) AsksModels() bool {
	return slices.ContainsFunc(slices.Concat(s.Planner, s.Reflex), func(c brain.Choice) bool { return c.Provider.Reads })
}

// PlayAll plays seeds, jobs at a time, and returns the episodes that ended, in
// the order of seeds. It calls progress after each, from one goroutine at a time.
func (s Setup) PlayAll(ctx context.Context, seeds []uint64, jobs int, progress func(done int)) ([]Episode, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		wg         sync.WaitGroup
		mu         sync.Mutex
		next, done int
	)
	played := make([]Episode, len(seeds))
	for range min(jobs, len(seeds)) {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			for next < len(seeds) && ctx.Err() == nil {
				i := next
				next++
				mu.Unlock()
				episode, err := s.Play(ctx, seeds[i])
				mu.Lock()
				if err != nil {
					stop(err)
					return
				}
				played[i] = episode
				done++
				progress(done)
			}
		})
	}
	wg.Wait()
	return slices.DeleteFunc(played, func(e Episode) bool { return e.Ticks == 0 }), context.Cause(ctx)
}
