package eval

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/errant/errant/internal/world"
)

// Report is what some episodes came to.
type Report struct {
	Game    string `json:"game"`
	Planner string `json:"planner"`
	Reflex  string `json:"reflex"`
	// Milestones are in the rulebook's order, and All is about reaching every one.
	Milestones []Reach   `json:"milestones"`
	All        Reach     `json:"all"`
	Episodes   []Episode `json:"episodes"`

	took time.Duration
}

// Reach is how many episodes got somewhere, and by which tick. A percentile is
// over all episodes, and is nil if too few got there.
type Reach struct {
	ID      string `json:"id"`
	Reached int    `json:"reached"`
	Median  *int   `json:"median"`
	P90     *int   `json:"p90"`
	Slowest *int   `json:"slowest"`
}

// NewReport sums up episodes of a game, which took some real time to play.
func NewReport(rules world.Rules, episodes []Episode, took time.Duration) Report {
	r := Report{Episodes: append([]Episode{}, episodes...), took: took}
	for _, m := range rules.Milestones {
		r.Milestones = append(r.Milestones, r.reach(m.ID, func(e Episode) (int, bool) {
			tick, reached := e.Milestones[m.ID]
			return tick, reached
		}))
	}
	r.All = r.reach("all", func(e Episode) (last int, reached bool) {
		for _, tick := range e.Milestones {
			last = max(last, tick)
		}
		return last, e.Finished
	})
	return r
}

func (r Report) reach(id string, when func(Episode) (int, bool)) Reach {
	var ticks []int
	for _, e := range r.Episodes {
		if tick, reached := when(e); reached {
			ticks = append(ticks, tick)
		}
	}
	slices.Sort(ticks)
	percentile := func(p int) *int {
		if rank := (p*len(r.Episodes) + 99) / 100; rank > 0 && rank <= len(ticks) {
			return &ticks[rank-1]
		}
		return nil
	}
	return Reach{id, len(ticks), percentile(50), percentile(90), percentile(100)}
}

// Print writes the report as text.
func (r Report) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s, planner %s, reflex %s, episodes %d\n\nMILESTONE\tREACHED\tMEDIAN TICK\t90%% BY\tSLOWEST\n", r.Game, r.Planner, r.Reflex, len(r.Episodes))
	tick := func(t *int) any {
		if t == nil {
			return "-"
		}
		return *t
	}
	for _, m := range append(slices.Clone(r.Milestones), r.All) {
		fmt.Fprintf(w, "%s\t%d\t%v\t%v\t%v\n", m.ID, m.Reached, tick(m.Median), tick(m.P90), tick(m.Slowest))
	}
	var ticks, idle, deaths, rescues, calls, tokens int
	var cost float64
	decisions, ticksBy := world.Bag{}, world.Bag{}
	for _, e := range r.Episodes {
		ticks, idle, deaths, rescues = ticks+e.Ticks, idle+e.IdleTicks, deaths+e.Deaths, rescues+e.LoopRescues
		calls, tokens, cost = calls+e.ModelCalls, tokens+e.TokensIn+e.TokensOut, cost+e.Cost
		decisions.AddAll(e.Decisions, 1)
		ticksBy.AddAll(e.TicksBy, 1)
	}
	fmt.Fprintf(w, "\nticks\t%d, at %.0f a second\n", ticks, float64(ticks)/r.took.Seconds())
	fmt.Fprintf(w, "idle\t%.2f%%\ndeaths\t%d\nloop rescues\t%d\n", 100*float64(idle)/float64(max(ticks, 1)), deaths, rescues)
	fmt.Fprintf(w, "decisions\t%s\nticks by\t%s\n", Shares(decisions), Shares(ticksBy))
	if calls > 0 {
		fmt.Fprintf(w, "model calls\t%d, with %d tokens\n", calls, tokens)
	}
	if cost > 0 {
		fmt.Fprintf(w, "cost\t$%.4f at paid prices\n", cost)
	}
	return w.Flush()
}

// Shares gives counts by kind of brain as "gemini 12 (75%), rules 4 (25%)".
func Shares(counts world.Bag) string {
	parts := counts.Names()
	for i, kind := range parts {
		parts[i] = fmt.Sprintf("%s %d (%.0f%%)", kind, counts[kind], 100*float64(counts[kind])/float64(counts.Total()))
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, ", ")
}
