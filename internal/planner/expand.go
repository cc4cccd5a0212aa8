package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// expandBudget bounds the steps that one plan tries. Past half of it, the
// first source that works is taken; past all of it, the plan fails.
const expandBudget = 4000

// expansion turns a need into a tree of steps, by playing it through on an imagined bag.
type expansion struct {
	p *Planner
	s *survey
	// stock is indexed by entry, and grows as entries are met.
	stock []holding
	// within holds the items being expanded above this one, and lasting the
	// tools and stations. They keep cycles out of a plan.
	within, lasting []*entry
	// oneBatch plans each recipe once, for a bag too small to hold it all.
	oneBatch bool
	// forWants marks the plan that decides what the mission needs. It trades only as a last resort.
	forWants bool
	// paying is true below a trade, where a further trade is also a last resort.
	paying bool
	spent  int
}

// holding is what a plan has so far done about one entry.
type holding struct {
	taken   int32 // from the real bag
	spare   int32 // left over from planned steps
	looted  int32 // corpses emptied of it, nearest first
	planned bool  // a tool or station that a planned step provides
	sought  bool
}

func (p *Planner) expansion() *expansion { return &expansion{p: p, s: p.survey()} }

// of is valid until the next call.
func (x *expansion) of(e *entry) *holding {
	if e.index >= len(x.stock) {
		x.stock = append(x.stock, make([]holding, len(x.s.entries)-len(x.stock))...)
	}
	return &x.stock[e.index]
}

// way is one alternative, with a guess that is not above its cost. Its plan is nil if it cannot work.
type way struct {
	guess int
	plan  func() *Step
}

func (x *expansion) cheapest(ways []way) *Step {
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(a.guess, b.guess) })
	return x.best(len(ways), func(i int) int { return ways[i].guess }, func(i int) *Step { return ways[i].plan() })
}

// best tries n alternatives in order, but for those whose guess shows that they cannot win.
func (x *expansion) best(n int, guess func(int) int, plan func(int) *Step) (best *Step) {
	before, after := x.stock, x.stock
	for i := range n {
		if best != nil && (best.cost <= guess(i) || x.spent > expandBudget/2) {
			continue
		}
		x.stock = append(make([]holding, 0, cap(before)), before...)
		if step := plan(i); step != nil && (best == nil || step.cost < best.cost) {
			best, after = step, x.stock
		}
	}
	x.stock = after
	return best
}

