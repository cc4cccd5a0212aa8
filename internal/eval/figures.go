package eval

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/errant/errant/internal/world"
)

// figure is one column of a report.
type figure struct {
	id, title string
	of        func(Episode) float64
	// percent figures lie from 0 to 1, and binary ones are 0 or 1 in each episode.
	percent, binary bool
}

func yes(b bool) float64 { return map[bool]float64{true: 1}[b] }

func perDecision(total float64, e Episode) float64 {
	return total / float64(max(world.Bag(e.Decisions).Total(), 1))
}

// playFigures say how well a game was played.
func playFigures(arcade bool) []figure {
	first := []figure{
		{id: "finished", title: "finished", of: func(e Episode) float64 { return yes(e.Finished) }, percent: true, binary: true},
		{id: "milestones", title: "milestones", of: func(e Episode) float64 { return float64(len(e.Milestones)) }},
		{id: "ticks", title: "ticks", of: func(e Episode) float64 { return float64(e.Ticks) }},
		{id: "deaths", title: "deaths", of: func(e Episode) float64 { return float64(e.Deaths) }},
		{id: "idle", title: "idle", of: func(e Episode) float64 { return float64(e.IdleTicks) / float64(e.Ticks) }, percent: true},
	}
	if arcade {
		first = []figure{
			{id: "score", title: "score", of: func(e Episode) float64 { return float64(e.Score) }},
			{id: "won", title: "cleared", of: func(e Episode) float64 { return yes(e.Won) }, percent: true, binary: true},
			{id: "deaths", title: "lives lost", of: func(e Episode) float64 { return float64(e.Deaths) }},
		}
	}
	return append(first,
		figure{id: "explored", title: "explored", of: func(e Episode) float64 { return e.Explored }, percent: true},
		figure{id: "rescues_per_100", title: "rescues/100", of: func(e Episode) float64 { return perDecision(100*float64(e.LoopRescues), e) }})
}

// costFigures say who decided, and what one decision took.
var costFigures = []figure{
	{id: "own_decisions", title: "own decisions", percent: true, of: ownShare},
	{id: "ms_per_decision", title: "ms", of: func(e Episode) float64 { return perDecision(float64(e.Deciding)/float64(time.Millisecond), e) }},
	{id: "tokens_per_decision", title: "tokens", of: func(e Episode) float64 { return perDecision(float64(e.TokensIn+e.TokensOut), e) }},
	{id: "cost_per_decision", title: "dollars", of: func(e Episode) float64 { return perDecision(e.Cost, e) }},
	{id: "order_spread", title: "order spread", of: func(e Episode) float64 { return e.OrderSpread }},
}

// ownShare is the share of its slots' decisions that the brain made, and not the policy in its place.
func ownShare(e Episode) float64 {
	own := world.Bag(e.Decisions).Total() - e.Decisions["rules"]
	if own+e.StandIns == 0 {
		return 1
	}
	return float64(own) / float64(own+e.StandIns)
}

func (f figure) estimate(episodes []Episode) Estimate {
	values := make([]float64, len(episodes))
	for i, e := range episodes {
		values[i] = f.of(e)
	}
	if f.binary {
		return Share(values)
	}
	e := Mean(values)
	if e.Low != nil {
		*e.Low = max(*e.Low, 0)
		if f.percent {
			*e.High = min(*e.High, 1)
		}
	}
	return e
}

// difference is how far some episodes lie above a baseline's, on the seeds that both have played.
func (f figure) difference(episodes, baseline []Episode) (e Estimate, pairs int) {
	bySeed := make(map[uint64]float64, len(baseline))
	for _, e := range baseline {
		bySeed[e.Seed] = f.of(e)
	}
	var differences []float64
	for _, e := range episodes {
		if base, played := bySeed[e.Seed]; played {
			differences = append(differences, f.of(e)-base)
		}
	}
	if f.binary {
		return shareDifference(differences), len(differences)
	}
	return Mean(differences), len(differences)
}

// number writes three figures of v, or all that come before the point.
func (f figure) number(v float64) string {
	switch size := math.Abs(v); {
	case f.percent:
		return fmt.Sprintf("%.1f", 100*v)
	case size < 1e-9:
		return "0"
	case size < 1e-3:
		return fmt.Sprintf("%.1e", v)
	case size < 1:
		return fmt.Sprintf("%.2g", v)
	case size < 100:
		return fmt.Sprintf("%.3g", v)
	}
	return fmt.Sprintf("%.0f", v)
}

// parts writes an estimate, and its interval if that has any width.
func (f figure) parts(e Estimate, signed bool) (value, interval string) {
	value = f.number(e.Mean)
	if signed && !strings.HasPrefix(value, "-") {
		value = "+" + value
	}
	if f.percent {
		value += "%"
	}
	if e.Low == nil || f.number(*e.Low) == f.number(*e.High) {
		return value, ""
	} else if signed {
		return value, f.number(*e.Low) + " to " + f.number(*e.High)
	}
	return value, f.number(*e.Low) + "–" + f.number(*e.High)
}
