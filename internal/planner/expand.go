package planner

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// expandBudget bounds the steps that one plan tries. Past half of it, the
	// first source that works is taken; past all of it, the plan fails.
	expandBudget = 4000
	// searchTicks is the guess at finding something, and half that with a rumour.
	searchTicks = 240
)

// expansion turns a need into a tree of steps, by playing it through on an imagined bag.
type expansion struct {
	p *Planner
	s *survey
	stock
	// within holds the items being expanded above this one, and lasting the
	// tools and stations. They keep cycles out of a plan.
	within, lasting []string
	// oneBatch plans each recipe once, for a bag too small to hold it all.
	oneBatch bool
	// forWants marks the plan that decides what the mission needs. It trades only as a last resort.
	forWants bool
	spent    int
}

// stock is what an expansion has left to draw on.
type stock struct {
	bag     world.Bag       // really in the bag, and not yet spoken for
	spare   world.Bag       // left over from planned steps
	planned map[string]bool // tools and stations that planned steps provide, and corpses they empty
}

func (s stock) clone() stock { return stock{s.bag.Clone(), s.spare.Clone(), maps.Clone(s.planned)} }

func (p *Planner) expansion() *expansion {
	return &expansion{p: p, s: p.survey(), stock: stock{p.mem.You.Bag.Clone(), world.Bag{}, map[string]bool{}}}
}

// cheapest tries alternatives, and keeps the cheapest that works. Each comes
// with a guess at its cost, which spares trying those that cannot win.
func (x *expansion) cheapest(ways []way) (best *Step) {
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(a.guess, b.guess) })
	before, after := x.stock, x.stock
	for _, w := range ways {
		if best != nil && (best.cost <= w.guess || x.spent > expandBudget/2) {
			break
		}
		x.stock = before.clone()
		if step := w.plan(); step != nil && (best == nil || step.cost < best.cost) {
			best, after = step, x.stock
		}
	}
	x.stock = after
	return best
}

// way is one alternative. Its plan is nil if it cannot work.
type way struct {
	guess int
	plan  func() *Step
}

