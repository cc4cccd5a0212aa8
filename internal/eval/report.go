package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Method is what it takes to repeat a run.
type Method struct {
	Command string `json:"command"`
	Build   string `json:"build"`
	Wording string `json:"wording"`
	Labels  string `json:"labels"`
	// Rotations and Shortlist are zero for all.
	Rotations int `json:"rotations"`
	Shortlist int `json:"shortlist"`
}

// Report is what a Comparison came to. Its Standing is the first row's, for scripts that run one brain.
type Report struct {
	Game string `json:"game"`
	Method
	// Complete is false if the run was stopped before its last episode.
	Complete bool `json:"complete"`
	Standing
	Rows     []Row     `json:"rows"`
	Episodes []Episode `json:"episodes"`

	arcade bool
}

// Standing is how far one candidate got.
type Standing struct {
	Planner string `json:"planner"`
	Reflex  string `json:"reflex"`
	// Milestones are in the rulebook's order, and All is about reaching every one.
	Milestones []Reach `json:"milestones"`
	All        Reach   `json:"all"`
}

// Row is one candidate's part of a report.
type Row struct {
	Standing
	Played int `json:"played"`
	// Decisions are by kind of brain, and Models by the version that answered.
	Decisions world.Bag `json:"decisions"`
	Models    world.Bag `json:"models"`
	Calls     int       `json:"model_calls"`
	Cuts      int       `json:"cuts"`
	// TrainedOn lists the seeds that its model has seen in training.
	TrainedOn []uint64            `json:"trained_on"`
	Figures   map[string]Estimate `json:"figures"`
	// Difference is each figure less the first row's, over Pairs seeds that both played.
	Difference map[string]Estimate `json:"apart,omitempty"`
	Pairs      int                 `json:"pairs,omitempty"`

	episodes []Episode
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

// Report sums up what Play returned. An arcade game is judged by its score, and any other by its milestones.
func (c Comparison) Report(played [][]Episode, arcade bool, method Method) Report {
	r := Report{Game: c.Game, Method: method, Complete: true, Episodes: append([]Episode{}, slices.Concat(played...)...), arcade: arcade}
	for i, candidate := range c.Candidates {
		row := newRow(candidate, played[i])
		row.TrainedOn = c.TrainedOn(candidate)
		for _, f := range slices.Concat(playFigures(arcade), costFigures) {
			row.Figures[f.id] = f.estimate(played[i])
			if i > 0 {
				row.Difference[f.id], row.Pairs = f.difference(played[i], played[0])
			}
		}
		r.Rows, r.Complete = append(r.Rows, row), r.Complete && row.Played == len(c.Seeds)
	}
	r.Standing = r.Rows[0].Standing
	return r
}

// TrainedOn lists the comparison's seeds that a candidate's models have seen in training.
func (c Comparison) TrainedOn(e Candidate) []uint64 {
	chains, _ := e.Chains(0)
	return slices.DeleteFunc(append([]uint64{}, c.Seeds...), func(seed uint64) bool {
		for _, chain := range chains {
			if trained := chain.First().Trained; trained != nil && trained(c.Game, seed) {
				return false
			}
		}
		return true
	})
}

func newRow(candidate Candidate, episodes []Episode) Row {
	row := Row{
		Standing: Standing{Planner: candidate.PlannerName, Reflex: candidate.ReflexName}, Played: len(episodes), episodes: episodes,
		Decisions: world.Bag{}, Models: world.Bag{}, Figures: map[string]Estimate{}, Difference: map[string]Estimate{},
	}
	for _, e := range episodes {
		row.Decisions.AddAll(e.Decisions, 1)
		row.Models.AddAll(e.Models, 1)
		row.Calls, row.Cuts = row.Calls+e.ModelCalls, row.Cuts+e.Cuts
	}
	for _, m := range candidate.Game(0).Rulebook().Milestones {
		row.Milestones = append(row.Milestones, row.reach(m.ID, func(e Episode) (int, bool) {
			tick, reached := e.Milestones[m.ID]
			return tick, reached
		}))
	}
	row.All = row.reach("all", func(e Episode) (last int, reached bool) {
		for _, tick := range e.Milestones {
			last = max(last, tick)
		}
		return last, e.Finished
	})
	return row
}

func (r Row) reach(id string, when func(Episode) (int, bool)) Reach {
	var ticks []int
	for _, e := range r.episodes {
		if tick, reached := when(e); reached {
			ticks = append(ticks, tick)
		}
	}
	slices.Sort(ticks)
	percentile := func(p int) *int {
		if rank := (p*len(r.episodes) + 99) / 100; rank > 0 && rank <= len(ticks) {
			return &ticks[rank-1]
		}
		return nil
	}
	return Reach{id, len(ticks), percentile(50), percentile(90), percentile(100)}
}

// Shares gives counts by kind of brain as "gemini 12 (75%), rules 4 (25%)".
func Shares(counts world.Bag) string {
	parts := counts.Names()
	for i, kind := range parts {
		parts[i] = fmt.Sprintf("%s %d (%.0f%%)", world.Printable(kind), counts[kind], 100*float64(counts[kind])/float64(counts.Total()))
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, ", ")
}