// need plans n of an item that will be used up.
func (x *expansion) need(item *entry, n int) *Step {
	x.spent++
	if x.spent > expandBudget || slices.Contains(x.within, item) {
		return nil
	}
	parts, h := make([]*Step, 0, 3), x.of(item)
	if have := min(item.inBag-int(h.taken), n); have > 0 {
		h.taken, n = h.taken+int32(have), n-have
		parts = append(parts, &Step{Do: workHave, What: item.name, Count: have})
	}
	if spare := min(int(h.spare), n); spare > 0 {
		h.spare, n = h.spare-int32(spare), n-spare
		parts = append(parts, &Step{Do: workPlanned, What: item.name, Count: spare})
	}
	if n > 0 {
		x.within = append(x.within, item)
		parts = append(parts, x.obtain(item, min(n, mostNeeded)))
		x.within = x.within[:len(x.within)-1]
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return (&Step{Do: workAll, What: item.name}).after(parts...)
}

// mostNeeded caps a count that has been multiplied down a deep tree. The next plan asks for the rest.
const mostNeeded = 10_000

// needAll plans some items under step. It is nil if one cannot be had.
func (x *expansion) needAll(step *Step, items []amount, times int) *Step {
	if x.oneBatch {
		// What is itself made needs room to be made in, so it comes while the bag is emptiest.
		made := func(a amount) int { return min(len(x.p.mem.Book.Makes[a.name]), 1) }
		items = slices.SortedStableFunc(slices.Values(items), func(a, b amount) int { return made(b) - made(a) })
	}
	for _, a := range items {
		need := x.need(a.entry, a.n*times)
		if need == nil {
			return nil
		}
		step.after(need)
	}
	return step
}

// leave adds what a planned step gives to the spare stock.
func (x *expansion) leave(items []amount, times int) {
	for _, a := range items {
		h := x.of(a.entry)
		h.spare = int32(min(max(int(h.spare)+a.n*times, 0), mostNeeded))
	}
}

// provide plans a tool or a station, which lasts. What it is made of may be
// what it will be used to get, so the items above it are no cycle.
func (x *expansion) provide(e *entry, plan func() *Step) *Step {
	if slices.Contains(x.lasting, e) {
		return nil
	}
	if x.of(e).planned {
		return &Step{Do: workPlanned, What: e.name}
	}
	within := x.within
	x.within, x.lasting = nil, append(x.lasting, e)
	for _, item := range within {
		x.of(item).taken = 0
	}
	step := plan()
	x.within, x.lasting = within, x.lasting[:len(x.lasting)-1]
	x.of(e).planned = step != nil
	return step
}

// tools plans what step must hold and does not use up.
func (x *expansion) tools(step *Step, tools []amount) *Step {
	for _, tool := range tools {
		var need *Step
		if tool.inBag >= tool.n {
			need = &Step{Do: workHave, What: tool.name, Count: tool.n}
		} else if need = x.provide(tool.entry, func() *Step { return x.need(tool.entry, tool.n) }); need == nil {
			return nil
		}
		step.after(need)
	}
	return step
}

// find plans the search for a tile or a creature. One search serves a whole plan.
func (x *expansion) find(subject *entry) *Step {
	step := &Step{Do: workSeek, What: subject.name, cost: x.s.searchCost(subject)}
	if x.of(subject).sought {
		step.cost -= step.ticks()
	}
	x.of(subject).sought = true
	return step
}

// atTile places step at the nearest such tile, or after a search for one.
func (x *expansion) atTile(step *Step, tile string) *Step {
	if way, ok := x.s.first(tile); ok {
		return step.at(way)
	}
	return step.after(x.find(x.s.entry(placeEntry, tile)))
}

// gather plans working a tile n times.
func (x *expansion) gather(do Work, tile string, n int) *Step {
	c := x.s.craft(world.DoGather, tile)
	step := &Step{Do: do, What: c.what, Count: n, via: tile, cost: n * c.ticks}
	if c.banned || x.tools(step, c.tools) == nil {
		return nil
	}
	x.station(step, tile)
	return step
}

// make plans carrying out a recipe some times. If it is made for an item that
// it also needs, as seed gives more seed, one batch's worth must be in the bag.
func (x *expansion) make(name string, times int, wanted *entry) *Step {
	c := x.s.craft(world.DoMake, name)
	if x.oneBatch || c.untried {
		times = 1
	}
	step := &Step{Do: workMake, What: name, Count: times, via: name, cost: times * c.ticks}
	if c.banned || x.tools(step, c.tools) == nil {
		return nil
	}
	if c.at != "" {
		x.station(step, c.at)
	}
	needs := c.needs
	if i := slices.IndexFunc(needs, func(a amount) bool { return a.entry == wanted }); i >= 0 {
		if wanted.inBag < needs[i].n {
			return nil
		}
		needs = slices.Delete(slices.Clone(needs), i, i+1)
		defer x.leave(c.needs[i:i+1], -times)
	}
	if x.needAll(step, needs, times) == nil {
		return nil
	}
	x.leave(c.gives, times)
	if c.builds != nil {
		x.of(c.builds).planned = true
	}
	return step
}

// rebuildTicks is how much walking a second station must save to be worth building.
const rebuildTicks = 20

// station places step at a tile: a known one, a new one, or one still to be found.
func (x *expansion) station(step *Step, tile string) {
	known, isKnown := x.s.first(tile)
	if len(x.p.mem.Book.Builds[tile]) > 0 && (!isKnown || known.cost > 2*rebuildTicks) {
		before, e := x.stock, x.s.entry(placeEntry, tile)
		x.stock = slices.Clone(before)
		built := x.provide(e, func() *Step { return x.build(tile) })
		if built != nil && (isKnown && built.cost+rebuildTicks < known.cost || !isKnown && built.cost < doubt+x.s.searchCost(e)) {
			step.after(built)
			return
		}
		x.stock = before
	}
	x.atTile(step, tile)
}

func (x *expansion) build(tile string) *Step {
	recipes := x.p.mem.Book.Builds[tile]
	return x.best(len(recipes), func(int) int { return 0 }, func(i int) *Step { return x.make(recipes[i], 1, nil) })
}