// need plans n of an item that will be used up.
func (x *expansion) need(item string, n int) *Step {
	if x.spent++; x.spent > expandBudget {
		return nil
	}
	if slices.Contains(x.within, item) {
		return nil
	}
	var parts []*Step
	for _, from := range [...]struct {
		bag world.Bag
		do  Work
	}{{x.bag, workHave}, {x.spare, workPlanned}} {
		if taken := min(from.bag[item], n); taken > 0 {
			from.bag.Add(item, -taken)
			n, parts = n-taken, append(parts, &Step{Do: from.do, What: item, Count: taken})
		}
	}
	if n > 0 {
		x.within = append(x.within, item)
		step := x.obtain(item, n)
		x.within = x.within[:len(x.within)-1]
		parts = append(parts, step)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return (&Step{Do: workAll, What: item}).after(parts...)
}

// obtain plans n more of an item. Where nothing known gives it, traders and corpses may.
func (x *expansion) obtain(item string, n int) *Step {
	if step := x.cheapest(x.sources(item, n)); step != nil {
		return step
	}
	return &Step{Do: Seek, What: item, Count: n, cost: forlorn + searchTicks}
}

// needAll plans every item of a bag under step. It is nil if one cannot be had.
func (x *expansion) needAll(step *Step, items world.Bag, times int) *Step {
	for _, item := range items.Names() {
		need := x.need(item, items[item]*times)
		if need == nil {
			return nil
		}
		step.after(need)
	}
	return step
}

// provide plans a tool or a station, which lasts. What it is made of may be
// what it will be used to get, so the items above it are no cycle.
func (x *expansion) provide(name string, plan func() *Step) *Step {
	if slices.Contains(x.lasting, name) {
		return nil
	}
	if x.planned[name] {
		return &Step{Do: workPlanned, What: name}
	}
	within := x.within
	x.within, x.lasting = nil, append(x.lasting, name)
	for _, item := range within {
		x.bag[item] = x.p.mem.You.Bag[item]
	}
	step := plan()
	x.within, x.lasting = within, x.lasting[:len(x.lasting)-1]
	x.planned[name] = step != nil
	return step
}

// tools plans what step must hold and does not use up.
func (x *expansion) tools(step *Step, tools world.Bag) *Step {
	for _, tool := range tools.Names() {
		need := &Step{Do: workHave, What: tool, Count: tools[tool]}
		if x.p.mem.You.Bag[tool] < tools[tool] {
			need = x.provide(tool, func() *Step { return x.need(tool, tools[tool]) })
		}
		if need == nil {
			return nil
		}
		step.after(need)
	}
	return step
}

// find plans the search for a tile or a creature.
func (x *expansion) find(subject string) *Step {
	step := &Step{Do: Seek, What: subject, cost: x.p.searchCost(subject)}
	if x.planned["find "+subject] {
		step.cost -= step.ticks()
	}
	x.planned["find "+subject] = true
	return step
}

func (p *Planner) searchCost(subject string) int {
	switch {
	case p.rumourAbout(subject) != nil:
		return searchTicks / 2
	case p.survey().unexplored() || slices.ContainsFunc(p.mem.Haunts, func(h memory.Haunt) bool { return h.Subject == subject && h.Misses < 3 }):
		return searchTicks
	}
	return forlorn + searchTicks
}

// atTile places step at the nearest such tile, or after a search for one.
func (x *expansion) atTile(step *Step, tile string) *Step {
	if way, ok := x.s.first(tile); ok {
		return step.at(way)
	}
	return step.after(x.find(tile))
}

// gather plans working a tile n times.
func (x *expansion) gather(do Work, tile string, n int) *Step {
	m := x.p.mem
	t := m.Book.Tiles[tile]
	if x.p.isBanned(key(world.DoGather, tile)) {
		return nil
	}
	step := &Step{Do: do, What: cmp.Or(t.Gives, tile), Count: n, via: tile, cost: n * max(t.Ticks, 1)}
	if x.tools(step, x.p.gatherNeeds(tile)) == nil {
		return nil
	}
	return x.atTile(step, tile)
}

func (p *Planner) gatherNeeds(tile string) world.Bag {
	var tools world.Bag
	if tool := p.mem.Book.Tiles[tile].Tool; tool != "" {
		tools = world.Bag{tool: 1}
	}
	return p.mem.Needs(key(world.DoGather, tile), tools)
}

// recipe is a recipe as the hero has learned it to be.
func (p *Planner) recipe(name string) world.Recipe {
	r := p.mem.Book.Recipes[name]
	if needs := p.mem.Needs(key(world.DoMake, name), r.Needs); r.Tool != "" && r.Needs[r.Tool] == 0 && needs[r.Tool] == 1 {
		r.Needs = needs.Clone()
		delete(r.Needs, r.Tool)
	} else {
		r.Needs = needs
	}
	return r
}

// make plans carrying out a recipe some times. Seed, if set, is an item that
// the recipe both needs and gives, of which one batch's worth is enough.
func (x *expansion) make(name string, times int, seed string) *Step {
	r := x.p.recipe(name)
	if x.p.isBanned(key(world.DoMake, name)) {
		return nil
	}
	if x.oneBatch {
		times = 1
	}
	step := &Step{Do: workMake, What: name, Count: times, via: name, cost: times * max(r.Ticks, 1)}
	if r.Tool != "" && x.tools(step, world.Bag{r.Tool: 1}) == nil {
		return nil
	}
	if r.At != "" {
		x.station(step, r.At)
	}
	needs := r.Needs
	if needs[seed] > 0 {
		if x.p.mem.You.Bag[seed] < needs[seed] {
			return nil
		}
		needs = needs.Clone()
		delete(needs, seed)
	}
	if x.needAll(step, needs, times) == nil {
		return nil
	}
	x.spare.AddAll(r.Gives, times)
	x.spare.Add(seed, -times*r.Needs[seed])
	if r.Builds != "" {
		x.planned[r.Builds] = true
	}
	return step
}

// rebuildTicks is how much walking a second station must save to be worth building.
const rebuildTicks = 20

// station places step at a station: a known one, a new one, or one still to be found.
func (x *expansion) station(step *Step, tile string) *Step {
	known, isKnown := x.s.first(tile)
	if len(x.p.mem.Book.Builds[tile]) > 0 && (!isKnown || known.cost > rebuildTicks) {
		before := x.stock
		x.stock = before.clone()
		built := x.provide(tile, func() *Step { return x.build(tile) })
		if built != nil && (isKnown && built.cost+rebuildTicks < known.cost || !isKnown && built.cost < doubt+x.p.searchCost(tile)) {
			return step.after(built)
		}
		x.stock = before
	}
	return x.atTile(step, tile)
}

func (x *expansion) build(tile string) *Step {
	var ways []way
	for _, name := range x.p.mem.Book.Builds[tile] {
		ways = append(ways, way{0, func() *Step { return x.make(name, 1, "") }})
	}
	return x.cheapest(ways)
}
