package planner

import (
	"iter"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Work is what one Step of a plan does.
type Work string

// The kinds of work.
const (
	workHave    Work = "have"    // it is in the bag
	workPlanned Work = "planned" // another step provides it
	workAll     Work = "all"     // nothing but its Needs
	workGather  Work = "gather"
	workMake    Work = "make"
	workLoot    Work = "loot"
	workTrade   Work = "trade"
	workHunt    Work = "hunt"
	workTalk    Work = "talk"
	workEat     Work = "eat"
	workDrink   Work = "drink"
	workDrop    Work = "drop"
	workSeek    Work = "find"
	workGo      Work = "go"
	workSweep   Work = "sweep" // step on a tile, or gather it away
	workExplore Work = "explore"
	workRest    Work = "rest"
	workApply   Work = "use"     // an exit, a lever or a sign
	workTread   Work = "step on" // an exit that needs no more
	workProbe   Work = "try"     // a cell that may be an exit
	workArrive  Work = "reach"   // nothing is left to do, once its Needs are met
	workSell    Work = "sell"
	workBuy     Work = "buy"
	workPay     Work = "pay"
)

// Step is a node of a plan: some work, after all that it Needs. It is immutable once planned.
type Step struct {
	Do    Work    `json:"do"`
	What  string  `json:"what"`
	Count int     `json:"count,omitempty"`
	Needs []*Step `json:"needs,omitempty"`

	via    string // the tile, recipe or thing that it works on
	offer  *world.Offer
	site   site // where, if placed
	placed bool
	cost   int // in ticks, with its Needs and any doubt
}

// Doubts are added to a cost to rank what may never work behind all that will.
const (
	doubt = 1_000_000
	// forlorn is the doubt of a search with nothing to go on. It outranks any trade.
	forlorn  = 3 * doubt
	hopeless = 1000 * doubt
)

// ticks is the cost without its doubts.
func (s *Step) ticks() int { return s.cost % doubt }

func (s *Step) at(way site) *Step {
	s.site, s.placed, s.cost = way, true, s.cost+way.cost
	return s
}

func (s *Step) after(needs ...*Step) *Step {
	for _, need := range needs {
		s.Needs, s.cost = append(s.Needs, need), s.cost+need.cost
	}
	return s
}

// ready reports whether the step can be worked on now.
func (s *Step) ready() bool {
	return s.Do != workHave && s.Do != workPlanned && s.Do != workAll &&
		!slices.ContainsFunc(s.Needs, func(need *Step) bool { return !need.met() })
}

func (s *Step) met() bool {
	return s.Do == workHave || s.Do == workAll && !slices.ContainsFunc(s.Needs, func(need *Step) bool { return !need.met() })
}

// all yields each step after its needs.
func (s *Step) all() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { s.visit(yield) }
}

func (s *Step) visit(yield func(*Step) bool) bool {
	for _, need := range s.Needs {
		if !need.visit(yield) {
			return false
		}
	}
	return yield(s)
}

// tally sums the counts of the steps that do some kinds of work.
func (s *Step) tally(kinds ...Work) world.Bag {
	sum := world.Bag{}
	for step := range s.all() {
		if slices.Contains(kinds, step.Do) && step.What != "" {
			sum.Add(step.What, step.Count)
		}
	}
	return sum
}

// next picks the step to work on: the nearest that is ready, with searching
// last. In order, it is the first that is ready, which keeps the bag emptiest.
func (s *Step) next(inOrder bool) (best *Step) {
	rank := func(step *Step) int {
		switch step.Do {
		case workSeek:
			return doubt + step.cost
		case workMake:
			// One visit to a station is better than two.
			if step.placed && step.site.steps > 0 {
				return step.site.cost + 25
			}
		}
		return step.site.cost
	}
	for step := range s.all() {
		if step.ready() && (best == nil || !inOrder && rank(step) < rank(best)) {
			best = step
		}
	}
	return best
}
